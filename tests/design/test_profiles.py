"""A profile's design, and that whatever takes a profile sends its pins or says why not."""

import json
import re

import pytest

from tests.api.test_mock import mock_token, rpc
from tests.cli.test_commands import run
from tests.codegen.projects import LANGUAGES, built
from tests.codegen.test_both_languages import HANDLERS
from tests.codegen.test_project import session
from tests.designs import TEXT, after, design, fields, tool
from toolstudio import library
from toolstudio.analysis.profile_suggestions import suggest_profiles
from toolstudio.analysis.rubric.report import report_on
from toolstudio.design.profile_design import for_profile
from toolstudio.errors import StudioError
from toolstudio.services.evaluation import mock
from toolstudio.services.proxy.routes import find_routes

NUMBER = {"type": "integer"}
TOOLS = [
    tool("delete_issue", inputSchema=fields(["owner"], owner=TEXT)),
    tool("get_issue", "See delete_issue.", inputSchema=fields(["owner"], owner=TEXT, id=NUMBER)),
    tool("get_me", inputSchema=fields(tags={"type": "array"})),
]
NAME = "issues, read-only"
PROFILE = {"tools": ["get_issue", "get_me"], "pinned": {"owner": {"value": "acme"}}}
FILE = {"toolStudio": 1, "tools": TOOLS, "profiles": {NAME: PROFILE}}
ORIGINAL = design(*TOOLS, profiles={NAME: PROFILE})


def test_a_profile_has_its_tools_without_the_pinned_argument_and_the_questions_that_fit():
    asked = [
        {"text": text, "expect": expect, "arguments": {"owner": owner}}
        for text, expect, owner in [
            ("ours", "get_issue", "acme"),
            ("theirs", "get_issue", "other"),
            ("gone", "delete_issue", "acme"),
        ]
    ]
    examples = {"One": {"arguments": {"owner": "a", "id": 1}}, "None": {"outcome": "refused"}}
    notes = [{"tool": "get_issue", "examples": examples}]
    whole = design(*TOOLS, profiles={NAME: PROFILE}, goldenPrompts=asked, toolNotes=notes)
    made = for_profile(whole, "issues-read-only")
    assert [each.definition for each in made.tools] == [
        TOOLS[1] | {"inputSchema": fields(id=NUMBER)},
        TOOLS[2],
    ]
    assert [(it.text, it.arguments) for it in made.settings.prompts] == [("ours", None)]
    assert [it.arguments for it in made.tools[0].notes.examples] == [{"id": 1}]
    assert (made.settings.profiles, made.settings.removed_tools) == ([], ["delete_issue"])
    assert whole.tools[1].definition == TOOLS[1]
    assert find_routes(made, whole)[0].arguments_for_server({"id": 1}) == {"id": 1, "owner": "acme"}


def test_a_pin_takes_the_arguments_place_in_a_request():
    binding = {"method": "GET", "arguments": {"owner": {"in": "path", "name": "org"}}}
    whole = design(
        *TOOLS, profiles={NAME: PROFILE}, toolNotes=[{"tool": "get_issue", "binding": binding}]
    )
    [pin] = for_profile(whole, NAME).tools[0].notes.draft_binding.pinned
    assert pin.stored == {"in": "path", "name": "org", "value": "acme"}


@pytest.mark.parametrize(
    ("schema", "binding", "reason"),
    [
        (fields(owner=NUMBER), {}, "does not take"),
        (fields(params=fields(owner=TEXT)), {}, "in a wrapper"),
        (fields(owner=TEXT) | {"anyOf": [{"required": ["owner"]}]}, {}, "a condition"),
        (fields(owner=TEXT), {"method": "GET"}, "no place in the request"),
        (fields(), {"tool": "t", "pinned": [{"name": "owner", "value": "b"}]}, "another value"),
        (fields(), {}, "No tool takes `owner`"),
    ],
)
def test_a_pin_that_would_not_be_sent_is_refused(schema, binding, reason):
    whole = design(tool(inputSchema=schema), toolNotes=[{"tool": "get_order", "binding": binding}])
    with pytest.raises(StudioError, match=reason):
        after(whole, "save-profile", name="a", tools=["get_order"], pinned={"owner": "acme"})


def test_a_typed_value_is_read_as_its_argument_needs():
    typed = {"owner": "7", "id": "7", "tags": "$TAGS", "other": " "}
    made = after(
        ORIGINAL, "save-profile", name="b", replaces=NAME, tools=PROFILE["tools"], pinned=typed
    )
    pins = {"owner": {"value": "7"}, "id": {"value": 7}, "tags": {"env": "TAGS"}}
    assert made.settings.stored["profiles"] == {"b": PROFILE | {"pinned": pins}}
    with pytest.raises(StudioError, match="too like it"):
        after(ORIGINAL, "save-profile", name="Issues read only", tools=["get_me"])
    assert after(ORIGINAL, "delete-profile", name=NAME).settings.profiles == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hand_written_handler_gets_the_pinned_value_whatever_the_model_sends(tmp_path, language):
    suffix, handler = HANDLERS[language]
    own = {f"handlers/get_issue{suffix}": handler}
    server = built(for_profile(ORIGINAL, NAME), language, tmp_path, own)
    assert "owner" in (tmp_path / f"generated/types/get_issue{suffix}").read_text()
    _, [result] = session(server, [("get_issue", {"id": 1, "owner": "other"})])
    assert json.loads(result.content[0].text) == {"id": 1, "owner": "acme"}


