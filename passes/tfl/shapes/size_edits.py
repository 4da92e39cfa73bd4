"""Changes to the sizes that an op is given. Constants are shared, so an edit makes new ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import Attribute, Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Dims, Shape, dtype_of, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import VARIABLE_MARK, is_variable
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.diagnostics import DiagnosticError, op_error
from edgeir.dialects.core.evaluation import Unsupported, evaluate_op
from edgeir.dialects.core.graph import ops_behind
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import Dim, check_size, tensor_type
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.constants import constant_op
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.rewrite.rewriter import building_before
from edgeir.passes.tfl import build
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.input_options import MAX_SIZE
from edgeir.passes.tfl.views import has_one_scale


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
class Replacement:
    """Another op, for one that has a size in its properties. It takes the same input."""

    build: Callable[[SSAValue], SSAValue]
    shape: Shape

    def apply(self, op: Operation) -> None:
        with building_for(op):
            new = self.build(op.operands[0])
        assert isinstance(new.owner, Operation)
        new.owner.location = op.location
        op.results[0].replace_all_uses_with(new)


@dataclass(frozen=True)
class Edit:
    """What an op needs in order to work at a new size. Operands go by index."""

    vectors: Mapping[int, Sequence[Entry]] = field(default_factory=dict)
    arrays: Mapping[int, Array] = field(default_factory=dict)
    """New data for constants and variable tensors."""
    properties: Mapping[str, Attribute] = field(default_factory=dict)
    replacement: Replacement | None = None

    def __bool__(self) -> bool:
        return bool(self.vectors or self.arrays or self.properties or self.replacement)

    def apply(self, op: Operation, made: dict[tuple[int, Block | None], SSAValue]) -> None:
        """Edits that have an array in common share its constant, which `made` holds."""
        if self.replacement is not None:
            self.replacement.apply(op)
            return
        operands = list(op.operands)
        with building_for(op):
            for index, entries in self.vectors.items():
                operands[index] = size_vector(op, entries, operands[index])
            for index, array in self.arrays.items():
                if (key := (id(array), op.parent)) not in made:
                    made[key] = constant_like(operands[index], array)
                operands[index] = made[key]
        op.operands = operands
        op.properties.update(self.properties)


def requested_shape(op: tfl.ReshapeOp, solver: ShapeSolver) -> Dims:
    """The shape that a reshape asks for, with its -1. A computed one may be known in part."""
    stated = solver.view(op).requested_shape or ()
    return (solver[op.shape].numbers if None in stated and op.shape is not None else None) or stated


def reshape_edit(op: tfl.ReshapeOp, entries: Sequence[Entry]) -> Edit:
    """Make a reshape ask for these sizes. It infers a lone dynamic one by itself."""
    sizes = [as_dim(entry) for entry in entries]
    if sizes.count(None) == 1 and all(size is None or size > 0 for size in sizes):
        entries = [-1 if size is None else size for size in sizes]
    stated = static_shape(tuple(map(as_dim, entries)))
    properties = {}
    if op.new_shape is not None and stated is not None:
        properties["new_shape"] = I64_ARRAY.encode(stated)
    if op.shape is not None and element_of(op.shape) == i32 and shape_of(op.shape) != ():
        return Edit({1: entries}, properties=properties)
    if stated is None:
        raise op_error(op, "has its shape as a property, which can leave only one size open")
    return Edit(properties={"new_shape": I64_ARRAY.encode(stated)})


def squeeze_edit(op: tfl.SqueezeOp, old: ShapeSolver, new_sizes: Iterable[Dim]) -> Edit:
    """State `squeeze_dims`, without which the result's rank would change with the sizes."""
    if op.option("squeeze_dims"):
        return Edit()
    if axes := old.view(op).squeezed_axes:
        return Edit(properties={"squeeze_dims": I64_ARRAY.encode(axes)})
    if {1, None} & set(new_sizes):
        raise op_error(op, "removes every axis of size 1, and could now remove another")
    return Edit()


