"""What TOSA 1.0 allows of an op, which is less than MLIR's verifier and ours do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import element_of, is_constant, shape_of
from edgeir.dialects.core.constraints import ConstantOperand, constraint_of
from edgeir.dialects.core.interfaces import Conformance

INTEGERS = "i8", "i16", "i32"
FLOATS = "f32", "f16", "bf16"
FLOAT8S = "f8E4M3FN", "f8E5M2"
MOVABLE = *FLOATS, *INTEGERS, "i1", *FLOAT8S
"""The types that data layout ops take."""
STORABLE = *MOVABLE, "i4", "i48"


def for_each(row: str, *types: str) -> list[str]:
    """The row, with each of the types in the place of T."""
    return [row.replace("T", type) for type in types]


@dataclass(frozen=True, init=False)
class Types(Conformance):
    """The element types that some profile or extension has for the op.

    A row such as "i8 i8 -> i32" lists the operands, but for zero points and the like, and then the
    results. A row of one word is for all of them.
    """

    rows: tuple[str, ...]

    def __init__(self, *rows: str) -> None:
        object.__setattr__(self, "rows", rows)

    def combinations(self, kind: type[IRDLOperation]) -> Sequence[Mapping[str, Attribute]]:
        return _combinations(self.rows, kind)

    def why_not(self, op: Any) -> str | None:
        combinations = self.combinations(type(op))
        own = {name: element_of(_first(getattr(op, name))) for name in combinations[0]}
        if own not in combinations:
            given = ", ".join(f"{name}: {element}" for name, element in own.items())
            return f"has types that TOSA 1.0 lacks ({given}); it has {', '.join(self.rows)}"
        for name, definition in op.get_irdl_definition().operands:
            is_parameter = isinstance(constraint_of(definition), ConstantOperand)
            if is_parameter and not (is_constant(value := getattr(op, name)) and shape_of(value)):
                return f"needs a constant '{name}' of rank 1 in TOSA 1.0"
        try:
            op.verify_conformance()
        except VerifyException as fault:
            return f"{fault} in TOSA 1.0"
        return None


@cache
def _combinations(rows: Sequence[str], kind: type[IRDLOperation]) -> list[dict[str, Attribute]]:
    definition = kind.get_irdl_definition()
    operands = ((name, constraint_of(each)) for name, each in definition.operands)
    names = [name for name, constraint in operands if not isinstance(constraint, ConstantOperand)]
    names += [name for name, _ in definition.results]
    words = (row.replace("->", "").split() if "->" in row else [row] * len(names) for row in rows)
    return [dict(zip(names, map(_element, row), strict=True)) for row in words]


def _element(word: str) -> Attribute:
    return builtin.IntegerType(int(word[1:])) if word[0] == "i" else getattr(builtin, word)


def _first(values: SSAValue | Sequence[SSAValue]) -> SSAValue:
    return values if isinstance(values, SSAValue) else values[0]
