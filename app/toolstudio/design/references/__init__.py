"""The one index of references: every place that can name a tool, a field or an error code.

`moves` finds where a field went in a change. `values` finds the keys in examples, defaults and
expected arguments that stand for a field, and `prose` finds the sentences that mention a name.
`follow` updates the references that are data. `mentions` and `dangling` list the prose and the data
that still name something which is not there.
"""