def check_resized(op: Operation, index: int, shape: Dims) -> None:
    """Refuse new data for an operand if it is too large, before its memory is asked for."""
    try:
        check_size([shape], [static_shape(shape_of(op.operands[index]))])
    except ValueError as fault:
        raise op_error(op, f"cannot have operand #{index} resized: {fault}") from None


def state_edit(op: RecurrentOp, factor: Fraction | None) -> Edit:
    """Give a recurrent op state for `factor` times as many samples. It starts from zero."""
    arrays = {}
    for index in op.STATE:
        state = op.operands[index]
        if not is_variable(state):
            continue
        if factor is None:
            raise op_error(op, "keeps state for each sample, so its batch cannot be dynamic")
        first, *others = static_shape(shape_of(state)) or (0,)
        if not state.has_one_use() or (first * factor).denominator != 1 or not first:
            raise op_error(op, f"has state in operand #{index} that cannot be resized")
        shape = (int(first * factor), *others)
        check_resized(op, index, shape)
        arrays[index] = np.broadcast_to(np.zeros((), dtype_of(element_of(state))), shape)
    return Edit(arrays=arrays)


def building_for(op: Operation) -> AbstractContextManager[None]:
    """Let builders put their ops just before this one, or before the control node that holds it."""
    parent = op.parent_op()
    return building_before(parent if isinstance(parent, tfl.ControlNodeOp) else op)


def unchecked(
    kind: type[Operation], element: Attribute, shape: Shape, *operands: SSAValue
) -> SSAValue:
    """Build an op without its rule, since the types around it are not up to date yet."""
    op = kind.create(operands=operands, result_types=[tensor_type(element, shape)])
    return stage(op).results[0]


def computed_array(value: SSAValue) -> Array | None:
    """The elements of a value that follows from constants alone."""
    arrays: dict[SSAValue, Array] = {}
    roots = [value.owner] if isinstance(value.owner, Operation) else []
    with suppress(Unsupported, DiagnosticError):
        for op in ops_behind(roots, is_pure):
            if all(operand in arrays for operand in op.operands):
                results = evaluate_op(op, [arrays[v] for v in op.operands])
                arrays.update(zip(op.results, results, strict=True))
    return arrays.get(value)


def constant_like(old: SSAValue, array: Array) -> SSAValue:
    """A constant or a variable tensor with other data, under the same name if the old one goes."""
    element, owner = element_of(old), old.owner
    if not has_one_scale(element):
        axis = element.axis if isinstance(element, AffineQuantizedType) else None
        if axis is None or array.shape[axis] != (shape_of(old) or ())[axis]:
            user = owner if isinstance(owner, Operation) else next(iter(old.uses)).operation
            raise op_error(user, "has scales along an axis, so it cannot be resized")
    new = stage(constant_op(array, element))
    if isinstance(owner, Operation):
        if VARIABLE_MARK in owner.attributes:
            new.attributes.update(owner.attributes)
        if old.has_one_use() and len(owner.results) == 1:
            new.location = owner.location
    return new.output


def size_vector(user: Operation, entries: Sequence[Entry], old: SSAValue | None = None) -> SSAValue:
    """A vector with these entries, of the same type as the one that it replaces."""
    element = i32 if old is None else element_of(old)
    if any(isinstance(entry, int) and entry > MAX_SIZE for entry in entries):
        raise op_error(user, "would have a size that does not fit in 32 bits")

    def entry_of(vector: SSAValue, index: int) -> SSAValue:
        return unchecked(tfl.SliceOp, element, (1,), vector, tfl.const([index]), tfl.const([1]))

    def built(index: int, entry: Entry) -> build.Size:
        if entry is None:
            assert old is not None
            return entry_of(old, index)
        if isinstance(entry, int):
            return entry
        size = entry_of(unchecked(tfl.ShapeOp, element, (None,), entry.tensor), entry.axis)
        numerator, denominator = entry.factor.as_integer_ratio()
        return build.plus(build.quotient(build.times(size, numerator), denominator), entry.offset)

    return build.vector([built(*each) for each in enumerate(entries)], element)
