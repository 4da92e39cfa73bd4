"""Shape computations whose outcome is known although some sizes are dynamic."""

import math

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, dtype_of, element_of, shape_of
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.tfl import activation_of
from edgeir.dialects.tfl.ops.joining import JoiningOp
from edgeir.passes import PatternPass, dims, known, pattern, producer, require
from edgeir.passes.tfl.views import Slice, extent

_Entry = int | tuple[SSAValue, int] | None
"""A number, the size of a dynamic axis of a tensor, or anything."""
_MAX_DEPTH = 8
"""The longest chain of ops that is traced to find a shape."""


def _entries(value: SSAValue, depth: int = _MAX_DEPTH) -> list[_Entry] | None:
    """What a scalar or a vector of sizes holds; None if not even its length is known."""
    op, shape = value.owner, shape_of(value)
    if not depth or len(shape or ()) > 1:
        return None
    if (numbers := constant_ints(value)) is not None:
        return list(numbers)
    if isinstance(op, tfl.ShapeOp) and (sizes := shape_of(op.input)) is not None:
        return [(op.input, axis) if size is None else size for axis, size in enumerate(sizes)]
    if isinstance(op, Slice) and len(box := op.box or ()) == 1 and (taken := box[0]):
        whole = _entries(op.input, depth - 1)
        return whole and whole[taken.start : taken.stop]
    if isinstance(op, JoiningOp) and shape is not None:
        parts = [_entries(part, depth - 1) for part in op.values]
        if isinstance(op, tfl.PackOp):
            return [part[0] if part else None for part in parts]
        if None not in parts and activation_of(op) == "NONE":
            return [entry for part in parts for entry in part or ()]
    return None


@pattern
def size_is_static(op: Slice) -> Array:
    """shape(x)[i]  =>  constant, where those axes of x are static"""
    producer(op.input, tfl.ShapeOp)
    entries = known(_entries(op.output), "the bounds or the rank are unknown")
    require(all(isinstance(entry, int) for entry in entries), "a size is dynamic")
    shape = dims(op.output)
    require(None not in shape, "the length of the result is dynamic")
    return np.array(entries, dtype_of(element_of(op.output))).reshape(shape)  # type: ignore[arg-type]


@pattern
def reshape_infers_size(op: tfl.ReshapeOp) -> SSAValue:
    """reshape(x, [n, 4, 5]) with n computed  =>  reshape(x, [-1, 4, 5])"""
    operand = known(op.shape, "it has no shape operand")
    require(constant_ints(operand) is None, "the shape is already constant")
    require(
        element_of(operand) == i32 and len(shape_of(operand) or ()) == 1,
        "the shape operand is not a vector of i32, so LiteRT does not read it",
    )
    entries = known(_entries(operand), "the computation of the shape is not understood")
    numbers = [entry for entry in entries if isinstance(entry, int)]
    require(len(entries) - len(numbers) == 1, "the shape does not have exactly one computed size")
    require(0 not in numbers, "a size is 0, so the other cannot be inferred")
    if -1 in numbers:
        entries[entries.index(-1)] = _open_size(op.input, entries, -math.prod(numbers))
    sizes = [entry if isinstance(entry, int) else -1 for entry in entries]
    return tfl.reshape(op.input, sizes, result_type=op.output.type)


def _open_size(source: SSAValue, entries: list[_Entry], stated: int) -> int:
    """What -1 stands for, if the computed size is the source's only dynamic one."""
    shape = dims(source)
    count, dynamic = extent(shape)
    is_own = dynamic == 1 and (source, shape.index(None)) in entries
    require(
        is_own and count > 0 and count % stated == 0,
        "the shape has a -1, and its computed size does not follow from the input",
    )
    return count // stated


class FoldShapes(PatternPass):
    """Drops computations of sizes that are static, or that a reshape can infer."""

    name = "tfl-fold-shapes"
    patterns = (size_is_static, reshape_infers_size)
