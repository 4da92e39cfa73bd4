"""Choosing the types that print once, as aliases."""

from collections import Counter
from collections.abc import Iterator

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation
from xdsl.traits import ConstantLike

from edgeir.dialects.core.shapes import TYPE_ALIASES, SymbolicType


def aliases_for(root: Operation) -> dict[Attribute, str]:
    """The name of each type that would print twice."""
    if TYPE_ALIASES not in root.attributes:
        return {}
    types = (type for op in root.walk() for type in _printed_types(op))
    counts = Counter(type for type in types if isinstance(type, SymbolicType) and type.HAS_ALIAS)
    aliases: dict[Attribute, str] = {}
    numbers = Counter[str]()
    for type in (type for type, uses in counts.items() if uses > 1):
        stem = type.name.rpartition(".")[2]
        aliases[type] = f"!{stem}{numbers[stem]}"
        numbers[stem] += 1
    return aliases


def _printed_types(op: Operation) -> Iterator[Attribute]:
    if isinstance(op, FuncOp):
        yield from (*op.function_type.inputs, *op.function_type.outputs)
    elif not op.has_trait(ConstantLike, value_if_unregistered=False):  # its data has the type
        yield from (*op.operand_types, *op.result_types)
