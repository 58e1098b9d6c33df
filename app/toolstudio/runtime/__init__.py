"""How a designed tool answers. Try, the mock and every generated server run this same code.

Generated servers get a copy of these modules, so they may import only each other and the modules of
`schema` that `codegen/python/project.py` copies too.
"""
