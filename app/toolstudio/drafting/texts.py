"""Drafts that replace a tool's texts: a new description, and a second opinion."""

from pydantic import Field

from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.tools import EditTools
from toolstudio.design import anchors
from toolstudio.drafting.task import ALREADY_THERE, DraftedItem, DraftTask, Paragraph, Sentence
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object, as_text

_DESCRIPTION = "/definition/description"
_CHANGED = Message("This text has been changed since the model read it.")


class DraftedDescription(DraftedItem):
    description: Paragraph

    @property
    def lines(self) -> list[str | Message]:
        return [Message("Description"), self.description]


class RewriteDescription(DraftTask[DraftedDescription]):
    LABEL = Message("Rewrite the description")
    SENDS = Message(
        "The tool's definition, the findings on its description, and the other tools' names "
        "with the start of their descriptions."
    )
    INSTRUCTIONS = (
        "Rewrite the description of `tool` so that it mends the `findings`. Keep every fact. Say "
        "what the tool does and returns, when to use it, and what it is not for, naming one of "
        "`other_tools` where that is the right one. Be brief, and do not repeat the schema."
    )
    ITEM, MOST_ITEMS = DraftedDescription, 1

    def material(self) -> JsonObject:
        findings = self.context.report.unwaived(self.context.design.tools.index(self.tool))
        own = [str(it.message) for it in findings if it.control[0] == _DESCRIPTION]
        return {"tool": self.definition, "findings": own, "other_tools": self.other_tools}

    def obstacle(self, item: DraftedDescription, sent: JsonObject) -> Message | None:
        if item.description == self.tool.description:
            return ALREADY_THERE
        is_unchanged = self.tool.description == as_text(sent["tool"].get("description"))
        return None if is_unchanged else _CHANGED

    def edit(self, items: list[DraftedDescription], sent: JsonObject) -> BulkEdit:
        return EditTools.of(self.tool, {_DESCRIPTION: items[0].description})


class Objection(DraftedItem):
    place: Sentence = Field(description="A key of `texts`.")
    problem: Paragraph
    rewrite: Paragraph | None = Field(None, description="The whole text, if you can correct it.")

    @property
    def lines(self) -> list[str | Message]:
        return [
            anchors.label(self.place),
            self.problem,
            *([f"→ {self.rewrite}"] if self.rewrite else []),
        ]


class SecondOpinion(DraftTask[Objection]):
    LABEL = Message("Give a second opinion")
    SENDS = Message("The tool's definition and the texts of its errors.")
    INSTRUCTIONS = (
        "Read `texts`, which belong to `tool`, for faults that rules cannot see: nonsense, filler, "
        "and statements that are false or that contradict the schemas, the annotations or each "
        "other. Do not comment on style. Give at most one item for each text, and none if all is "
        "sound. Write each `problem` in {language}."
    )
    ITEM = Objection

    def material(self) -> JsonObject:
        document = self.tool.document
        places = [_DESCRIPTION, *(f"{node.pointer}/description" for node in self.tool.nodes())]
        texts = {at: text for at in places if (text := as_text(pointers.find(document, at)))}
        listed = {at: text for at, text in texts.items() if at.startswith("/definition/")}
        return {"tool": self.definition, "texts": listed | self.tool.notes.error_texts()}

    def obstacle(self, item: Objection, sent: JsonObject) -> Message | None:
        if item.place not in as_object(sent["texts"]):
            return Message("The model was not shown such a text.")
        now = pointers.find(self.tool.document, item.place)
        if item.rewrite is None:
            return Message("The model offers no rewrite.")
        if now == item.rewrite:
            return ALREADY_THERE
        return None if now == sent["texts"][item.place] else _CHANGED

    def edit(self, items: list[Objection], sent: JsonObject) -> BulkEdit:
        return EditTools.of(self.tool, {item.place: item.rewrite for item in items})
