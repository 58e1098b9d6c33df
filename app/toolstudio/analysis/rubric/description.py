"""What a description says, read once for the rules and for the editor's checklist."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

# Pydantic, which documents `Says` for the API, cannot read the standard one before Python 3.12.
from typing_extensions import TypedDict

from toolstudio.analysis.text import names
from toolstudio.analysis.text.prose import SentenceRole, read_sentences
from toolstudio.analysis.text.substance import (
    Topic,
    WeighedSentence,
    content_terms,
    names_a_thing,
    weigh,
)
from toolstudio.analysis.text.words import (
    ENGLISH_GRAMMAR,
    TRANSLATABLE,
    language,
    stem,
    with_translations,
    words,
)

# How many terms beyond the name a statement of scope needs, and a whole description.
SCOPE_TERMS, FULL_TERMS = 2, 20
# The parts of the Description axis. The rest of it is earned by stating a purpose at all.
SCOPE_WEIGHT, DETAIL_WEIGHT = 0.1, 0.55
ROLE_WEIGHTS = {SentenceRole.WHEN: 0.13, SentenceRole.BOUNDARY: 0.12}
SAYING_WEIGHT = SCOPE_WEIGHT + DETAIL_WEIGHT + sum(ROLE_WEIGHTS.values())
# How much of its credit a description loses if it says no word of the name.
_UNSAID_WEIGHT = 0.6
_OPENS_WITH_A_VERB = re.compile(
    r"(?!this |use |call )(?:[a-z]{3,}s |[a-z]{3,} (?:an?|the|one|all) )"
)
# "Quick summary of the node ecosystem" leaves out its verb, and names what comes back.
_OPENS_WITH_A_RESULT = re.compile(r"(?:[a-z]+ ){1,3}(?:of|for|about) (?:an?|the|one|all) ")


class Says(TypedDict):
    """Which of its three parts a description has, whether or not they earn points."""

    scope: bool
    when: bool
    boundary: bool


class Description:
    def __init__(
        self,
        text: str,
        name: str,
        field_names: frozenset[str],
        field_text: str,
        outcomes: list[tuple[Iterable[str], list[str]]],
        *,
        is_simple: bool,
    ) -> None:
        """`field_text` holds the names, descriptions and choices of the arguments.

        `outcomes` holds names and texts: first of the result's fields, then of the errors.
        A tool `is_simple` if it has few arguments and is not named as a write.
        """
        sentences = read_sentences(text, field_names)
        self.opening = sentences[0].content if sentences else ""
        self.opening_terms = content_terms(self.opening)
        self.language = language(self.opening)
        self.topic = Topic(name)
        self.topic.add_subject(" ".join(field_names))
        self.topic.add_details(field_text)
        subjects = _subjects(name)
        not_in_opening = _unsaid(subjects, self.opening)
        says_a_subject = len(not_in_opening) < len(subjects)
        # Whether the opening is about something else, such as the maker's excellence.
        strays = not says_a_subject and self._opening_strays(f"{name} {field_text}")
        if not strays:
            self.topic.add_subject(self.opening)
        for outcome_names, texts in outcomes:
            # Nonsense in the description must not be vouched for by the same nonsense there.
            if texts and any(map(self.topic.covers, texts)):
                self.topic.add_details(" ".join(texts))
                self.topic.add_subject(" ".join(outcome_names))
        self.sentences = weigh(sentences, name, self.topic)
        goes_on = any(sentence.credit for sentence in self.sentences[1:])
        # Whether it says what the tool acts on, in words that would not fit any tool.
        names_one = not strays and any(map(names_a_thing, self.opening_terms))
        self.has_purpose = says_a_subject or names_one or goes_on
        # The words of the name that it never says, as far as they can be looked for.
        self.unsaid = self._unsaid_subjects(subjects) if not_in_opening else []
        # The share of its terms that count, since it may be another tool's description.
        self.agreement = 1 - _UNSAID_WEIGHT * len(self.unsaid) / max(len(subjects), 1)
        self._saying: dict[SentenceRole, list[WeighedSentence]] = {}
        for each in self.sentences:
            for role in each.roles if each.terms else ():
                self._saying.setdefault(role, []).append(each)
        # Which of a when and a boundary it does not earn for.
        self.unmet_roles = frozenset([role for role in ROLE_WEIGHTS if not self.earning(role)])
        self.says = Says(
            scope=self.has_purpose and self._scope_terms() >= SCOPE_TERMS,
            when=SentenceRole.WHEN in self._saying,
            boundary=SentenceRole.BOUNDARY in self._saying,
        )
        # Once a simple tool has said what it returns, it has little else to tell.
        self.counts_double = is_simple and bool(self.earning(SentenceRole.RETURNS))
        self.term_worth = self.agreement * (2 if self.counts_double else 1)
        self.credit = self.term_worth * sum(sentence.credit for sentence in self.sentences)
        # What a list such as "Args:" says of each argument, by its name.
        self.arguments: dict[str, str] = defaultdict(str)
        for sentence in sentences:
            if sentence.argument:
                self.arguments[sentence.argument] += f" {sentence.content}"

    def _opening_strays(self, own_text: str) -> bool:
        """True only for English that names no action and nothing of the tool's."""
        opening = words(self.opening)
        if self.language != "en" or ENGLISH_GRAMMAR.isdisjoint(opening) or "_" in self.opening:
            return False
        # No list holds every verb, but "Prices a parcel" and "Provides details" open with one.
        if _OPENS_WITH_A_VERB.match(self.opening.lower()):
            return False
        names_an_action = any(map(names.looks_like_a_verb, set(opening[:4]) - {"use", "call"}))
        names_an_action = names_an_action or bool(_OPENS_WITH_A_RESULT.match(self.opening.lower()))
        return not names_an_action and self.opening_terms.isdisjoint(content_terms(own_text))

    def _unsaid_subjects(self, subjects: list[str]) -> list[str]:
        if self.language == "other":
            return []
        if self.language == "ko":
            subjects = [word for word in subjects if stem(word) in TRANSLATABLE]
        return _unsaid(subjects, " ".join(each.text for each in self.sentences if each.is_tied))

    def saying(self, role: SentenceRole) -> list[WeighedSentence]:
        """Returns the sentences of that kind which hold more than a cue and the tool's name."""
        return self._saying.get(role, [])

    def earning(self, role: SentenceRole) -> list[WeighedSentence]:
        """Returns the sentences of that kind which are about this tool."""
        if role not in self._saying or not self.has_purpose:
            return []
        return [each for each in self._saying[role] if each.is_tied]

    def _scope_terms(self) -> int:
        """Counts what the sentences that say what the tool does add to its name."""
        return sum(
            sentence.credit
            for sentence in self.sentences
            if sentence is self.sentences[0] or sentence.roles <= {SentenceRole.RETURNS}
        )


