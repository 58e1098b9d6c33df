"""Resources, resource templates and MCP prompts, through the readers and writers."""

import json

import mcp_types
import pytest

from tests.designs import PRIMITIVE_LISTS, tool, whole_server
from tests.formats.test_exporting import export
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import FORMATS, Group


def lists_in(document):
    text = document if isinstance(document, str) else json.dumps(document)
    stored = read_text(text).design.settings.stored
    return {key: stored[key] for key in PRIMITIVE_LISTS if key in stored}


def test_a_design_file_keeps_mcp_prompts_apart_from_test_questions():
    written = design_file.write(whole_server(goldenPrompts=[{"text": "Where is my order?"}]))
    settings = read_text(written).design.settings
    assert lists_in(written) == PRIMITIVE_LISTS
    assert [each.name for each in settings.mcp_prompts] == ["triage"]
    assert [each.text for each in settings.prompts] == ["Where is my order?"]


def test_the_sdks_dump_is_read_as_it_was_sent():
    dumped = {
        "tools": [],
        "resources": [
            mcp_types.Resource(**each).model_dump() for each in PRIMITIVE_LISTS["resources"]
        ],
        "resource_templates": [
            mcp_types.ResourceTemplate(**each).model_dump()
            for each in PRIMITIVE_LISTS["resourceTemplates"]
        ],
        "prompts": [mcp_types.Prompt(**each).model_dump() for each in PRIMITIVE_LISTS["prompts"]],
    }
    assert lists_in(dumped) == PRIMITIVE_LISTS


def test_a_log_gives_every_list_that_it_holds():
    results = [{"tools": []}, *({key: each} for key, each in PRIMITIVE_LISTS.items())]
    log = "\n".join(json.dumps({"jsonrpc": "2.0", "id": 1, "result": each}) for each in results * 2)
    assert lists_in(log) == PRIMITIVE_LISTS


@pytest.mark.parametrize("key", PRIMITIVE_LISTS)
def test_one_list_is_read_without_tools(key):
    result = {key: PRIMITIVE_LISTS[key]}
    assert lists_in(result) == lists_in({"jsonrpc": "2.0", "id": 1, "result": result}) == result


def test_another_kind_of_file_with_resources_is_not_taken_for_a_server():
    with pytest.raises(BadInput, match="No tools were found"):
        lists_in({"resources": [{"type": "aws_instance", "name": "web"}]})


def test_a_bundles_prompts_become_mcp_prompts():
    prompt = {"name": "triage", "arguments": ["queue"], "text": "Sort ${arguments.queue}."}
    manifest = {"manifest_version": "0.3", "name": "desk", "prompts": [prompt]}
    assert lists_in(manifest) == {"prompts": [{"name": "triage", "arguments": [{"name": "queue"}]}]}
    assert "`text` was left out. (triage)" in map(str, read_text(json.dumps(manifest)).notices)


REFRESH = tool("refresh", _meta={"ui": {"visibility": ["app"]}})
FOR_MODELS = [each.id for each in FORMATS.values() if each.group is Group.MODEL_APIS] + ["n8n"]


@pytest.mark.parametrize("name", FOR_MODELS)
def test_an_export_for_a_model_names_all_that_it_leaves_out(name):
    text, notices = export(name, whole_server(REFRESH, tool(), prompts=[{"name": "triage"}, 7]))
    assert ("get_order" in text, "refresh" in text) == (True, False)
    for left_out in ("only an app may call was left out. (refresh)", "desk://policy", "triage"):
        assert left_out in notices


def test_the_manifest_lists_an_app_only_tool_and_names_the_resources():
    text, notices = export("mcp", whole_server(REFRESH))
    assert json.loads(text)["tools"] == [REFRESH]
    assert "no place for `resources`. (desk://policy)" in notices


def test_the_spec_sheet_has_them_all():
    text, _ = export("markdown", whole_server(REFRESH))
    for part in ("### desk://policy", "## MCP prompts", "| queue | ✓ |", "Only the app may call"):
        assert part in text


@pytest.mark.parametrize("name", ["python", "typescript", "decorators"])
def test_a_server_is_not_exported_with_an_invalid_entry(name):
    with pytest.raises(BadInput) as refusal:
        export(name, whole_server(resources=[{"uri": "desk://policy"}]))
    assert list(map(str, refusal.value.details)) == ["Resource `desk://policy`: `name` is missing."]
