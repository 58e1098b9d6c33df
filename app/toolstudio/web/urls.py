"""Every address of the studio's pages. Routes are declared from these, and links built with them.

A route uses the pattern: `@router.get(urls.editor.path)`. Python code and templates call the
same object to build a link: `urls.editor(toolset_id, tool_id, "input")`.
"""

import re
from typing import Literal, get_args
from urllib.parse import urlencode

from starlette.convertors import StringConvertor, register_url_convertor

EditorTab = Literal["define", "input", "output", "errors", "effects", "api", "try", "json"]
SharedSubject = Literal["arguments", "errors"]
SettingsTopic = Literal["settings", "listing", "responses", "budget", "resources"]


class _OneOf(StringConvertor):
    """Matches only the listed words, so that the route cannot catch its neighbours' addresses."""

    def __init__(self, words: object) -> None:
        self.regex = "|".join(get_args(words))  # type: ignore[misc]


register_url_convertor("editor_tab", _OneOf(EditorTab))
register_url_convertor("shared_subject", _OneOf(SharedSubject))
register_url_convertor("settings_topic", _OneOf(SettingsTopic))


class Url:
    def __init__(self, path: str) -> None:
        self.path = path
        # A page may build thousands of links, so the pattern is parsed only once.
        self._format = re.sub(r"\{.*?\}", "%s", path)

    def __call__(self, *segments: object, anchor: str = "", **query: object) -> str:
        """Fills in the path's parameters in their order, and adds the query and the anchor.

        The segments are the studio's own ids and names, so they are not escaped. A query value of
        None is left out, and a list repeats its name.
        """
        url = self._format % segments
        if query:
            given = {name: value for name, value in query.items() if value is not None}
            url = f"{url}?{urlencode(given, doseq=True)}".removesuffix("?")
        return f"{url}#{anchor}" if anchor else url


# Pages that belong to no toolset.
home = Url("/")
health = Url("/healthz")
inbox = Url("/inbox")
rules = Url("/rules")
api_reference = Url("/api/docs")
openapi = Url("/api/openapi.json")
mcp_server = Url("/mcp")
manual = Url("/manual")
manual_page = Url("/manual/{name:path}")
preference = Url("/preferences/{name}")
static = Url("/static/{file:path}")

# Signing in, accounts and people.
sign_in = Url("/signin")
sign_out = Url("/signout")
# A one-time link carries its secret as the anchor, which a browser leaves out of its request. So no
# proxy can log it. The page then sends it in the body of a POST.
start_link = Url("/start")
personal_link = Url("/link")
preview_personal_link = Url("/link/preview")
invite_link = Url("/join")
preview_invite_link = Url("/join/preview")
sso = Url("/signin/sso")
sso_callback = Url("/signin/sso/callback")
join_with_sso = Url("/join/sso")
link_sso = Url("/account/sso/link")
unlink_sso = Url("/account/sso/unlink")
account = Url("/account")
account_name = Url("/account/name")
account_password = Url("/account/password")
api_tokens = Url("/account/tokens")
revoke_credential = Url("/account/credentials/{credential_id}/revoke")
people = Url("/people")
invites = Url("/people/invites")
set_admin = Url("/people/{user_id}/admin")
remove_user = Url("/people/{user_id}/remove")

# The studio's model.
model_settings = Url("/model")
test_model = Url("/model/test")
remove_model = Url("/model/remove")
model_drafts = Url("/toolsets/{toolset_id}/drafts")
new_model_draft = Url("/toolsets/{toolset_id}/new-draft")
model_draft = Url("/toolsets/{toolset_id}/drafts/{draft_id}")
cancel_model_draft = Url("/toolsets/{toolset_id}/drafts/{draft_id}/cancel")
preview_model_draft = Url("/toolsets/{toolset_id}/drafts/{draft_id}/preview")

# Starting a toolset.
new_toolset = Url("/new")
create_toolset = Url("/toolsets")
create_from_questions = Url("/new/questions")
create_from_example = Url("/examples/{key}")
import_new = Url("/import")
confirm_import_new = Url("/import/confirm")