def _subjects(name: str) -> list[str]:
    """Returns the words of a name that say what it acts on."""
    name_words = words(name)
    verb = names.verb_of(name_words)
    nouns = [word for word in name_words if word != verb and word not in ENGLISH_GRAMMAR]
    return [word for word in nouns if len(word) > 2 and not names.is_vague_word(word)]


def _unsaid(subjects: list[str], text: str) -> list[str]:
    # Looking inside words lets `orgs` be said by "organizations", and `addon` by "add-on".
    said = text.lower().replace("-", "")
    if not said.isascii():
        said += " ".join(with_translations([stem(word) for word in words(said)]))
    return [word for word in subjects if stem(word)[:5].rstrip("y") not in said]


def detail_earned(credit: float) -> float:
    """Returns a share from 0 to 1. The first terms tell a model most, so they earn most."""
    return 1 - math.pow(max(1 - credit / FULL_TERMS, 0), 1.5)


def unearned_part(credit: float, unmet_roles: Iterable[SentenceRole]) -> float:
    """Returns the part of the axis that a description with this credit lacks for saying little.

    A when and a boundary matter less the more else it says, since a model can then infer them.
    """
    weight = DETAIL_WEIGHT + sum(ROLE_WEIGHTS[role] for role in unmet_roles)
    return weight * (1 - detail_earned(credit))
