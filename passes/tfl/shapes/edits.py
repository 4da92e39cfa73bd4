"""Changes to the sizes that an op is given. Constants are shared, so an edit makes new ones."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import Attribute, Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import I32, Array, Dims, dtype_of, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import VARIABLE_MARK, is_variable
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.shapes import Dim, check_size, tensor_type
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.constants import constant_op
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.dialects.tfl.ops.slicing import AxisSlice, SlicingOp
from edgeir.passes.rewrite.rewriter import building_before
from edgeir.passes.tfl import build
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.views import has_one_scale

Stretching = tfl.FillOp | tfl.BroadcastToOp | tfl.TileOp


@dataclass(frozen=True)
class Measured:
    """A size that only the running model knows: that of an axis, scaled, plus an offset."""

    tensor: SSAValue
    axis: int
    factor: Fraction = Fraction(1)
    offset: int = 0


Size = int | Measured
Entry = Size | None
"""An entry of a vector of sizes. None stands for what the vector computes now."""


def scaled(size: Size, factor: int | Fraction, offset: int = 0) -> Size:
    if isinstance(size, int):
        return int(size * factor) + offset
    return replace(size, factor=size.factor * factor, offset=int(size.offset * factor) + offset)


def as_dim(entry: Entry) -> Dim:
    return entry if isinstance(entry, int) else None


@dataclass(frozen=True)
class Edit:
    """What an op needs in order to work at a new size. Operands go by index."""

    vectors: Mapping[int, Sequence[Entry]] = field(default_factory=dict)
    arrays: Mapping[int, Array] = field(default_factory=dict)
    """New data for constants and variable tensors."""
    properties: Mapping[str, Attribute] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.vectors or self.arrays or self.properties)

    def apply(self, op: Operation, made: dict[tuple[int, Block | None], SSAValue]) -> None:
        """Edits that have an array in common share its constant, which `made` holds."""
        with building_for(op):
            for index, entries in self.vectors.items():
                op.operands[index] = size_vector(op, entries, op.operands[index])
            for index, array in self.arrays.items():
                if (key := (id(array), op.parent)) not in made:
                    made[key] = constant_like(op.operands[index], array)
                op.operands[index] = made[key]
        op.properties.update(self.properties)


def _vector_edit(op: Operation, solver: ShapeSolver, index: int, new: Mapping[int, Entry]) -> Edit:
    """Give some entries of an operand other values."""
    vector = solver[op.operands[index]]
    old = list(vector.numbers or (None,) * ((vector.shape or (0,))[0] or 0))
    entries = [new.get(place, entry) for place, entry in enumerate(old)]
    return Edit() if entries == old else Edit({index: entries})


def sizes_index(op: Operation) -> int:
    """The operand by which an op is told the sizes of its result."""
    return 0 if isinstance(op, tfl.FillOp | TransposedConvolutionOp) else 1


def result_edit(op: Operation, solver: ShapeSolver, sizes: Mapping[int, Entry]) -> Edit:
    return _vector_edit(op, solver, sizes_index(op), sizes)


def is_stretched(op: Stretching, solver: ShapeSolver, axis: int) -> bool:
    """Whether an axis of the result is made of one element of the input."""
    source = solver[op.input].shape or ()
    own = axis - len(solver[op.output].shape or ()) + len(source)
    return own < 0 or source[own] == 1


def requested_shape(op: tfl.ReshapeOp, solver: ShapeSolver) -> Dims:
    """The shape that a reshape asks for, with its -1. A computed one may be known in part."""
    stated = solver.view(op).requested_shape or ()
    return (solver[op.shape].numbers if None in stated and op.shape is not None else None) or stated


def reshape_edit(op: tfl.ReshapeOp, stated: Dims, wanted: Sequence[Entry]) -> Edit:
    """Make a reshape ask for other sizes. Its -1 stays, unless a dynamic size has need of it."""
    entries = [old if new is None else new for old, new in zip(stated, wanted, strict=True)]
    kept = [-1 if old == -1 else new for old, new in zip(stated, entries, strict=True)]
    if kept == list(stated):
        return Edit()
    dynamic = [axis for axis, entry in enumerate(entries) if as_dim(entry) in (None, -1)]
    if len(dynamic) == 1 and 0 not in entries:
        entries[dynamic[0]] = -1
    elif kept.count(-1) <= 1:
        entries = kept
    sizes = static_shape(tuple(map(as_dim, entries)))
    properties = {} if sizes is None else {"new_shape": I64_ARRAY.encode(sizes)}
    if op.shape is not None and element_of(op.shape) == i32 and shape_of(op.shape) != ():
        return Edit({1: entries}, properties={} if op.new_shape is None else properties)
    if sizes is None:
        raise op_error(op, "has its shape as a property, which can leave only one size open")
    return Edit(properties=properties)


def slice_edit(
    op: SlicingOp, solver: ShapeSolver, changes: Iterable[tuple[AxisSlice, int, Size]]
) -> Edit:
    """Make each cut go from a start, which may be negative, to the end of an axis of a new size."""
    begins: dict[int, Entry] = {}
    ends: dict[int, Entry] = {}
    properties = {}
    for cut, start, size in changes:
        if cut.entry is None:
            continue
        if isinstance(op, tfl.SliceOp):
            begins[cut.entry] = start if start >= 0 else scaled(size, 1, start)
            length = size - start if isinstance(size, int) and cut.stop is not None else -1
            ends[cut.entry] = -start if start < 0 else length
            continue
        if cut.start is not None:
            begins[cut.entry] = start
        if cut.stop is not None:
            ends[cut.entry] = size
    if open_ends := sum(1 << place for place, end in ends.items() if isinstance(end, Measured)):
        properties["end_mask"] = I32.encode(op.option("end_mask") | open_ends)
        ends = {place: end for place, end in ends.items() if isinstance(end, int)}
    first, second = _vector_edit(op, solver, 1, begins), _vector_edit(op, solver, 2, ends)
    return Edit({**first.vectors, **second.vectors}, properties=properties)


def squeeze_edit(op: tfl.SqueezeOp, old: ShapeSolver, new_sizes: Iterable[Dim]) -> Edit:
    """State `squeeze_dims`, without which the result's rank would change with the sizes."""
    if op.option("squeeze_dims"):
        return Edit()
    if axes := old.view(op).squeezed_axes:
        return Edit(properties={"squeeze_dims": I64_ARRAY.encode(axes)})
    if {1, None} & set(new_sizes):
        raise op_error(op, "removes every axis of size 1, and could now remove another")
    return Edit()


