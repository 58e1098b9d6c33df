import html
import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, fields, tool
from tests.strategies import ANYTHING, SCALARS, TOOLS
from toolstudio.design import text_codecs
from toolstudio.design.edits import edit_between
from toolstudio.schema import pointers
from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets.commands.json_view import json_base
from toolstudio.web.components import controls
from toolstudio.web.editor.views import TABS

DESCRIPTION, TITLE = "/definition/description", "/definition/title"


@settings(max_examples=40)
@given(TOOLS, st.sampled_from(["define", "input"]), st.data())
def test_changing_one_control_changes_that_place_alone(studio, definition, tab, data):
    toolset = studio.create(definition)
    url = studio.editor(toolset, tab)
    control = data.draw(st.sampled_from(studio.controls(url)))
    assert studio.act(url, **control | {"text": "새 값"}).status_code == 200
    [change] = edit_between(definition, studio.tools(toolset)[0], "/definition")
    if change.pointer == "/definition/_meta":
        assert change.value == {"ui": {"resourceUri": "새 값"}}
        return
    # A schema of `true` has to become an object to hold a keyword.
    whole_schema = (pointers.parent(control["pointer"]), True)
    assert change.pointer == control["pointer"] or (change.pointer, change.seen) == whole_schema


@given(st.lists(SCALARS, min_size=1, max_size=3), st.sampled_from(["json", "literal"]))
def test_a_control_reads_back_the_value_that_it_shows(values, codec):
    for value, name in [(values, f"{codec}-lines"), (values[0], codec)]:
        control = controls.control_for("/it", value, name)
        assert compact(text_codecs.read(control.codec, control.text)) == compact(value)


@settings(max_examples=40)
@given(ANYTHING)
@example(tool(inputSchema=fields(**{"": {}})))
@example(tool(inputSchema=fields(query={"enum": {}})))
@example(tool(inputSchema=fields(a=TEXT) | {"$id": {}}, outputSchema=fields() | {"$id": 1}))
def test_every_page_opens_for_any_draft(studio, definition):
    toolset = studio.create(definition)
    paths = ("clients", "work", "review", "budget", "overlap", "listing", "export/python")
    pages = [toolset, *(f"{toolset}/{path}" for path in paths)]
    for url in pages + [studio.editor(toolset, tab) for tab in TABS]:
        assert studio.client.get(url).status_code == 200


def test_the_later_of_two_edits_to_one_field_gets_the_other_text(studio):
    toolset = studio.create(tool(description="old"))
    url = studio.editor(toolset)
    studio.act(url, "set", DESCRIPTION, text="theirs", base='"old"')
    refused = studio.act(url, "set", DESCRIPTION, text="mine", base='"old"')
    assert (refused.status_code, refused.json()["theirs"]["text"]) == (409, "theirs")
    studio.act(url, "set", DESCRIPTION, text="mine", base=refused.json()["theirs"]["base"])
    assert studio.tools(toolset)[0]["description"] == "mine"


def test_typing_into_a_removed_field_does_not_bring_half_of_it_back(studio):
    toolset = studio.create(tool(inputSchema=fields(a=TEXT)))
    url, field = studio.editor(toolset, "input"), "/definition/inputSchema/properties/a"
    studio.act(url, "remove", field)
    assert studio.act(url, "set", f"{field}/description", text="late").status_code == 409
    assert studio.tools(toolset) == [tool()]


def test_undo_never_overwrites_a_colleague(studio):
    toolset = studio.create(tool())
    url = studio.editor(toolset)
    undo = studio.act(url, "set", TITLE, text="mine").json()["undo"]
    studio.act(url, "set", TITLE, text="theirs", base='"mine"')
    assert studio.act(url, "undo", steps=[undo]).status_code == 409
    assert studio.tools(toolset)[0]["title"] == "theirs"


def test_the_json_view_keeps_what_a_form_changed_meanwhile(studio):
    original = tool(description="old", title="old")
    toolset = studio.create(original)
    url, base = studio.editor(toolset, "json"), json_base(json.dumps(original))
    studio.act(url, "set", DESCRIPTION, text="theirs", base='"old"')
    studio.act(url, "set", TITLE, text="theirs", base='"old"')
    mine = json.dumps(original | {"title": "mine", "x": 1})
    refused = studio.act(url, "json", text=mine, base=base)
    assert refused.json()["theirs"]["text"] == '/title\n"theirs"'
    studio.act(url, "json", text=mine, base=refused.json()["theirs"]["base"])
    assert studio.tools(toolset) == [tool(description="theirs", title="mine", x=1)]


