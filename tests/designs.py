"""Small designs for tests, and their reports."""

import json

from toolstudio.analysis.rubric.report import report_on
from toolstudio.bulk.edit import BulkContext
from toolstudio.bulk.registry import read_edit
from toolstudio.formats.detect import read_text
from toolstudio.paths import ROOT

TEXT = {"type": "string"}

DATA = ROOT / "tests" / "data"


def fields(required=None, /, **properties):
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def tool(name="get_order", description=None, **members):
    described = {} if description is None else {"description": description}
    return {"name": name, **described, "inputSchema": fields()} | members


def design(*tools, **settings):
    return read_text(json.dumps({"toolStudio": 1, **settings, "tools": tools})).design


def report(*tools, **settings):
    return report_on(design(*tools, **settings))


def findings(*tools, **settings):
    made = report(*tools, **settings)
    own = [scored.finding for scored in made.scored_findings]
    return own + [finding for index in range(len(tools)) for finding in made.unwaived(index)]


def rules(*tools, **settings):
    return {finding.rule.id for finding in findings(*tools, **settings)}


PRIMITIVE_LISTS = {
    "resources": [{"uri": "desk://policy", "name": "policy", "mimeType": "text/markdown"}],
    "resourceTemplates": [
        {"uriTemplate": "desk://tickets/{ticket_id}", "name": "ticket", "description": "A ticket."}
    ],
    "prompts": [
        {
            "name": "triage",
            "description": "Sort a queue.",
            "arguments": [{"name": "queue", "required": True}, {"name": "since"}],
        }
    ],
}


def whole_server(*tools, **settings):
    return design(*(tools or [tool()]), **PRIMITIVE_LISTS | settings)


def bulk_result(original, action, **members):
    return read_edit({"action": action, **members}).run(BulkContext(original, str))


def after(original, action, **members):
    """The design that a bulk edit makes."""
    return bulk_result(original, action, **members).design
