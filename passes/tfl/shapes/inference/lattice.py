"""What is known of each tensor, given shapes for the inputs. Finding out changes nothing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from xdsl.dialects.builtin import i32, i64
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, Dims, Shape, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import constant_array, is_constant, is_variable
from edgeir.dialects.core.diagnostics import one_line, op_error
from edgeir.dialects.core.elements import Array, dtype_of, is_float, is_integer
from edgeir.dialects.core.evaluation import Unsupported, evaluate_op
from edgeir.dialects.core.interfaces import AxisMap, Elementwise, axis_map_of, is_elementwise
from edgeir.dialects.core.ops import TensorOp, specialize
from edgeir.dialects.core.shapes import compatible, is_tensor, join_shapes, merge_shapes, product
from edgeir.dialects.tfl.ops.constants import constant_op
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.joining import JoiningOp
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.dialects.tfl.ops.slicing import AxisSlice, SlicingOp
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.tfl.shapes.inference.cfg import CFG, JoinPoint

OpT = TypeVar("OpT", bound=Operation)

_MAX_NUMBERS = 64
"""A tensor with more elements holds no sizes."""
_MOVES_FIRST_OPERAND = ReshapingOp | SlicingOp | tfl.GatherOp | tfl.UnpackOp


@dataclass(frozen=True)
class LatticeValue:
    shape: Shape
    numbers: tuple[Any, ...] | None = None
    """The elements of a small tensor, with None for each unknown one."""
    is_measured: bool = False
    """Whether the numbers come from the shape of a tensor."""
    is_changed: bool = False
    """Whether it depends on a change, so that stored types no longer tell anything."""

    @property
    def is_known(self) -> bool:
        return self.numbers is not None and None not in self.numbers

    def array(self, element: Attribute, unknown: int = 0) -> Array:
        numbers = [unknown if number is None else number for number in self.numbers or ()]
        return np.array(numbers, dtype_of(element)).reshape(static_shape(self.shape) or ())

    def join(self, other: "LatticeValue") -> "LatticeValue":
        """What holds for a tensor that is either."""
        a, b = self.shape, other.shape
        numbers = self.numbers if (a, self.numbers) == (b, other.numbers) else None
        is_measured = numbers is not None and (self.is_measured or other.is_measured)
        is_changed = self.is_changed or other.is_changed
        return LatticeValue(join_shapes(a, b), numbers, is_measured, is_changed)


def refines(shape: Shape, stated: Shape) -> bool:
    """Whether a shape says all that another says."""
    return compatible(shape, stated) and merge_shapes(shape, stated, "both") == shape


class ShapeSolver:
    """Applies each op's rule, until the values of loops and variables converge.

    Inputs that are not given keep their types. An op that cannot take its operands is an error.
    """

    def __init__(self, cfg: CFG, inputs: Mapping[SSAValue, LatticeValue]) -> None:
        self.cfg, self.inputs = cfg, inputs
        self._states = dict(inputs)
        self._joins: dict[JoinPoint, LatticeValue] = {}
        self._has_converged = False
        while not self._has_converged:
            self._has_converged = True
            self.run_round()

    def run_round(self) -> None:
        for op in self.cfg.ops:
            if (feeds := self.cfg.feeds.get(op)) is not None:
                operands = self.operands_of(op)
                for index, join in feeds.items():
                    self._feed(join, operands[index])
            elif op.operands and op.results:
                self._states.update(zip(op.results, self.results_of(op), strict=True))

    def __getitem__(self, value: SSAValue) -> LatticeValue:
        if (state := self._states.get(value)) is None:
            state = self._states[value] = _from_stored(value)
        return state

    def _feed(self, join: JoinPoint, state: LatticeValue) -> None:
        if not join.targets:
            return
        first = join.targets[0]
        if isinstance(first.owner, tfl.ReadVariableOp):
            state = LatticeValue(state.shape, is_changed=state.is_changed)
        # A variable may be read before anything is assigned to it.
        before = self._joins.get(join, self._states.get(first))
        if before is not None and join.feed_count > 1:
            state = before.join(state)
        if not all(compatible(state.shape, shape_of(target)) for target in join.targets):
            state = replace(state, is_changed=True)
        self._has_converged &= before in (None, state)
        self._joins[join] = state
        self._states.update(dict.fromkeys(join.targets, state))

    def operands_of(self, op: Operation) -> list[LatticeValue]:
        return [self[value] for value in op.operands]

    def results_of(self, op: Operation) -> list[LatticeValue]:
        return self.apply_rule(op, self.operands_of(op), op.properties)

    def view(self, op: OpT) -> OpT:
        """An op like this one, whose accessors see all that is known of its operands."""
        return _stand_in(op, [self[value] for value in op.operands], op.properties)

    def axis_slices(self, op: SlicingOp) -> list[AxisSlice] | None:
        """What a slice takes of each axis, by vectors of which only some entries may be known."""
        source, *vectors = (self[value] for value in op.operands)
        if source.shape is None or not vectors[0].shape or (count := vectors[0].shape[0]) is None:
            return None
        return op.decode(source.shape, [vector.numbers or (None,) * count for vector in vectors])

    def axis_map(self, op: Operation) -> AxisMap | None:
        """The op's axis map, by all that is known of its operands."""
        if not op.results or self[op.results[0]].shape is None:
            return None
        if isinstance(op, SlicingOp):
            return self.view(op).axis_map_for(self.axis_slices(op))
        return axis_map_of(self.view(op))

    def apply_rule(
        self, op: Operation, operands: Sequence[LatticeValue], properties: Mapping[str, Attribute]
    ) -> list[LatticeValue]:
        """The results that an op would have with these operands and properties."""
        is_changed = any(operand.is_changed for operand in operands)
        view, shapes = op, None
        if isinstance(op, TensorOp) or is_elementwise(op):
            view = _stand_in(op, operands, properties)
            try:
                shapes = _ruled_shapes(view, operands)
            except VerifyException as fault:
                raise op_error(op, one_line(fault)) from None
        if shapes is None:
            keeps_batch = isinstance(op, tfl.CustomOp) and op.axis_map() is not None
            batch = (operands[0].shape or ())[:1] if keeps_batch else ()
            stored = (s and batch + s[len(batch) :] for s in map(shape_of, op.results))
            return [LatticeValue(shape, is_changed=is_changed) for shape in stored]
        results = []
        for result, shape in zip(op.results, shapes, strict=True):
            if is_changed or not compatible(shape, shape_of(result)):
                results.append(LatticeValue(shape, is_changed=True))
            else:
                results.append(LatticeValue(merge_shapes(shape, shape_of(result), "both")))
        return _with_numbers(view, operands, results)


