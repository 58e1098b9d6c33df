"""The three-way merge by which a file is imported again.

The *base* is what the same source held when it was last imported. *Ours* is the draft, and *theirs*
is the file. `pairing` finds which tool is which, `tools` and `settings` prepare the three versions
of each, and `values` merges them field by field. `designs` puts the result together.
"""