# A toolset as a whole.
toolset = Url("/toolsets/{toolset_id}")
clients = Url("/toolsets/{toolset_id}/clients")
selection_total = Url("/toolsets/{toolset_id}/selection")
settings = Url("/toolsets/{toolset_id}/{topic:settings_topic}")
duplicate_toolset = Url("/toolsets/{toolset_id}/duplicate")
delete_toolset = Url("/toolsets/{toolset_id}/delete")
restore_toolset = Url("/toolsets/{toolset_id}/restore")
erase_toolset = Url("/toolsets/{toolset_id}/erase")

# Tools and the editor.
editor = Url("/toolsets/{toolset_id}/tools/{tool_id}/{tab:editor_tab}")
editor_update = Url("/toolsets/{toolset_id}/tools/{tool_id}/{tab:editor_tab}/update")
poll = Url("/toolsets/{toolset_id}/poll")
jump_list = Url("/toolsets/{toolset_id}/jump")
add_tool = Url("/toolsets/{toolset_id}/tools")
duplicate_tool = Url("/toolsets/{toolset_id}/tools/{tool_id}/duplicate")
reorder_tool = Url("/toolsets/{toolset_id}/tools/{tool_id}/position")
delete_tools = Url("/toolsets/{toolset_id}/tools/delete")
restore_tools = Url("/toolsets/{toolset_id}/tools/restore")
transfer_tools = Url("/toolsets/{toolset_id}/tools/transfer")
try_call = Url("/toolsets/{toolset_id}/trials/{tool_id}")
shaping = Url("/toolsets/{toolset_id}/shapes/{tool_id}")
shaping_fields = Url("/toolsets/{toolset_id}/shapes/{tool_id}/fields")
shaping_preview = Url("/toolsets/{toolset_id}/shapes/{tool_id}/preview")

# Previews of the edits that the studio offers to make.
preview_fix = Url("/toolsets/{toolset_id}/fixes/{tool_id}")
preview_convention = Url("/toolsets/{toolset_id}/convention")
preview_mentions = Url("/toolsets/{toolset_id}/mentions")

# Work on many tools at once.
work_list = Url("/toolsets/{toolset_id}/work")
next_steps = Url("/toolsets/{toolset_id}/work/next")
work_item = Url("/toolsets/{toolset_id}/work/item")
work_step = Url("/toolsets/{toolset_id}/work/step")
shared = Url("/toolsets/{toolset_id}/shared/{subject:shared_subject}")
edit_shared = Url("/toolsets/{toolset_id}/shared/{subject:shared_subject}/edit")
hints = Url("/toolsets/{toolset_id}/hints")
replace = Url("/toolsets/{toolset_id}/replace")
savings = Url("/toolsets/{toolset_id}/savings")
token_picture = Url("/toolsets/{toolset_id}/savings/picture")
ranked_savings = Url("/toolsets/{toolset_id}/savings/ranked")
saving_questions = Url("/toolsets/{toolset_id}/savings/questions")
profiles = Url("/toolsets/{toolset_id}/profiles")
profile_form = Url("/toolsets/{toolset_id}/profiles/edit")
profile_figures = Url("/toolsets/{toolset_id}/profiles/figures")
preview_bulk_edit = Url("/toolsets/{toolset_id}/bulk/preview")
bulk_edit_impact = Url("/toolsets/{toolset_id}/bulk/impact")
apply_bulk_edit = Url("/toolsets/{toolset_id}/bulk")
merge_form = Url("/toolsets/{toolset_id}/redesign/merge")
split_form = Url("/toolsets/{toolset_id}/redesign/split")
split_list_form = Url("/toolsets/{toolset_id}/redesign/split-list")
lookup_form = Url("/toolsets/{toolset_id}/redesign/lookup")
bound_list_form = Url("/toolsets/{toolset_id}/redesign/bound-list")

# Importing into a toolset, and exporting it.
import_into = Url("/toolsets/{toolset_id}/import")
import_changes = Url("/toolsets/{toolset_id}/import/changes")
confirm_import_into = Url("/toolsets/{toolset_id}/import/confirm")
export = Url("/toolsets/{toolset_id}/export/{format_name}")
proxy_setups = Url("/toolsets/{toolset_id}/proxy-setups")
update_steps = Url("/toolsets/{toolset_id}/update-steps")
download_export = Url("/toolsets/{toolset_id}/export/{format_name}/download")
spec_sheet = Url("/toolsets/{toolset_id}/sheet")