def _holds_numbers(value: SSAValue, shape: Shape) -> bool:
    sizes, element = static_shape(shape), element_of(value)
    if sizes is None or math.prod(sizes) > _MAX_NUMBERS:
        return False
    return len(sizes) <= 2 if is_integer(element) else len(sizes) <= 1 and is_float(element)


def of_array(array: Array, constant: SSAValue, *, is_changed: bool = False) -> LatticeValue:
    """The lattice value of a constant that holds this array."""
    if not _holds_numbers(constant, array.shape) or is_variable(constant):
        return LatticeValue(array.shape, is_changed=is_changed)
    numbers = tuple(None if math.isnan(number) else number for number in array.ravel().tolist())
    return LatticeValue(array.shape, numbers, is_changed=is_changed)


def _from_stored(value: SSAValue) -> LatticeValue:
    array = constant_array(value) if _holds_numbers(value, shape_of(value)) else None
    return LatticeValue(shape_of(value)) if array is None else of_array(array, value)


def _stand_in(
    op: OpT, operands: Sequence[LatticeValue], properties: Mapping[str, Attribute]
) -> OpT:
    values = [_value_for(value, state) for value, state in zip(op.operands, operands, strict=True)]
    if properties is op.properties and values == list(op.operands):
        return op
    return specialize(op, values, properties)


