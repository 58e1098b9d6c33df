"""What a model may be asked to draft, and how its answer becomes a bulk edit. Nothing is sent here.

An answer is only ever a list of items with fixed fields. The studio decides where each one goes.
"""
