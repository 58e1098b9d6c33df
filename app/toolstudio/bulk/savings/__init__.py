"""What would make a toolset cost fewer tokens.

`catalog.py` lists the savings, `ranking.py` counts what each is worth, and `edits.py` applies them.
"""
