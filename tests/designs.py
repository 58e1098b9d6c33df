"""Small designs for tests, and their reports."""

import json

from app.formats.reading import read_text
from app.rubric.report import report_on

TEXT = {"type": "string"}


def fields(required=None, /, **properties):
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def tool(name="get_order", description=None, **members):
    described = {} if description is None else {"description": description}
    return {"name": name, **described, "inputSchema": fields()} | members


def design(*tools, **header):
    return read_text(json.dumps({"toolStudio": 1, **header, "tools": tools})).design


def report(*tools, **header):
    return report_on(design(*tools, **header))


def findings(*tools, **header):
    made = report(*tools, **header)
    own = [verdict.finding for verdict in made.verdicts]
    return own + [finding for index in range(len(tools)) for finding in made.standing(index)]


def rules(*tools, **header):
    return {finding.rule.id for finding in findings(*tools, **header)}
