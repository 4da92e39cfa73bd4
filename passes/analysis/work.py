"""The multiply-adds of convolutions, matrix products, recurrent layers and attention.

Rules go by the op's name, so that no dialect is loaded for a program that does not use it.
"""

from collections.abc import Callable
from math import prod
from typing import Any

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.layouts import convert_shape
from edgeir.dialects.tfl.ops.opaque import OpaqueOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.passes.analysis.sizes import sizes_of


def multiply_adds(op: Operation) -> int | None:
    """The multiply-adds of one run of the op itself; None if what it does is unknown."""
    if isinstance(op, (OpaqueOp, UnregisteredOp)) or op.name == "tosa.custom":
        return None
    if isinstance(op, RecurrentOp):
        return _recurrence(op)
    return RULES[op.name](op) if op.name in RULES else 0


def _elements(value: SSAValue) -> int:
    return prod(sizes_of(value))


def _positions(value: SSAValue) -> int:
    """The pixels or rows of a tensor whose last axis is its channels."""
    return prod(sizes_of(value)[:-1])


def _size(value: SSAValue, axis: int) -> int:
    sizes = sizes_of(value)
    return sizes[axis] if -len(sizes) <= axis < len(sizes) else 1


def _filter_at_each_result(op: Operation) -> int:
    return _positions(op.results[0]) * _elements(op.operands[1])


def _matrix_product(op: Operation) -> int:
    return _elements(op.results[0]) * _size(op.operands[0], -1)


def _batch_matmul(op: Any) -> int:
    return _elements(op.results[0]) * _size(op.x, -2 if op.option("adj_x") else -1)


def _recurrence(op: RecurrentOp) -> int:
    """Each matrix of weights meets each step of each sequence once."""
    names = (name for name, _ in op.get_irdl_definition().operands if "weights" in name)
    shapes = (sizes_of(getattr(op, name)) for name in names)
    return _positions(op.operands[0]) * sum(prod(shape) for shape in shapes if len(shape) == 2)


def _weights_per_channel(op: Any, channel: str) -> int:
    """The number of a relax kernel's elements that belong to one index of its axis `channel`."""
    if not (sizes := sizes_of(op.weight)):
        return 1
    order = ("OI" if channel == "O" else "IO") + op.SPATIAL_AXES
    return prod(size or 0 for size in convert_shape(sizes, op.option("kernel_layout"), order)[1:])


def _attention(op: Operation) -> int:
    query, key, value = op.operands[:3]
    return _positions(query) * _size(key, 1) * (_size(key, -1) + _size(value, -1))


def _npu_convolution(op: Any) -> int:
    _, height, width, _ = op.output_shape()
    return prod((height, width, _elements(op.weight)))


_KINDS: dict[tuple[str, ...], Callable[[Any], int]] = {
    (
        "tfl.conv_2d",
        "tfl.conv_3d",
        "tfl.depthwise_conv_2d",
        "tfl.fully_connected",
        "loco.conv_2d",
        "loco.depthwise_conv_2d",
        "tosa.conv2d",
        "tosa.conv3d",
        "tosa.depthwise_conv2d",
    ): _filter_at_each_result,
    ("tfl.transpose_conv", "tfl.conv_3d_transpose"): (
        lambda op: _positions(op.input) * _elements(op.filter)
    ),
    ("loco.transposed_conv_2d",): lambda op: _positions(op.ifm) * _elements(op.ker),
    ("tosa.transpose_conv2d",): lambda op: _positions(op.input) * _elements(op.weight),
    ("tfl.batch_matmul",): _batch_matmul,
    ("loco.matmul", "relax.matmul", "tosa.matmul"): _matrix_product,
    ("relax.nn.conv1d", "relax.nn.conv2d"): (
        lambda op: _elements(op.result) * _weights_per_channel(op, "O")
    ),
    ("relax.nn.conv1d_transpose", "relax.nn.conv2d_transpose"): (
        lambda op: _elements(op.data) * _weights_per_channel(op, "I")
    ),
    ("relax.nn.attention", "relax.nn.attention_bias", "relax.nn.attention_var_len"): _attention,
    ("ethosu.conv2d", "ethosu.depthwise_conv2d"): _npu_convolution,
}
RULES = {name: rule for names, rule in _KINDS.items() for name in names}
