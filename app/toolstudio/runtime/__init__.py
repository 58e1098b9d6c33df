"""How a designed tool answers. Try, the mock and every generated server run this same code.

Generated servers get a copy of these modules, so they import only each other and `spec.payload`.
"""
