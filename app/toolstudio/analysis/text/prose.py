"""One reading of a description, shared by the rules and by the editor's checklist."""

from dataclasses import dataclass

from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import Language, added_terms, language, sentences, terms

# The stems that a statement of scope must add to the tool's name.
_SCOPE_SUBSTANCE = 2


@dataclass(frozen=True)
class Prose:
    language: Language
    sentences: list[str]
    terms: list[str]
    # The sentence that earns each tick, if any.
    scope: str
    when: str
    boundary: str


def read(text: str, name_terms: frozenset[str]) -> Prose:
    parts = sentences(text)
    # "If the file does not exist, …" tells of a failure, not of what the tool is not for.
    statements = [sentence for sentence in parts if not phrases.CONDITION.search(sentence)]
    boundary = phrases.BOUNDARY.evidence(statements, name_terms)
    redirects = (sentence for sentence in parts if "first" not in sentence)
    boundary = boundary or phrases.REDIRECT.evidence(redirects, name_terms)
    when = phrases.WHEN.evidence(parts, name_terms)
    # The opening sentence may do two jobs. A later one that earns another tick is about that.
    about = (s for s in statements if s is parts[0] or s not in (when, boundary))
    scope = next((s for s in about if len(added_terms(s, name_terms)) >= _SCOPE_SUBSTANCE), "")
    return Prose(language(text), parts, terms(text), scope, when, boundary)
