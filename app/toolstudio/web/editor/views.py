"""All that the editor shows for one tab of one tool."""

from collections import Counter, defaultdict
from functools import cached_property

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design import anchors
from toolstudio.design.fingerprints import fingerprint
from toolstudio.design.links.uses import Use, linked_uses
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.responses import cases, effects, result_format
from toolstudio.design.validity import HINTS
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_object, as_text
from toolstudio.services.auth.access import Access
from toolstudio.services.review import comments
from toolstudio.services.review.comments import Thread
from toolstudio.services.toolsets.scoring import open_tool
from toolstudio.web import urls
from toolstudio.web.components import findings
from toolstudio.web.components.clients import ClientStatus, client_statuses
from toolstudio.web.components.controls import dom_id
from toolstudio.web.components.pagination import RowQuery
from toolstudio.web.editor.app_view import AppView
from toolstudio.web.editor.binding_view import BindingView
from toolstudio.web.editor.checklist_view import ChecklistView
from toolstudio.web.editor.findings_view import FindingsView
from toolstudio.web.editor.json_view import JsonView
from toolstudio.web.editor.response_view import ResponseView
from toolstudio.web.editor.row_pages import RowPage
from toolstudio.web.editor.schema_form import SchemaForm, SchemaRow
from toolstudio.web.editor.sidebar import Sidebar
from toolstudio.web.page import Page
from toolstudio.web.urls import EditorTab

Tab = EditorTab
TABS: dict[Tab, Message] = {
    "define": Message("Define"),
    "input": Message("Input"),
    "output": Message("Output"),
    "errors": Message("Errors"),
    "effects": Message("Effects"),
    "api": Message("API"),
    "try": Message("Try"),
    "json": Message("JSON"),
}
_GUIDES: dict[Tab, str] = {
    "define": "guides/score#write-a-good-description",
    "input": "guides/edit#edit-fields",
    "output": "guides/responses#define-the-output",
    "errors": "guides/responses#describe-the-errors",
    "effects": "guides/edit#declare-side-effects",
    "api": "guides/api",
    "try": "guides/responses#try-calls-and-save-examples",
    "json": "guides/edit#the-tabs",
}
_SLOTS = {
    "api": [Binding.POINTER],
    "define": [
        "/definition/name",
        "/definition/title",
        "/definition/description",
        "/definition/_meta",
    ],
    "effects": [
        *(ToolNotes.guards.pointer, ToolNotes.callers.pointer, "/definition/annotations"),
        *(f"/definition/annotations/{hint}" for hint in HINTS),
    ],
}
_CASES = {"errors": cases.ERRORS, "try": cases.EXAMPLES}