# Golden prompts and model runs.
prompts = Url("/toolsets/{toolset_id}/prompts")
prompts_csv = Url("/toolsets/{toolset_id}/prompts.csv")
change_prompt = Url("/toolsets/{toolset_id}/prompts/change")
import_prompts = Url("/toolsets/{toolset_id}/prompts/import")
prompt_warnings = Url("/toolsets/{toolset_id}/prompts/watch/{tool_id}")
board = Url("/toolsets/{toolset_id}/prompts/board")
preview_board = Url("/toolsets/{toolset_id}/prompts/board/preview")
overlap = Url("/toolsets/{toolset_id}/overlap")
runs = Url("/toolsets/{toolset_id}/runs")
run = Url("/toolsets/{toolset_id}/runs/{run_id}")
cancel_run = Url("/toolsets/{toolset_id}/runs/{run_id}/cancel")

# The mock server.
mock_server = Url("/mock/{toolset_id}/mcp")
profile_mock_server = Url("/mock/{toolset_id}/profiles/{profile}/mcp")
mock = Url("/toolsets/{toolset_id}/mock")
mock_calls = Url("/toolsets/{toolset_id}/mock/calls")
save_mock_call = Url("/toolsets/{toolset_id}/mock/calls/{call_id}")
mock_tokens = Url("/toolsets/{toolset_id}/mock/tokens")
revoke_mock_token = Url("/toolsets/{toolset_id}/mock/tokens/{token_id}/revoke")

# Comments.
comments = Url("/toolsets/{toolset_id}/comments")
comment = Url("/toolsets/{toolset_id}/comments/{comment_id}")
delete_comment = Url("/toolsets/{toolset_id}/comments/{comment_id}/delete")
threads = Url("/toolsets/{toolset_id}/threads")
thread = Url("/toolsets/{toolset_id}/threads/{thread_id}")
resolve_thread = Url("/toolsets/{toolset_id}/threads/{thread_id}/resolved")
dismiss_thread = Url("/toolsets/{toolset_id}/threads/{thread_id}/dismiss")

# Suggestions, which are the comments that carry an edit or a text.
suggestions = Url("/toolsets/{toolset_id}/suggestions")
preview_suggestions = Url("/toolsets/{toolset_id}/suggestions/preview")
accept_suggestions = Url("/toolsets/{toolset_id}/suggestions/accept")
reject_suggestions = Url("/toolsets/{toolset_id}/suggestions/reject")

# History, reviews and releases.
history = Url("/toolsets/{toolset_id}/history")
history_trend = Url("/toolsets/{toolset_id}/history/trend")
compare = Url("/toolsets/{toolset_id}/history/compare")
restore_revision = Url("/toolsets/{toolset_id}/history/{number}/restore")
undo_revision = Url("/toolsets/{toolset_id}/history/{number}/undo")
review = Url("/toolsets/{toolset_id}/review")
review_decision = Url("/toolsets/{toolset_id}/review/decision")
withdraw_review = Url("/toolsets/{toolset_id}/review/withdraw")
dismiss_review = Url("/toolsets/{toolset_id}/reviews/{review_id}/dismiss")
releases = Url("/toolsets/{toolset_id}/releases")
release = Url("/toolsets/{toolset_id}/releases/{version}")
download_release = Url("/toolsets/{toolset_id}/releases/{version}/export/{format_name}")

# A toolset's team.
team = Url("/toolsets/{toolset_id}/team")
team_members = Url("/toolsets/{toolset_id}/team/members")
team_invites = Url("/toolsets/{toolset_id}/team/invites")
leave_team = Url("/toolsets/{toolset_id}/team/leave")
team_visibility = Url("/toolsets/{toolset_id}/team/visibility")
release_policy = Url("/toolsets/{toolset_id}/team/policy")

# Webhooks.
webhook_hosts = Url("/webhook-hosts")
remove_webhook_host = Url("/webhook-hosts/remove")
webhooks = Url("/toolsets/{toolset_id}/webhooks")
webhook = Url("/toolsets/{toolset_id}/webhooks/{webhook_id}")
remove_webhook = Url("/toolsets/{toolset_id}/webhooks/{webhook_id}/remove")
test_webhook = Url("/toolsets/{toolset_id}/webhooks/{webhook_id}/test")
deliveries = Url("/toolsets/{toolset_id}/webhooks/{webhook_id}/deliveries")
