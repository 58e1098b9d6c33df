"""Arguments and errors that many tools share, and that are kept alike by links.

Each tool keeps its own full copy, so a definition stays plain MCP, and neither the runtime nor an
export knows of links. Copies are linked when their tools' notes give them the same link id. No copy
is the master, so any tool can be deleted or moved away.

`uses` finds the copies, and `edits` changes one. `spread` carries an edit to the linked copies, and
`strays` finds those that no edit has reached.
"""