def state_edit(op: RecurrentOp, old_batch: int, batch: Dim) -> Edit:
    """Give a recurrent op state for another number of samples. It starts from zero."""
    arrays = {}
    for index in (index for index in op.STATE if is_variable(op.operands[index])):
        if batch is None:
            raise op_error(op, "keeps state for each sample, so its batch cannot be dynamic")
        state = op.operands[index]
        first, *others = static_shape(shape_of(state)) or (0,)
        if not (state.has_one_use() and first and old_batch) or first * batch % old_batch:
            raise op_error(op, f"has state in operand #{index} that cannot be resized")
        shape = (first * batch // old_batch, *others)
        check_resized(op, index, shape)
        arrays[index] = np.broadcast_to(np.zeros((), dtype_of(element_of(state))), shape)
    return Edit(arrays=arrays)


def check_resized(op: Operation, index: int, shape: Dims) -> None:
    """Refuse new data for an operand if it is too large, before its memory is asked for."""
    try:
        check_size([shape], [static_shape(shape_of(op.operands[index]))])
    except ValueError as fault:
        raise op_error(op, f"cannot have operand #{index} resized: {fault}") from None


def building_for(op: Operation) -> AbstractContextManager[None]:
    """Let builders put their ops just before this one, or before the control node that holds it."""
    parent = op.parent_op()
    return building_before(parent if isinstance(parent, tfl.ControlNodeOp) else op)


def unchecked(kind: type[Operation], *operands: SSAValue) -> SSAValue:
    """Build an op that moves elements, without its rule: the types around it are out of date."""
    type = tensor_type(element_of(operands[0]), None)
    return stage(kind.create(operands=operands, result_types=[type])).results[0]


def constant_like(old: SSAValue, array: Array) -> SSAValue:
    """A constant or a variable tensor with other data, under the same name if the old one goes."""
    element, owner = element_of(old), old.owner
    assert isinstance(owner, Operation)
    axis, sizes = getattr(element, "axis", None), shape_of(old) or ()
    if not has_one_scale(element) and (axis is None or array.shape[axis] != sizes[axis]):
        raise op_error(owner, "has scales along an axis, so it cannot be resized")
    new = stage(constant_op(array, element))
    if VARIABLE_MARK in owner.attributes:
        new.attributes.update(owner.attributes)
    if old.has_one_use() and len(owner.results) == 1:
        new.location = owner.location
    return new.output


def size_vector(user: Operation, entries: Sequence[Entry], old: SSAValue | None = None) -> SSAValue:
    """A vector with these entries, of the same type as the one that it replaces."""
    element = i32 if old is None else element_of(old)
    if any(isinstance(entry, int) and entry > build.END for entry in entries):
        raise op_error(user, "would have a size that does not fit in 32 bits")

    def built(index: int, entry: Entry) -> build.Size:
        if entry is None:
            assert old is not None
            return tfl.slice(old, [index], [1])
        if isinstance(entry, int):
            return entry
        type = tensor_type(element, (None,))
        sizes = stage(tfl.ShapeOp.create(operands=[entry.tensor], result_types=[type])).output
        size = build.times(tfl.slice(sizes, [entry.axis], [1]), entry.factor.numerator)
        return build.plus(build.quotient(size, entry.factor.denominator), entry.offset)

    return build.vector([built(*each) for each in enumerate(entries)], element)
