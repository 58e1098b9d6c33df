"""YAML 1.2, as the JSON value that it stands for."""

import json
import math
import re
from itertools import chain

from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError, SafeConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from toolstudio.design import limits
from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import escape_surrogates, parse
from toolstudio.schema.json_values import Json

# An alias may repeat what it names, but a few lines of them must not make gigabytes.
_MOST_GROWTH, _FREE_SIZE = 20, 1_000_000


class _JsonConstructor(SafeConstructor):
    """JSON has no dates, so `2026-01-02` stays the text that it is."""


for _tag in ("timestamp", "value"):
    _JsonConstructor.add_constructor(
        f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_yaml_str
    )


def read_yaml(text: str) -> Json:
    # The faster parser in C refuses a colon in a plain value, as in `{url: https://…}`.
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = _JsonConstructor
    # YAML lets an anchor be defined again, and a warning for each would flood the server's log.
    reader.composer.warn_double_anchors = False
    try:
        if (root := reader.compose(text)) is None:
            return None
        most = min(max(_MOST_GROWTH * len(text), _FREE_SIZE), limits.MAX_BYTES)
        if _expanded_size(root, {}) > most:
            raise TooLarge(Message("The YAML's aliases expand to too much, or contain themselves."))
        # Going through JSON text turns a key like `200` into text, and gives each alias its own
        # copy.
        return parse(json.dumps(reader.constructor.construct_document(root)))
    except RecursionError as error:
        raise TooLarge(limits.TOO_DEEP) from error
    except YAMLError as error:
        raise _syntax_error(error) from error
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        raise BadInput(Message("The YAML holds a value that JSON cannot.")) from error


def _expanded_size(node: Node, known: dict[Node, float]) -> float:
    """Returns the size of a node with its aliases expanded, without building the value."""
    if isinstance(node, ScalarNode):
        return len(node.value) + 1
    if node not in known:
        known[node] = math.inf
        parts = chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
        known[node] = 1.0 + sum(_expanded_size(part, known) for part in parts)
    return known[node]


def _syntax_error(error: YAMLError) -> BadInput:
    mark = getattr(error, "problem_mark", None)
    problem = escape_surrogates(str(getattr(error, "problem", error)))
    reason = Message("{fault}", fault=problem[:200])
    if isinstance(error, DuplicateKeyError) and (key := re.search('key "(.*?)"', problem)):
        reason = Message("The key `{key}` appears twice in one object. Keep one.", key=key[1])
    return BadSyntax("YAML", reason, *((mark.line + 1, mark.column + 1) if mark else (1, 1)))
