"""What the review page offers to the person who is looking at it."""

from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.review.reviews import Reviewer, ReviewStatus
from toolstudio.web.components.badges import Badge


class ReviewView:
    def __init__(self, status: ReviewStatus, access: Access) -> None:
        user = access.user
        # While there is no proposal, the user is the one who would make it.
        self.is_proposer = status.review is None or status.review.proposer.id == user.id
        self.may_propose = access.may_edit and (self.is_proposer or status.is_abandoned)
        self.may_withdraw = access.is_owner or (access.may_edit and self.is_proposer)
        self.colleagues = [person for person in status.audience if person.id != user.id]
        self._asked = {reviewer.user.id for reviewer in status.reviewers}
        # An approval of an earlier revision is not shown as the user's decision.
        decided = (each for each in status.reviewers if each.approves or each.wants_changes)
        self.own_decision = next(
            (each.decision for each in decided if each.user.id == user.id), None
        )

    def is_preselected(self, colleague: User) -> bool:
        return colleague.id in self._asked or len(self.colleagues) == 1

    @staticmethod
    def badge(reviewer: Reviewer) -> Badge:
        if reviewer.approves:
            return Badge(Message("Approved"), "good", "✓")
        if reviewer.wants_changes:
            return Badge(Message("Changes requested"), "poor", "✕")
        if reviewer.is_stale:
            return Badge(Message("Approval is stale"), "fair")
        return Badge(Message("Waiting"))
