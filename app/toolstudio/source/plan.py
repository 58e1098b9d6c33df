"""Decides where each value is written. Code that is shared changes only if all its users agree."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import libcst as cst

from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, Json
from toolstudio.source.files import Code
from toolstudio.source.names import uses_of
from toolstudio.source.values import Computed

_COMPUTED = Message("The code computes `{key}`, so it is left for you to compare and change.")
_FITS = Message("The code computes part of `{key}`. The rest is as in the design.")
_SHARED = Message("`{key}` is in code that is shared, and not all its users agree on the change.")
_NO_SITE = Message("`{key}` differs, and cannot be changed safely here.")


@dataclass(frozen=True)
class Leftover:
    """Something for a person to do or, if it is not a difference, to know."""

    place: str
    subject: str
    message: Message
    is_difference: bool = True


@dataclass(frozen=True)
class EditSite:
    """One place where a value could be written. `key` tells apart those in the same node."""

    code: Code
    key: str
    write: Callable[[], None]
    # All that it writes, if that is more than the one value.
    writes: Json = None


@dataclass(frozen=True)
class Stated:
    """A value as the source has it now, and the places for another value, the best first."""

    code: Code
    value: Json | Computed
    sites: Callable[[Json], list[EditSite]] = lambda _: []
    is_literal: bool = True


@dataclass(frozen=True)
class _Wish:
    subject: str
    key: str
    code: Code
    sites: list[EditSite]


@dataclass
class EditPlan:
    leftovers: list[Leftover] = field(default_factory=list)
    # Definitions that a tool outside the design uses, which therefore must not change.
    held: set[cst.CSTNode] = field(default_factory=set)
    _wishes: list[_Wish] = field(default_factory=list)
    _votes: dict[tuple[cst.CSTNode, str], list[tuple[Json, Code]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _only_votes: bool = False

    @contextmanager
    def only_voting(self) -> Iterator[None]:
        """In this block, what is wanted can stop a change to shared code, but causes none."""
        self._only_votes = True
        yield
        self._only_votes = False

    def leave(
        self, code: Code | None, subject: str, message: Message, is_difference: bool = True
    ) -> None:
        if self._only_votes:
            return
        leftover = Leftover(code.place if code else "", subject, message, is_difference)
        if leftover not in self.leftovers[-1:]:
            self.leftovers.append(leftover)

    def want(
        self, subject: str, key: str, stated: Stated, wanted: Json, others: Sequence[EditSite] = ()
    ) -> None:
        """`others` are places that override what is stated, for when that cannot be changed."""
        sites = [*stated.sites(wanted), *others]
        for site in sites:
            self._votes[site.code.node, site.key].append((site.writes or wanted, site.code))
        if self._only_votes or stated.value == wanted:
            return
        if isinstance(stated.value, Computed) and stated.value.may_be(wanted):
            self.leave(stated.code, subject, _FITS.with_values({"key": key}), is_difference=False)
        elif stated.is_literal:
            self._wishes.append(_Wish(subject, key, stated.code, sites))
        elif wanted is not ABSENT or stated.value != Computed():
            self.leave(stated.code, subject, _COMPUTED.with_values({"key": key}))

    def carry_out(self) -> None:
        """Notes the changes in their files."""
        verdicts: dict[tuple[cst.CSTNode, str], bool] = {}
        for wish in self._wishes:
            for site in wish.sites:
                if (key := (site.code.node, site.key)) not in verdicts:
                    verdicts[key] = self._is_agreed(site)
                if verdicts[key]:
                    site.write()
                    break
            else:
                message = _SHARED if wish.sites else _NO_SITE
                self.leave(wish.code, wish.subject, message.with_values({"key": wish.key}))

    def _is_agreed(self, site: EditSite) -> bool:
        votes, file = self._votes[site.code.node, site.key], site.code.file
        if any(wanted != votes[0][0] for wanted, _ in votes):
            return False
        if not self.held.isdisjoint(file.ancestry(site.code.node)):
            return False
        uses = [use for _, code in votes for use in code.via]
        voters = {use.name for use in uses}
        distinct = {(use.name.value, use.value): use for use in uses}.values()
        return all(voters.issuperset(uses_of(use, file)) for use in distinct)
