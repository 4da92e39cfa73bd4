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
from edgeir.dialects.core.interfaces import Elementwise, is_elementwise
from edgeir.dialects.core.ops import TensorOp, specialize
from edgeir.dialects.core.shapes import compatible, is_tensor, join_shapes, merge_shapes, product
from edgeir.dialects.tfl.ops.constants import constant_op
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.joining import JoiningOp
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.dialects.tfl.ops.slicing import SlicingOp
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.tfl.shapes.inference.cfg import Flow, Junction

OpT = TypeVar("OpT", bound=Operation)

_MAX_NUMBERS = 64
"""A tensor with more elements holds no sizes."""
_MOVES_FIRST_OPERAND = ReshapingOp | SlicingOp | tfl.GatherOp | tfl.UnpackOp


@dataclass(frozen=True)
class Fact:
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

    def join(self, other: "Fact") -> "Fact":
        """What holds for a tensor that is either."""
        a, b = self.shape, other.shape
        numbers = self.numbers if (a, self.numbers) == (b, other.numbers) else None
        is_measured = numbers is not None and (self.is_measured or other.is_measured)
        return Fact(join_shapes(a, b), numbers, is_measured, self.is_changed or other.is_changed)


def refines(shape: Shape, stated: Shape) -> bool:
    """Whether a shape says all that another says."""
    return compatible(shape, stated) and merge_shapes(shape, stated, "both") == shape


class Facts:
    """Applies each op's rule, until loops and variables have settled.

    Inputs that are not given keep their types. An op that cannot take its operands is an error.
    """

    def __init__(self, flow: Flow, inputs: Mapping[SSAValue, Fact]) -> None:
        self.flow, self.inputs = flow, inputs
        self._facts = dict(inputs)
        self._junctions: dict[Junction, Fact] = {}
        self._is_settled = False
        while not self._is_settled:
            self._is_settled = True
            for op in flow.ops:
                if (feeds := flow.feeds.get(op)) is not None:
                    for index, junction in feeds.items():
                        self._feed(junction, self[op.operands[index]])
                elif op.operands and op.results:
                    self._facts.update(zip(op.results, self.results_of(op), strict=True))

    def __getitem__(self, value: SSAValue) -> Fact:
        if (fact := self._facts.get(value)) is None:
            fact = self._facts[value] = _stored_fact(value)
        return fact

    def _feed(self, junction: Junction, fact: Fact) -> None:
        if not junction.targets:
            return
        first = junction.targets[0]
        if isinstance(first.owner, tfl.ReadVariableOp):
            fact = Fact(fact.shape, is_changed=fact.is_changed)
        # A variable may be read before anything is assigned to it.
        before = self._junctions.get(junction, self._facts.get(first))
        if before is not None and junction.feed_count > 1:
            fact = before.join(fact)
        if not all(compatible(fact.shape, shape_of(target)) for target in junction.targets):
            fact = replace(fact, is_changed=True)
        self._is_settled &= before in (None, fact)
        self._junctions[junction] = fact
        self._facts.update(dict.fromkeys(junction.targets, fact))

    def results_of(self, op: Operation) -> list[Fact]:
        return self.apply_rule(op, [self[value] for value in op.operands], op.properties)

    def view(self, op: OpT) -> OpT:
        """An op like this one, whose accessors see all that is known of its operands."""
        return _stand_in(op, [self[value] for value in op.operands], op.properties)

    def apply_rule(
        self, op: Operation, operands: Sequence[Fact], properties: Mapping[str, Attribute]
    ) -> list[Fact]:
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
            stored = map(shape_of, op.results)
            return [Fact(s and batch + s[len(batch) :], is_changed=is_changed) for s in stored]
        results = []
        for result, shape in zip(op.results, shapes, strict=True):
            if is_changed or not compatible(shape, shape_of(result)):
                results.append(Fact(shape, is_changed=True))
            else:
                results.append(Fact(merge_shapes(shape, shape_of(result), "both")))
        return _with_numbers(view, operands, results)


def _holds_numbers(value: SSAValue, shape: Shape) -> bool:
    sizes, element = static_shape(shape), element_of(value)
    if sizes is None or math.prod(sizes) > _MAX_NUMBERS:
        return False
    return len(sizes) <= 2 if is_integer(element) else len(sizes) <= 1 and is_float(element)


def fact_of(array: Array, constant: SSAValue, *, is_changed: bool = False) -> Fact:
    """For a constant that holds this array."""
    if not _holds_numbers(constant, array.shape) or is_variable(constant):
        return Fact(array.shape, is_changed=is_changed)
    numbers = tuple(None if math.isnan(number) else number for number in array.ravel().tolist())
    return Fact(array.shape, numbers, is_changed=is_changed)


def _stored_fact(value: SSAValue) -> Fact:
    array = constant_array(value) if _holds_numbers(value, shape_of(value)) else None
    return Fact(shape_of(value)) if array is None else fact_of(array, value)


def _stand_in(op: OpT, operands: Sequence[Fact], properties: Mapping[str, Attribute]) -> OpT:
    values = [_value_for(value, fact) for value, fact in zip(op.operands, operands, strict=True)]
    if properties is op.properties and values == list(op.operands):
        return op
    return specialize(op, values, properties)


def _value_for(value: SSAValue, fact: Fact) -> SSAValue | Shape:
    element = element_of(value)
    if fact.is_known and (fact.is_changed or not is_constant(value)):
        return constant_op(fact.array(element), element).output
    is_stored = fact.shape == shape_of(value) and (fact.is_known or not fact.is_changed)
    return value if is_stored or not is_tensor(value.type) else fact.shape


def _ruled_shapes(view: Operation, operands: Sequence[Fact]) -> Sequence[Shape] | None:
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


def _with_numbers(view: Operation, operands: Sequence[Fact], results: list[Fact]) -> list[Fact]:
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


def _evaluate(view: Operation, operands: Sequence[Fact], filler: int) -> list[Array]:
    arrays = []
    for value, fact in zip(view.operands, operands, strict=True):
        numbers = fact.numbers or (None,) * math.prod(static_shape(fact.shape) or ())
        arrays.append(replace(fact, numbers=numbers).array(element_of(value), filler))
    return evaluate_op(view, arrays)


def _agreed(first: Array, last: Array) -> tuple[Any, ...]:
    pairs = zip(first.ravel().tolist(), last.ravel().tolist(), strict=True)
    return tuple(a if a == b else None for a, b in pairs)
