"""`rebuild`: a new op like an old one."""

from collections.abc import Sequence
from typing import Any, Protocol, overload

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core.builder import Operand, ResultType, build, builder_of, data_array, is_list
from edgeir.dialects.core.constraints import ANY_INDICES, constraint_of
from edgeir.dialects.core.diagnostics import offer
from edgeir.dialects.core.elements import QuantizedType, dtype_of
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.staging import stage
from edgeir.passes.rewrite.runnable import keep_version


class _WithOutputs(Protocol):
    @property
    def outputs(self) -> Sequence[SSAValue]: ...


@overload
def rebuild(op: _WithOutputs, **changes: Any) -> Any: ...
@overload
def rebuild(
    op: TensorOp,
    *,
    operands: Sequence[Operand | None] | None = None,
    result_type: ResultType = None,
    **options: Any,
) -> SSAValue: ...
def rebuild(
    op: Any,
    *,
    operands: Sequence[Operand | None] | None = None,
    result_type: ResultType = None,
    **options: Any,
) -> Any:
    """Build an op like this one but for the operands and properties that are given by name.

    `operands` replaces them all. Arrays become constants. Several results come as a tuple.
    """
    if isinstance(op, SSAValue):
        raise TypeError("rebuild takes an op, not a value; producer(value, OpClass) gives its op")
    definition = op.get_irdl_definition()
    named = {name: options.pop(name) for name, _ in definition.operands if name in options}
    for name in options.keys() - definition.properties.keys():
        names = [*dict(definition.operands), *definition.properties]
        raise TypeError(f"'{op.name}' has no property '{name}'{offer(name, names)}")
    values: Sequence[Any] = op.operands if operands is None else operands
    if named or not all(isinstance(value, SSAValue) for value in values):
        arguments = _by_name(op, list(values)) | named
        for name, operand in definition.operands:
            if not is_list(operand) and constraint_of(operand) not in ANY_INDICES:
                arguments[name] = _typed_like_old(op, name, arguments[name])
        values = builder_of(type(op)).operands(arguments)
    kept = {name: attr for name, attr in op.properties.items() if name not in op.DERIVED}
    new = build(type(op), values, kept | options, result_type)
    keep_version(new, op)
    return new.results[0] if len(new.results) == 1 else tuple(new.results)


def _by_name(op: TensorOp, values: list[Any]) -> dict[str, Any]:
    """The arguments of the op's builder. An operand that is a list takes what the rest leave."""
    operands, arguments = op.get_irdl_definition().operands, dict[str, Any]()
    spare = len(values) - len(operands) + 1
    for name, operand in operands:
        if is_list(operand):
            arguments[name], values = values[:spare], values[spare:]
        else:
            arguments[name] = values.pop(0) if values else None
    if values:
        raise TypeError(f"'{op.name}' has at most {len(operands)} operands")
    return arguments


def _typed_like_old(op: TensorOp, name: str, given: Any) -> Any:
    """An array in the place of a quantised operand holds stored numbers, on the same scale."""
    old = present(getattr(op, name))
    if old is None or not isinstance(given, np.ndarray | np.generic | list | int | float):
        return given
    if not isinstance(element := element_of(old), QuantizedType):
        return given
    array = data_array(given, element.storage_type)
    if array.dtype != dtype_of(element):
        raise TypeError(
            f"'{name}' is quantised, so an array for it must hold {dtype_of(element)}, not "
            f"{array.dtype}; for real numbers, give tfl.const(*quantize(array))"
        )
    return stage(op.make_constant(array, element)).results[0]