class EditorView:
    tabs = TABS

    def __init__(self, access: Access, tool_id: str, tab: Tab, vendor: str, rows: RowQuery) -> None:
        opened = open_tool(access, tool_id)
        self.access, self.threads = access, comments.list_threads(access, tool_id)
        self.toolset, self.tool, self.position = opened.toolset, opened.tool, opened.position
        # Forms have nothing to show of a definition that is not an object.
        self.tab = tab if isinstance(self.tool.definition, dict) else "json"
        self.vendor = TOKEN_COUNTERS[vendor]
        self.document = self.tool.document
        self.hints = as_object(as_object(self.tool.definition).get("annotations"))
        self.report = self.toolset.report.tool(self.position)
        self.findings = FindingsView(opened, self.report.scored_findings, access.may_edit)
        self.schema_pointer = {
            "input": "/definition/inputSchema",
            "output": result_format.schema_pointer(self.document),
        }.get(self.tab)
        self.json = JsonView(opened)
        self.row_page = RowPage(self.form.all_rows if self.form else [], rows)
        self.url = urls.editor(self.toolset.id, tool_id, self.tab, skip=self.row_page.skip or None)

    def changed_parts(self, page: Page, redraw: bool, listed: str) -> str:
        """The HTML that follows an edit. `listed` is the hash of the list that the page has."""
        return page.html(
            "editor/saved.html", editor=self, toolset=self.toolset, redraw=redraw, listed=listed
        )

    @property
    def update_url(self) -> str:
        skip = self.row_page.skip or None
        return urls.editor_update(self.toolset.id, self.tool.id, self.tab, skip=skip)

    def tab_url(self, tab: Tab, pointer: str = "") -> str:
        return urls.editor(self.toolset.id, self.tool.id, tab, anchor=dom_id(pointer))

    @property
    def guide(self) -> str:
        return _GUIDES[self.tab]

    @property
    def undo_key(self) -> str:
        """The browser keeps one undo history under this key for all the tabs of a tool."""
        return self.url.rpartition("/")[0]

    @property
    def is_last(self) -> bool:
        return self.position == len(self.toolset.entries) - 1

    @property
    def title_pointer(self) -> str:
        return anchors.title_pointer(self.document)

    @property
    def has_malformed_schema(self) -> bool:
        """Whether this tab's schema is in the definition, but is not an object."""
        return (
            not self.form and pointers.last_key(self.schema_pointer or "") in self.tool.definition
        )

    @cached_property
    def sidebar(self) -> Sidebar:
        return Sidebar(self.toolset, self.tool.id, self.tab)

    @cached_property
    def form(self) -> SchemaForm | None:
        if self.schema_pointer is None:
            return None
        schema = pointers.find(self.document, self.schema_pointer)
        return SchemaForm(schema, self.schema_pointer) if isinstance(schema, dict) else None

    @cached_property
    def slots(self) -> list[str]:
        """The places in this tab that show findings."""
        if self.form:
            return [row.pointer for row in self.form.all_rows]
        if holder := _CASES.get(self.tab):
            names = as_object(pointers.find(self.document, holder))
            return [holder, *(pointers.child(holder, name) for name in names)]
        return [self.schema_pointer] if self.schema_pointer else _SLOTS.get(self.tab, [])

    @cached_property
    def findings_by_slot(self) -> dict[str, list[Finding]]:
        return findings.by_slot(self.report.scored_findings, set(self.slots))

    @cached_property
    def links(self) -> dict[str, tuple[Use, int]]:
        """Each linked argument and error with the number of its other copies, by its pointer."""
        index = self.toolset.report.context.link_index
        found = ((use, index.link_of(use)) for use in linked_uses(self.tool))
        return {use.pointer: (use, link.size - 1) for use, link in found if link}

    @cached_property
    def threads_by_slot(self) -> dict[str, list[Thread]]:
        """Groups threads by the nearest field that still exists. The tool's own are under ""."""
        placed, slots = defaultdict(list), set(self.slots)
        for thread in self.threads:
            pointer = thread.target.pointer
            if (slot := findings.nearest(pointer, slots)) or not pointer:
                placed[slot].append(thread)
        return placed

    @property
    def open_threads(self) -> Counter[str]:
        """The number of unresolved threads on each tab."""
        places = (t.target.pointer for t in self.threads if t.target.pointer and not t.is_resolved)
        return Counter(map(findings.tab_of, places))

    @cached_property
    def context(self) -> ToolContext:
        edited = self.toolset.edited.get(self.tool.id)
        return edited.context if edited else ToolContext(self.tool, self._options)

    @property
    def _options(self) -> AnalysisOptions:
        return AnalysisOptions.of(self.toolset.settings)

    @cached_property
    def responses(self) -> ResponseView:
        return ResponseView(self._options.contract(self.tool))

    @cached_property
    def binding(self) -> BindingView:
        return BindingView(self.tool, self._options.contract(self.tool))

    @cached_property
    def checklist(self) -> ChecklistView:
        return ChecklistView(self.context, self.toolset.report, self.position)

    @property
    def app(self) -> AppView:
        return AppView(self.tool, self.toolset.settings)

    @property
    def effect(self) -> Effect | None:
        return effects.effect_of(self.hints, self.tool.notes)

    @property
    def clients(self) -> dict[str, ClientStatus]:
        return client_statuses(self.toolset.report, self.position)

    def fingerprint(self, pointer: str) -> str:
        return fingerprint(self.document, pointer)

    @property
    def form_fingerprints(self) -> list[str]:
        """A page's own typing keeps these current, so they differ only after another's edit."""
        parts = ["/definition"] if self.tab == "json" else ["/definition", "/notes"]
        return list(map(self.fingerprint, parts))

    @property
    def stale_names(self) -> list[str]:
        """The former names, of this tool or in its texts, that prose still mentions."""
        mentions = self.toolset.stale_mentions
        own = (
            m
            for m in mentions
            if m.position == self.position or m.change.tool.name == self.tool.name
        )
        return list(dict.fromkeys(mention.change.old for mention in own))

    def tokens(self, row: SchemaRow) -> int | None:
        """Only the input schema is put in front of the model."""
        if self.tab != "input" or self.form is None or not row.node.is_field:
            return None
        return self.vendor.field_tokens(self.form.schema, row.node)

    def text_tokens(self, key: str) -> int:
        return self.vendor.count(as_text(as_object(self.tool.definition).get(key)))
