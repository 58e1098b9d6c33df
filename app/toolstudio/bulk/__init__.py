"""Edits that change many tools at once. Each is a pure function from one design to the next.

So the pages, the API and the command line share them, and all get one preview and one undo.
`registry.py` lists them.
"""
