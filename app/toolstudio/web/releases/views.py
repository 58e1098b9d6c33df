"""What the page of a release shows."""

from dataclasses import dataclass, field

from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.formats.registry import FORMATS, Format
from toolstudio.i18n.message import Message
from toolstudio.services.review.records import Decision, Release, Review


@dataclass(frozen=True)
class ReleaseDownloads:
    offered: list[Format] = field(default_factory=list)
    # A release never changes, so these formats will never work for it.
    refused: list[tuple[Format, BadInput]] = field(default_factory=list)

    @classmethod
    def of(cls, design: Design) -> "ReleaseDownloads":
        downloads = cls()
        for format_ in FORMATS.values():
            try:
                format_.check(design)
            except BadInput as refusal:
                downloads.refused.append((format_, refusal))
            else:
                downloads.offered.append(format_)
        return downloads


def approvers(release: Release, closed: list[tuple[Review, list[Decision]]]) -> list[Message]:
    """A release keeps its approvers' names. Its review says who of them has been removed since."""
    labels = {
        decision.reviewer.name: decision.reviewer.label
        for review, decisions in closed
        if review.id == release.review_id
        for decision in decisions
    }
    return [labels.get(name, Message("{name}", name=name)) for name in release.approver_names]
