"""The embedding model, fetched by name on first use. Importing this needs no extra."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from toolstudio.analysis.selection.meaning import Similarities
from toolstudio.design.limits import MAX_PROMPTS, MAX_TOOLS
from toolstudio.errors import BadInput, Unavailable
from toolstudio.i18n.message import Message

if TYPE_CHECKING:
    from toolstudio.services.embeddings.bert import Floats, SentenceEncoder

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_PACKAGES = ("huggingface_hub", "numpy", "safetensors", "tokenizers")
# One text is encoded at a time, so that readers take turns and no text is encoded twice.
_lock = Lock()


def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def load() -> Similarities:
    if not is_installed():
        raise BadInput(
            Message(
                "Ranking by meaning needs the extra `semantic`. In your clone of the studio, run "
                '`pip install ".[semantic]"`.'
            )
        )
    with _lock:
        _encoder()
    return _similarities


def _similarities(texts: Sequence[str], others: Sequence[str]) -> Iterator[list[float]]:
    import numpy as np

    matrix = np.array(list(map(_vector, others)))
    return ((matrix @ _vector(text)).tolist() if others else [] for text in texts)


def _vector(text: str) -> "Floats":
    with _lock:
        return _encode(text)


# This holds several of the largest toolsets, in about 30 MB.
@cached(LRUCache(4 * (MAX_TOOLS + MAX_PROMPTS)))
def _encode(text: str) -> "Floats":
    return _encoder().encode(text)


@cached({})
def _encoder() -> "SentenceEncoder":
    from huggingface_hub import hf_hub_download

    from toolstudio.services.embeddings.bert import FILES, SentenceEncoder

    try:
        return SentenceEncoder(*(Path(hf_hub_download(MODEL, name)) for name in FILES))
    except OSError as error:
        message = Message("The model `{model}` could not be loaded from Hugging Face: {reason}")
        raise Unavailable(message.with_values({"model": MODEL, "reason": error})) from error
