"""`outline`: the ops of a formula as one composite or custom op."""

from collections.abc import Mapping, Sequence
from typing import Any, cast, overload

import numpy as np
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, OpResult, Region, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import BOOL, F32, I64, STRING
from edgeir.dialects.core.diagnostics import op_name
from edgeir.dialects.core.graph import post_order, producers
from edgeir.dialects.core.property_values import stored
from edgeir.dialects.core.shapes import is_tensor
from edgeir.passes.rewrite.decompositions import stage_decomposition
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.rewrite.matching import require


@overload
def outline(
    root: SSAValue,
    inputs: Sequence[SSAValue | None],
    name: str,
    /,
    *,
    custom: bool = False,
    **attributes: Any,
) -> SSAValue: ...
@overload
def outline(
    root: Operation,
    inputs: Sequence[SSAValue | None],
    name: str,
    /,
    *,
    custom: bool = False,
    **attributes: Any,
) -> Any: ...
def outline(
    root: Operation | SSAValue,
    inputs: Sequence[SSAValue | None],
    name: str,
    /,
    *,
    custom: bool = False,
    **attributes: Any,
) -> Any:
    """A composite that computes the root from the inputs, by copies of the ops between them.

    The root is an op or a value, of the program or newly built. An input that is None is left out.
    With `custom` it is a custom op, which has the attributes as a flexbuffer.
    """
    if isinstance(inputs, SSAValue | str) or not (isinstance(name, str) and name):
        raise TypeError("outline takes the root, then a list of inputs, and then a name")
    outputs = [root] if isinstance(root, SSAValue) else list(root.results)
    operands = [value for value in inputs if value is not None]
    for value in (*operands, *outputs):
        if not (isinstance(value, SSAValue) and is_tensor(value.type)):
            found = value.type if isinstance(value, SSAValue) else f"a {type(value).__name__}"
            raise TypeError(f"a composite takes and gives values of tensor types, not {found}")
    function = _function(f"{name}.impl", operands, outputs)
    entries = {key: _attribute(key, value) for key, value in attributes.items()}
    if custom:
        from edgeir.dialects.tfl.flatbuffer.composite_attributes import encode_attributes

        options, types = encode_attributes(entries), [value.type for value in outputs]
        results = tfl.custom(operands, custom_code=name, custom_option=options, result_type=types)
    else:
        results = tfl.composite(name, operands, function, entries)
    stage_decomposition(producers(results)[0], function)
    return results[0] if len(results) == 1 else results


def _function(name: str, inputs: Sequence[SSAValue], outputs: Sequence[SSAValue]) -> FuncOp:
    block = Block(arg_types=[value.type for value in inputs])
    copies: dict[SSAValue, SSAValue] = dict(zip(inputs[::-1], block.args[::-1], strict=True))

    def needed(values: Sequence[SSAValue]) -> list[Operation]:
        inner = [value for value in values if value not in copies]
        require(
            all(isinstance(value, OpResult) for value in inner),
            "the ops depend on an argument that is not among the inputs",
        )
        return producers(inner)

    ops = post_order(needed(outputs), lambda op: needed(op.operands))
    for op in ops:
        require(is_pure(op), f"'{op_name(op)}' may have effects, or reads a variable")
        require(not op.regions, f"'{op_name(op)}' has regions")
    given = dict(copies)
    for op in ops:
        block.add_op(op.clone(copies))
        copies |= given  # an input may be one of several results
    block.add_op(ReturnOp(*(copies[value] for value in outputs)))
    types = [value.type for value in inputs], [value.type for value in outputs]
    return FuncOp(name, types, Region(block), visibility="private")


def _attribute(key: str, value: Any) -> Attribute:
    """Floats are f32 and integers i64, as converters write them and delegates read them."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Attribute):
        return cast(Attribute, stored(value))
    if isinstance(value, list | tuple):
        return ArrayAttr(_attribute(key, item) for item in value)
    if isinstance(value, Mapping):
        return DictionaryAttr({name: _attribute(name, item) for name, item in value.items()})
    for kind, constr in ((bool, BOOL), (int, I64), (float, F32), (str, STRING)):
        if isinstance(value, kind):
            return constr.encode(value)
    raise TypeError(
        f"the attribute '{key}' must be made of numbers and strings, but is a "
        f"{type(value).__name__}; constant(value) gives the numbers of a value"
    )
