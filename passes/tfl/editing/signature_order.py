"""The order in which a model lists its signatures."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.refusal import located


def signatures_in_order(module: ModuleOp) -> list[tuple[str, FuncOp]]:
    """Each signature's key and function, as a file lists them."""
    with located(module):
        rank = {key: i for i, key in enumerate(keys.SIGNATURE_KEYS.get(module.attributes, ()))}
    return sorted(_by_function(module), key=lambda pair: rank.get(pair[0], len(rank)))


def set_signature_order(module: ModuleOp, order: Sequence[str]) -> None:
    module.attributes.pop(keys.SIGNATURE_KEYS.name, None)
    if list(order) != [key for key, _ in _by_function(module)]:
        keys.SIGNATURE_KEYS.put(module.attributes, order)


def _by_function(module: ModuleOp) -> list[tuple[str, FuncOp]]:
    """The default function is exported first, wherever it stands."""
    functions = [op for op in module.ops if isinstance(op, FuncOp) and op.body.blocks]
    ordered = dict.fromkeys([entry_function(module), *functions])
    return [(each.key, function) for function in ordered for each in interface.signatures(function)]
