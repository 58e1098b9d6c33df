"""OpenAI's o200k tokenizer, from the vocabulary that the build puts into the package."""

import itertools
from binascii import a2b_base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

VOCABULARY = Path(__file__).parent / "vendor" / "o200k_base.tiktoken"
# tiktoken keeps o200k's word pattern only inside the function that downloads the vocabulary.
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD, _CONTRACTION = r"[^\r\n\p{L}\p{N}]?", r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
# The group changes no match. It lets tiktoken give all that has no lookahead to its faster engine.
_WORDS = (
    rf"(?:{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+)|\s+(?!\S)|\s+"
)
# tiktoken panics on a very long run of one character, so long texts go in pieces.
_PIECE = 50_000


@cache
def encoding() -> "Encoding":
    # Imported here, so that `toolstudio --help` can list the clients without waiting for it.
    from tiktoken import Encoding

    # The file lists each token and its rank, in order of rank.
    tokens = map(a2b_base64, VOCABULARY.read_bytes().split()[::2])
    ranks = dict(zip(tokens, itertools.count()))
    made = Encoding("o200k_base", pat_str=_WORDS, mergeable_ranks=ranks, special_tokens={})
    # It has made its own copy, and counting never reads this one.
    ranks.clear()
    return made


def count(text: str) -> int:
    if len(text) > _PIECE:
        return sum(count(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))
    return len(encoding().encode_ordinary(text))
