"""What the parser and the printer of the compact form agree on.

    %y = tfl.conv_2d %x, %w, %b {padding = "SAME", stride_h = 2} -> tensor<1x4x8x2xf32>

The form is the same for all ops, and an op's definition supplies what it leaves out.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    f32,
    f64,
    i1,
    i64,
)
from xdsl.ir import Attribute, Operation
from xdsl.irdl import AttrConstraint, IRDLOperation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import Property
from edgeir.dialects.core.diagnostics import is_plugin
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.text.floats import format_shortest

_MISFITS = (TypeError, ValueError, OverflowError, VerifyException)


@cache
def has_own_syntax(op_type: type[Operation]) -> bool:
    parses = op_type.parse.__func__ is not Operation.parse.__func__  # type: ignore[attr-defined]
    return parses or op_type.print is not Operation.print


@cache
def has_compact_form(op_type: type[Operation]) -> bool:
    """An op with a syntax of its own has both only where the two cannot be confused.

    That holds for our tensor ops without regions or a `value`: their own syntax has a `:` where the
    compact form has none.
    """
    if not issubclass(op_type, IRDLOperation):
        return False
    definition = op_type.get_irdl_definition()
    if not has_own_syntax(op_type):
        return not definition.successors
    is_ours = definition.assembly_format is None and not is_plugin(op_type.parse)
    is_constant = not definition.operands and "value" in definition.properties
    return is_ours and issubclass(op_type, TensorOp) and not (definition.regions or is_constant)


def with_type(literal: Attribute, constr: AttrConstraint[Any]) -> Attribute:
    """The property that `2`, `0.5` or `[1, 2]` stands for. Anything else stays as it is."""
    if isinstance(constr, Property) and not constr.accepts(literal):
        with suppress(*_MISFITS):
            value = _value_of(literal)
            attr: Attribute = constr.encode(value)
            if not _changes_kind(value, constr.decode(attr)):
                return attr
    return literal


def without_type(attr: Attribute, constr: AttrConstraint[Any]) -> Attribute:
    """The shortest literal of which `with_type` makes this very property, or else the property."""
    if isinstance(constr, Property) and constr.accepts(attr):
        for spell in (_as_f32, float):
            with suppress(*_MISFITS):
                literal = _literal_of(constr.decode(attr), spell)
                if with_type(literal, constr) == attr:
                    return literal
    return attr


def _changes_kind(written: Any, stored: Any) -> bool:
    """Python would make a boolean of anything, and a float of a string."""
    if isinstance(stored, tuple) and isinstance(written, tuple):
        return any(map(_changes_kind, written, stored))
    if isinstance(stored, bool) or isinstance(written, bool):
        return type(stored) is not type(written)
    return isinstance(written, str) and isinstance(stored, float | tuple)


def _value_of(literal: Attribute) -> Any:
    if isinstance(literal, ArrayAttr):
        return tuple(map(_value_of, literal))
    if isinstance(literal, StringAttr):
        return literal.data
    if isinstance(literal, IntegerAttr) and literal.type == i1:
        return bool(literal.value.data)
    if isinstance(literal, IntegerAttr | FloatAttr) and literal.type in (i64, f64):
        return literal.value.data
    raise TypeError


def _literal_of(value: Any, spell: Callable[[float], float]) -> Attribute:
    if isinstance(value, tuple):
        return ArrayAttr(_literal_of(item, spell) for item in value)
    if isinstance(value, str):
        return StringAttr(value)
    if isinstance(value, int):
        return IntegerAttr(value, i1 if isinstance(value, bool) else i64)
    if isinstance(value, float) and math.isfinite(value):
        return FloatAttr(spell(value), f64)
    raise TypeError


def _as_f32(value: float) -> float:
    """0.1 for 0.10000000149, which is the same `f32`."""
    return float(format_shortest([f32.round(value)], f32)[0])
