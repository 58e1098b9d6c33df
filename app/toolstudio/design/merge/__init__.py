"""The three-way merge by which a file is imported again.

The *base* is what the same source held when it was last imported. *Ours* is the draft, and *theirs*
is the file. `pairing` finds which tool is which, and `renamed` which field. `tools` lines up the
three versions of a tool, with `field_names`, `pins` and `results`, and `settings` does so for the
toolset. `values` merges them field by field, and `designs` puts the result together.
"""
