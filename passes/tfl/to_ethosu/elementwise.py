"""Offloading arithmetic, and functions of one byte as tables."""

from contextlib import suppress

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import ethosu, tfl
from edgeir.dialects.core import Array, Dims, dtype_of, element_of
from edgeir.dialects.core.shapes import broadcast
from edgeir.dialects.ethosu.base import storage_name
from edgeir.dialects.ethosu.compute import BrickOp
from edgeir.dialects.ethosu.rounding import multiplier_and_shift
from edgeir.passes import pattern, producer, rebuild, require
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.common.within_limits import within_limits
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.to_ethosu.operands import (
    clipping,
    feature_map,
    largest_step,
    quantization,
    require_no_overflow,
    require_one_quantization,
    viewed,
    written_as,
)

_OPERATORS = {
    tfl.AddOp: "ADD",
    tfl.SubOp: "SUB",
    tfl.MulOp: "MUL",
    tfl.MinimumOp: "MIN",
    tfl.MaximumOp: "MAX",
}


@pattern
@within_limits
def offload_binary(
    op: tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.MinimumOp | tfl.MaximumOp,
) -> SSAValue:
    """add(x, y), sub, mul, minimum, maximum  =>  binary_elementwise(x, y), the larger first"""
    shape = broadcast(feature_map(op.lhs), feature_map(op.rhs)) or ()
    left, right = (_four_axes(feature_map(value), shape) for value in (op.lhs, op.rhs))
    whole = _four_axes(shape, shape)
    require(whole in (left, right), "both of its inputs are broadcast")
    inputs, is_reversed = [(op.lhs, left), (op.rhs, right)], left != whole
    large, small = inputs[::-1] if is_reversed else inputs
    properties = quantization(ifm=large[0], ifm2=small[0], ofm=op.output)
    _require_one_sign(op.lhs, op.output)
    if isinstance(op, tfl.HasActivation):
        properties |= clipping(op)
    else:
        require_one_quantization(op.lhs, op.rhs, op.output)
    if isinstance(op, tfl.MulOp):
        first, second, last = (float(properties[f"{n}_scale"]) for n in ("ifm", "ifm2", "ofm"))
        _, shift = multiplier_and_shift(first * second / last)
        require_no_overflow(largest_step(op.lhs) * largest_step(op.rhs), shift)
    properties |= {"operator_type": _OPERATORS[type(op)], "reversed_operands": is_reversed}
    result = ethosu.binary_elementwise(
        viewed(*large), viewed(*small), result_type=element_of(op.output), **properties
    )
    return written_as(result, op.output)


@pattern
@within_limits
def offload_function(
    op: tfl.LogisticOp | tfl.TanhOp | tfl.LeakyReluOp | tfl.HardSwishOp,
) -> SSAValue:
    """f(x)  =>  identity(x, a table of f)"""
    return _looked_up(op, _tabulated(op)[1])


@pattern
@within_limits
def offload_clip(op: tfl.ReluOp | tfl.Relu6Op | tfl.ReluN1To1Op | tfl.Relu0To1Op) -> SSAValue:
    """relu(compute(x))  =>  compute(x) with a clip; any other relu becomes a table"""
    inputs, table = _tabulated(op)
    with suppress(Declined):
        source = producer(op.input, BrickOp, single_use=True)  # type: ignore[type-abstract]
        require(
            np.array_equal(table, inputs.clip(table[0], table[-1])),
            "the op rescales as well as clips",
        )
        require(
            source.option("activation") in ("NONE", "CLIP"),
            "its producer has an activation other than a clip",
        )
        if source.option("activation") == "CLIP":
            table = table[
                (inputs >= source.option("clip_min")) & (inputs <= source.option("clip_max"))
            ]
        low, high = table[[0, -1]].tolist()
        return rebuild(
            source, activation="CLIP", clip_min=low, clip_max=high, result_type=op.output.type
        )
    return _looked_up(op, table)


PATTERNS = (offload_binary, offload_function, offload_clip)


def _four_axes(dims: Dims, result: Dims) -> Dims:
    """An operand's shape as a feature map. A dynamic batch stays in front."""
    dims = (1,) * (len(result) - len(dims)) + dims
    ones = (1,) * (4 - len(dims))
    require(None not in dims or result[0] is None is dims[0], "it broadcasts a dynamic size")
    return (dims[0], *ones, *dims[1:]) if None in result else ones + dims


def _require_one_sign(input: SSAValue, result: SSAValue) -> None:
    require(storage_name(input) == storage_name(result), "its input and result differ in sign")


def _tabulated(op: tfl.UnaryOp) -> tuple[Array, Array]:
    """Every input in rising order, and what the op's own kernel makes of it."""
    quantization(ifm=op.input, ofm=op.output)
    _require_one_sign(op.input, op.output)
    inputs = np.sort(np.arange(256, dtype=np.uint8).view(dtype_of(element_of(op.input))))
    return inputs, folded(op, inputs)[0]


def _looked_up(op: tfl.UnaryOp, table: Array) -> SSAValue:
    # The table does all the rescaling.
    properties = quantization(ifm=op.input, ofm=op.input)
    return ethosu.identity(
        viewed(op.input), table, activation="LUT", result_type=op.output.type, **properties
    )