def test_text_that_does_not_parse_is_kept_beside_the_last_good_definition(studio):
    toolset = studio.create(tool())
    url = studio.editor(toolset, "json")
    studio.act(url, "json", text='{"name": half-typed', base=studio.json_base(url))
    page = studio.client.get(url).text
    assert "half-typed</textarea>" in page
    assert "line 1, column 10" in page
    assert studio.tools(toolset) == [tool()]
    studio.act(url, "discard", base=studio.json_base(url))
    assert "half-typed" not in studio.client.get(url).text


def test_text_past_the_limit_is_refused_and_the_limit_named(studio):
    toolset = studio.create(tool())
    refused = studio.act(studio.editor(toolset), "set", DESCRIPTION, text="a" * 100_001)
    assert (refused.status_code, studio.tools(toolset)) == (413, [tool()])
    assert "100,000" in refused.json()["message"]


def test_golden_prompts_follow_a_rename_and_its_undo(studio):
    toolset = studio.create(tool("a"), goldenPrompts=[{"text": "x", "expect": "a"}])
    url = studio.editor(toolset)
    undo = studio.act(url, "name", "/definition/name", text=" b ", base='"a"').json()["undo"]
    assert studio.design(toolset)["goldenPrompts"][0]["expect"] == "b"
    studio.act(url, "undo", steps=[undo])
    assert studio.design(toolset)["goldenPrompts"][0]["expect"] == "a"


def accept_proposal(studio, proposal_url, editor_url):
    steps = re.search(r'data-steps="(.*?)"', studio.client.get(proposal_url).text)[1]
    return studio.act(editor_url, "apply", steps=[html.unescape(steps)])


def test_a_rename_offers_to_update_mentions_in_all_tools_as_one_step(studio):
    toolset = studio.create(
        tool("find_a"), tool("b", "find_a를 먼저 호출하세요."), instructions="Start with find_a."
    )
    url = studio.editor(toolset)
    reply = studio.act(url, "name", "/definition/name", text="find_z", base='"find_a"')
    renamed = studio.design(toolset)
    offer = html.unescape(re.search(r'hx-get="([^"]*mentions[^"]*)"', reply.json()["html"])[1])
    undo = accept_proposal(studio, offer, url).json()["undo"]
    assert studio.tools(toolset)[1]["description"] == "find_z를 먼저 호출하세요."
    assert studio.design(toolset)["instructions"] == "Start with find_z."
    studio.act(url, "undo", steps=[undo])
    assert studio.design(toolset) == renamed


def test_waivers_are_kept_in_the_design_file_until_withdrawn(studio):
    toolset = studio.create(tool())
    url, rule = studio.editor(toolset), "hints-missing"
    studio.act(url, "waive", "/annotations", rule=rule, reason="Local only.")
    studio.act(url, "waive", rule=rule, reason="Everywhere.", scope="toolset")
    design = studio.design(toolset)
    assert design["waivers"] == [{"rule": rule, "reason": "Everywhere."}]
    assert design["toolNotes"][0]["waivers"] == [
        {"rule": rule, "pointer": "/annotations", "reason": "Local only."}
    ]
    studio.act(url, "unwaive", "/annotations", rule=rule)
    assert "waivers" not in studio.design(toolset)["toolNotes"][0]