def _value_for(value: SSAValue, state: LatticeValue) -> SSAValue | Shape:
    element = element_of(value)
    if state.is_known and (state.is_changed or not is_constant(value)):
        return constant_op(state.array(element), element).output
    is_stored = state.shape == shape_of(value) and (state.is_known or not state.is_changed)
    return value if is_stored or not is_tensor(value.type) else state.shape


def _ruled_shapes(view: Operation, operands: Sequence[LatticeValue]) -> Sequence[Shape] | None:
    """A rule takes a vector of sizes whole or not at all, but a part of it may be known."""
    if not isinstance(view, TensorOp):
        return [Elementwise.infer_shape(view)] * len(view.results)
    shapes = view.infer_shapes()
    if shapes is None or len(shapes) != 1 or (shape := shapes[0]) is None or None not in shape:
        return shapes
    stated: Dims | None = None
    if isinstance(view, tfl.FillOp | TransposedConvolutionOp):
        stated = operands[0].numbers
    elif isinstance(view, tfl.ReshapeOp | tfl.BroadcastToOp) and len(operands) > 1:
        stated = operands[1].numbers
    elif isinstance(view, tfl.SliceOp):
        stated = operands[2].numbers
    elif isinstance(view, tfl.TileOp) and (multiples := operands[1].numbers):
        stated = tuple(map(product, zip(operands[0].shape or shape, multiples, strict=True)))
    if stated is None or len(stated) != len(shape):
        return shapes
    return [merge_shapes(shape, tuple(n if n and n > 0 else None for n in stated), "its sizes")]


def _with_numbers(
    view: Operation, operands: Sequence[LatticeValue], results: list[LatticeValue]
) -> list[LatticeValue]:
    if not all(map(_holds_numbers, view.results, (result.shape for result in results))):
        return results
    if isinstance(view, tfl.ShapeOp | tfl.RankOp):
        if (shape := operands[0].shape) is None:
            return results
        numbers = shape if isinstance(view, tfl.ShapeOp) else (len(shape),)
        return [replace(results[0], numbers=numbers, is_measured=True)]
    is_measured = any(operand.is_measured for operand in operands)
    is_index = all(element_of(value) in (i32, i64) for value in view.results)
    if not (is_measured or is_index) or not is_pure(view):
        return results
    count = _moved_operands(view)
    moved, others = operands[:count], operands[count:]
    if not all(operand.is_known for operand in others):
        return results
    if not all(map(_holds_numbers, view.operands, (operand.shape for operand in moved))):
        return results
    # Elements are only moved, so those that stay the same when the unknown ones vary are known.
    fillers = (0,) if all(operand.is_known for operand in moved) else (0, 1)
    try:
        runs = [_evaluate(view, operands, filler) for filler in fillers]
    except (Unsupported, DiagnosticError):
        return results
    return [
        replace(result, numbers=_agreed(first, last), is_measured=is_measured)
        if first.shape == result.shape
        else result
        for result, first, last in zip(results, runs[0], runs[-1], strict=True)
    ]


def _moved_operands(op: Operation) -> int:
    """How many leading operands have elements that the op passes on as they are."""
    if isinstance(op, tfl.ConcatenationOp) and tfl.activation_of(op) != "NONE":
        return 0
    if isinstance(op, tfl.CastOp):
        return int(all(element_of(value) in (i32, i64) for value in (op.input, op.output)))
    return len(op.operands) if isinstance(op, JoiningOp) else isinstance(op, _MOVES_FIRST_OPERAND)


def _evaluate(view: Operation, operands: Sequence[LatticeValue], filler: int) -> list[Array]:
    arrays = []
    for value, state in zip(view.operands, operands, strict=True):
        numbers = state.numbers or (None,) * math.prod(static_shape(state.shape) or ())
        arrays.append(replace(state, numbers=numbers).array(element_of(value), filler))
    return evaluate_op(view, arrays)


def _agreed(first: Array, last: Array) -> tuple[Any, ...]:
    pairs = zip(first.ravel().tolist(), last.ravel().tolist(), strict=True)
    return tuple(a if a == b else None for a, b in pairs)