def test_an_export_that_cannot_send_a_pin_refuses_or_says_so():
    pinned = library.load(FILE, profile=NAME)
    from_variable = after(design(*TOOLS), "pin", argument="owner", value="$OWNER")
    for made, to in [(pinned, "decorators"), (pinned, "n8n"), (from_variable, "python")]:
        with pytest.raises(StudioError, match="would not be sent"):
            library.export(made, to)
    assert "must add `owner`" in library.export(pinned, "openai").notices[0]


def test_the_commands_take_a_profile_and_point_at_the_files_own_lines():
    exported = run("export", "-", "--to=mcp", "--profile", NAME, given=FILE)
    assert [each["name"] for each in json.loads(exported.stdout)["tools"]] == PROFILE["tools"]

    def line_of_error(*options):
        printed = run("check", "-", "--format=github", *options, given=FILE).stdout
        return re.search(r"::error .*line=(\d+)", printed)[1]

    assert line_of_error("--profile", NAME) == line_of_error()
    unknown = run("check", "-", "--profile=other", given=FILE)
    assert (unknown.exit_code, NAME in unknown.stderr) == (2, True)


def test_the_mock_and_the_api_serve_a_profile(studio):
    toolset = studio.create(*TOOLS, profiles={NAME: PROFILE})
    address, token = f"{toolset}/profiles/issues-read-only", mock_token(studio, toolset)
    listed = rpc(studio, address, token).json()["result"]["tools"]
    assert [each["name"] for each in listed] == PROFILE["tools"]
    assert "error" in rpc(studio, address, token, "tools/call", name="delete_issue").json()
    rpc(studio, address, token, "tools/call", name="get_issue", arguments={"id": 1})
    call = mock.calls(studio.access(toolset))[0]
    studio.send(f"{toolset}/mock/calls/{call.id}")
    assert json.loads(call.arguments) == {"id": 1, "owner": "acme"}
    assert rpc(studio, f"{toolset}/profiles/other", token).status_code == 404
    for path in ("export/mcp", "report"):
        reply = studio.client.get(f"/api{toolset}/{path}", params={"profile": NAME}).json()
        assert [each["name"] for each in reply["tools"]] == PROFILE["tools"]


def test_a_profile_follows_renames_a_deletion_and_a_restore(studio):
    toolset = studio.create(*TOOLS, profiles={NAME: PROFILE})

    def served():
        made = library.load(studio.design(toolset), profile=NAME)
        return {it.name: [*it.definition["inputSchema"]["properties"]] for it in made.tools}

    def put(name, definition):
        url = f"/api{toolset}/tools/{name}"
        studio.client.put(url, json=definition, headers={"If-Match": "*"}).raise_for_status()

    put("get_issue", TOOLS[1] | {"inputSchema": fields(["org"], org=TEXT, id=NUMBER)})
    put("get_issue", studio.tools(toolset)[1] | {"name": "read_issue"})
    assert served() == {"read_issue": ["id"], "get_me": ["tags"]}
    last = studio.ids(toolset)[2]
    studio.send(f"{toolset}/tools/delete", tool=last)
    assert served() == {"read_issue": ["id"]}
    studio.send(f"{toolset}/tools/restore", tool=last)
    assert "get_me" in served()
    studio.send(f"{toolset}/tools/delete", tool=last)
    put("delete_issue", TOOLS[0] | {"name": "get_me"})
    assert served() == {"read_issue": ["id"]}


def test_both_sides_changes_to_profiles_survive_an_import_and_show_in_a_diff(studio):
    toolset = studio.create(*TOOLS, profiles={NAME: PROFILE})
    form = {"name": NAME, "replaces": NAME, "tools": ["get_issue"], "pinned.owner": "acme"}
    studio.bulk_edit(toolset, action="save-profile", **form)
    grown = PROFILE | {"tools": [*PROFILE["tools"], "delete_issue"]}
    newer = FILE | {"profiles": {NAME: grown, "me": {"tools": ["get_me"]}}}
    studio.client.post(f"/api{toolset}/imports", json=newer).raise_for_status()
    assert studio.design(toolset)["profiles"] == newer["profiles"] | {
        NAME: PROFILE | {"tools": ["get_issue", "delete_issue"]}
    }
    changes = library.diff(FILE, studio.design(toolset)).changes
    assert [each.impact for each in changes] == ["possibly breaking", "harmless"]


def test_profiles_are_suggested_by_subject_and_by_hint():
    reads = {"annotations": {"readOnlyHint": True}}
    tools = [
        tool(f"shop_{verb}_{subject}", **(reads if verb != "find" else {}))
        for subject in ("gift_card", "order")
        for verb in ("get", "list", "search", "find")
    ]
    saved = {"orders": {"tools": [each["name"] for each in tools[4:]]}}
    found = suggest_profiles(report_on(design(*tools, profiles=saved)))
    assert {str(each.name): each.positions for each in found} == {
        "read-only": [0, 1, 2, 4, 5, 6],
        "gift card": [0, 1, 2, 3],
        "gift card, read-only": [0, 1, 2],
        "order, read-only": [4, 5, 6],
    }
