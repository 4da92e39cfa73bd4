"""Operators, under the names that a model file gives them."""

import re
from functools import cache

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation
from xdsl.traits import ConstantLike, IsTerminator

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import did_you_mean, op_name
from edgeir.dialects.core.ops import TensorOp

_OTHER_NAMES = {"composite": "stablehlo_composite", "basic_lstm": "lstm"}
_DIALECTS = ("tfl", "tf", "stablehlo", "circle")


def operator_of(op: Operation) -> str | None:
    """The operator's name in lower case; None if a file holds no operator, as for a constant."""
    return op.code.data.lower() if isinstance(op, tfl.BuiltinOp) else _operator_of_class(type(op))


@cache
def _operator_of_class(kind: type[Operation]) -> str | None:
    dialect, _, name = kind.name.partition(".")
    if not issubclass(kind, TensorOp) or dialect not in _DIALECTS or name.startswith("pseudo_"):
        return None
    if issubclass(kind, (tfl.NoValueOp, tfl.ControlNodeOp, tfl.ExternalConstOp)):
        return None
    if kind.has_trait(ConstantLike) or kind.has_trait(IsTerminator):
        return None
    return _OTHER_NAMES.get(name, name.lower())


def is_foreign(op: Operation) -> bool:
    """Whether the op must be lowered before a model file can hold it."""
    is_held = op.dialect_name() in (*_DIALECTS, "quantfork") or op.has_trait(ConstantLike)
    return isinstance(op, UnregisteredOp) or (isinstance(op, TensorOp) and not is_held)


def all_operators() -> set[str]:
    return set(_spellings().values())


def describe(op: Operation) -> str:
    code = op.code if isinstance(op, tfl.BuiltinOp) else op.properties.get("custom_code")
    return f"'{op_name(op)}'" if code is None else f"'{op_name(op)}' {code}"


def _letters(name: str) -> str:
    return re.sub(r"[_.-]", "", re.sub(r"^tfl?\.", "", name.lower()))


@cache
def _spellings() -> dict[str, str]:
    from ai_edge_litert.schema_py_generated import BuiltinOperator  # slow to load

    names = (name.lower() for name in vars(BuiltinOperator) if not name.startswith("_"))
    return {name: name for name in names} | _OTHER_NAMES


def operator_named(text: str) -> str:
    """The operator that `tfl.hard_swish`, `HARD_SWISH` or `HardSwish` stands for."""
    for spelling, operator in _spellings().items():
        if _letters(spelling) == _letters(text):
            return operator
    hint = did_you_mean(text.lower().removeprefix("tfl."), _spellings())
    raise ValueError(f"there is no operator '{text}'{hint}")
