"""Runs a BERT sentence encoder in NumPy.

The usual runtime needs PyTorch, which is several gigabytes on Linux. An encoder that is never
trained is only a few matrix products.
"""

import json
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

Floats: TypeAlias = NDArray[np.float32]

# What a `SentenceEncoder` is made from, in the order that it takes them.
FILES = ["config.json", "model.safetensors", "tokenizer.json"]
_VOCABULARY = "embeddings.word_embeddings.weight"


class SentenceEncoder:
    def __init__(self, config_path: Path, weights_path: Path, tokenizer_path: Path) -> None:
        self._config = json.loads(config_path.read_bytes())
        # Its file also says to cut a text at 128 tokens, the most that the model was trained on.
        tokenizer = Tokenizer.from_file(tokenizer_path)
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        stored = safe_open(weights_path, "numpy")
        # The vocabulary is four fifths of the model, so its rows stay on disk until they are used.
        self._vocabulary = stored.get_slice(_VOCABULARY)
        names = set(stored.keys()) - {_VOCABULARY}
        self._weights: dict[str, Floats] = {name: stored.get_tensor(name) for name in names}

    def encode(self, text: str) -> Floats:
        """Returns the mean of the text's token vectors, scaled to a length of one."""
        ids = self._tokenizer.encode(text).ids
        states = np.concatenate([self._vocabulary[token : token + 1] for token in ids])
        states += self._weights["embeddings.position_embeddings.weight"][: len(ids)]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        states = self._normalized(states, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"encoder.layer.{number}")
        mean: Floats = states.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _layer(self, states: Floats, name: str) -> Floats:
        attended = self._attention(states, f"{name}.attention.self")
        states = states + self._linear(attended, f"{name}.attention.output.dense")
        states = self._normalized(states, f"{name}.attention.output")
        widened = _gelu(self._linear(states, f"{name}.intermediate.dense"))
        states = states + self._linear(widened, f"{name}.output.dense")
        return self._normalized(states, f"{name}.output")

    def _attention(self, states: Floats, name: str) -> Floats:
        by_head = (len(states), self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(states, f"{name}.{part}").reshape(by_head).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Floats = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _linear(self, states: Floats, name: str) -> Floats:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalized(self, states: Floats, name: str) -> Floats:
        spread = np.sqrt(states.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        standard: Floats = (states - states.mean(axis=-1, keepdims=True)) / spread
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return standard * scale + shift


def _gelu(values: Floats) -> Floats:
    """NumPy has no error function, so this is the usual approximation by `tanh`."""
    curve: Floats = np.tanh(0.7978845608 * values * (1 + 0.044715 * values * values))
    return values * (1 + curve) / 2