@pytest.mark.parametrize(
    "action",
    [
        {"action": "unknown"},
        {"action": "up"},
        {"action": "name", "pointer": "/definition/name", "text": "b", "base": '"a"'},
        {"action": "name", "pointer": "/definition/name", "text": " ", "base": '"a"'},
        {"action": "set", "pointer": "/notes/id", "text": "x"},
        {"action": "set", "pointer": "/notes", "text": "x", "base": "{}"},
        {"action": "apply", "steps": ['[["", [{"op": "put", "pointer": "/tools", "value": 1}]]]']},
        {"action": "set", "pointer": "/unparsed", "text": "x"},
        {"action": "set", "pointer": TITLE, "text": "x", "base": "{"},
        {"action": "waive", "rule": "invalid-tool", "reason": "Later."},
        {"action": "waive", "rule": "hints-missing", "reason": " "},
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(studio, action):
    toolset = studio.create(tool("a"), tool("b"))
    before = studio.design(toolset)
    assert studio.act(studio.editor(toolset), **action).status_code == 422
    assert studio.design(toolset) == before


def test_a_fix_that_would_break_a_target_client_is_not_offered(studio):
    searching = tool(inputSchema=fields(["query"], query=TEXT))
    place = {"rule": "query-may-be-blank", "pointer": "/inputSchema/properties/query"}
    for clients, status in [(["anthropic"], 200), (["anthropic-strict"], 409)]:
        toolset = studio.create(searching, clients=clients)
        preview = studio.client.get(f"{toolset}/fixes/{studio.ids(toolset)[0]}", params=place)
        assert preview.status_code == status


def test_half_of_a_surrogate_pair_is_refused(studio):
    toolset = studio.create(tool())
    action = json.dumps({"command": {"action": "set", "pointer": TITLE, "text": "\ud800"}})
    headers = {"Content-Type": "application/json"}
    reply = studio.client.post(studio.editor(toolset), content=action, headers=headers)
    assert (reply.status_code, studio.tools(toolset)) == (422, [tool()])


def test_waivers_follow_a_renamed_error_and_a_schema_that_becomes_text(studio):
    places = ["/notes/errors/old/next", "/outputSchema/properties/a"]
    waivers = [{"rule": "next-step-missing", "pointer": at, "reason": "Fine."} for at in places]
    notes = {"tool": "a", "errors": {"old": {}}, "waivers": waivers}
    toolset = studio.create(tool("a", outputSchema=fields(a=TEXT)), toolNotes=[notes])
    studio.act(studio.editor(toolset), "rename", "/notes/errors/old", text="new")
    studio.act(studio.editor(toolset), "format", value="text")
    moved = [each["pointer"] for each in studio.design(toolset)["toolNotes"][0]["waivers"]]
    assert moved == ["/notes/errors/new/next", "/notes/textSchema/properties/a"]


def test_the_list_of_tools_is_sent_again_only_when_its_tools_change(studio):
    url = studio.editor(studio.create(tool("get_order"), tool("get_user")))
    [shown] = re.findall(r'id="tool-list"\s+data-mark="(\w+)"', studio.read(url))
    titled = studio.act(url, "set", TITLE, text="Order", listed=shown).json()
    assert 'id="tool-list"' not in titled["html"]
    renaming = {"text": "get_purchase", "base": '"get_order"', "listed": titled["listed"]}
    renamed = studio.act(url, "name", "/definition/name", **renaming).json()
    assert 'data-name="get_purchase"' in renamed["html"]


def test_unfinished_json_in_one_tab_is_a_conflict_for_another(studio):
    toolset = studio.create(tool())
    url = studio.editor(toolset, "json")
    base, mine = studio.json_base(url), json.dumps(tool(title="x"))
    studio.act(url, "json", text='{"half', base=base).raise_for_status()
    for text in (mine, '{"another half'):
        refused = studio.act(url, "json", text=text, base=base)
        assert (refused.status_code, refused.json()["theirs"]["text"]) == (409, '{"half')
    assert studio.act(url, "discard", base=base).status_code == 409
    studio.act(url, "json", text=mine, base=refused.json()["theirs"]["base"]).raise_for_status()
    assert studio.tools(toolset) == [tool(title="x")]


def test_going_back_to_the_last_good_version_can_be_undone(studio):
    url = studio.editor(studio.create(tool()), "json")
    base = studio.act(url, "json", text='{"half', base=studio.json_base(url)).json()["base"]
    undo = studio.act(url, "discard", base=base).json()["undo"]
    assert "half" not in studio.read(url)
    studio.act(url, "undo", steps=[undo])
    assert "half</textarea>" in studio.read(url)


@pytest.mark.parametrize("command", [{"action": "remove"}, {"action": "kind", "value": "string"}])
def test_a_stale_tab_cannot_destroy_text_that_it_has_not_shown(studio, command):
    toolset = studio.create(tool(inputSchema=fields(place=fields(city=TEXT))))
    url, place = studio.editor(toolset, "input"), "/definition/inputSchema/properties/place"
    seen = studio.fingerprint(url, place)
    typed = studio.act(url, "set", f"{place}/properties/city/description", text="A city.").json()
    assert studio.act(url, pointer=place, seen=seen, **command).status_code == 409
    assert "A city." in json.dumps(studio.tools(toolset))
    assert studio.act(url, pointer=place, seen=typed["fingerprints"][seen], **command).is_success


def test_a_stale_rename_onto_a_siblings_name_is_refused(studio):
    url = studio.editor(studio.create(tool(inputSchema=fields(a=TEXT, b=TEXT))), "input")
    field = "/definition/inputSchema/properties/a"
    studio.act(url, "rename", field, text="c").raise_for_status()
    assert studio.act(url, "rename", field, text="b").status_code == 409
