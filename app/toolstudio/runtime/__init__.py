"""How a designed tool answers. Try, the mock and every generated server run this same code.

A generated server gets a copy of the modules that it needs, as `codegen/python/runtime_copy.py`
finds them. So they may import only each other and `schema`, in the form `from MODULE import NAME`.
"""
