"""How an op does the same work on transposed tensors, as its axis map tells."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, AxisMap, QuantizedType, TensorOp, element_of
from edgeir.dialects.core.interfaces import axis_map_of, is_reshape_like
from edgeir.dialects.core.shapes import permuted
from edgeir.dialects.tfl.ops.rules import rank_of
from edgeir.passes import constant, dims, known, require
from edgeir.passes.rewrite.effects import touches_state
from edgeir.passes.tfl.optimize.transposes.costs import is_transposable
from edgeir.passes.tfl.optimize.transposes.weights import is_weight, needs_transposing
from edgeir.passes.tfl.permutations import Perm, extended, is_identity, restricted, through_reshape

_IS_PARAMETER = "the value is a parameter of the op, and not one of its tensors"


@dataclass
class Move:
    """What changes about an op in another layout. Operands go by their index."""

    op: Operation
    inputs: dict[int, Perm]
    output: Perm
    """The permutation of each result."""
    parameters: dict[int, Array] = field(default_factory=dict)
    properties: dict[str, Any] = field(default_factory=dict)
    weights: dict[int, Perm] = field(default_factory=dict)
    order: Perm | None = None
    """The new order of the axes in its axis map. A reshape has none."""

    @property
    def is_reshape(self) -> bool:
        return is_reshape_like(self.op)

    def tensors(self) -> dict[SSAValue, Perm]:
        """The tensors that the op reads or writes in another layout than before."""
        results = () if is_identity(self.output) else self.op.results
        inputs = {self.op.operands[index]: perm for index, perm in self.inputs.items()}
        return inputs | dict.fromkeys(results, self.output)


def move_of(op: Operation, value: SSAValue, perm: Perm) -> Move:
    """The op with one of its operands or results transposed. Declines if there is none."""
    require(not touches_state(op), "the op reads or writes state")
    move = _reshape(op, value, perm) if is_reshape_like(op) else _permuted(op, value, perm)
    for index, wanted in list(move.inputs.items()):
        operand = op.operands[index]
        if is_identity(wanted):
            del move.inputs[index]
        elif is_weight(operand):
            del move.inputs[index]
            if needs_transposing(operand, wanted):
                move.weights[index] = wanted
    require(all(map(is_transposable, move.tensors())), "LiteRT cannot transpose one of the tensors")
    return move


def _reshape(op: Operation, value: SSAValue, perm: Perm) -> Move:
    input, output = op.operands[0], op.results[0]
    require(value is input or value is output, _IS_PARAMETER)
    other = output if value is input else input
    carried = through_reshape(perm, dims(value), dims(other))
    carried = known(carried, "the layout separates axes that the reshape merges")
    before, after = (perm, carried) if value is input else (carried, perm)
    sizes = [-1 if size is None else size for size in permuted(dims(output), after)]
    return Move(op, {0: before}, after, {1: np.array(sizes, np.int32)})


def _permuted(op: Operation, value: SSAValue, perm: Perm) -> Move:
    axis_map = known(axis_map_of(op), "the op states no axis map, or its axes are not constant")
    require(axis_map.is_permutable, "the op needs its axes in the order that they have")
    if isinstance(op, tfl.MeanOp | tfl.SumOp | tfl.ReduceProdOp):
        is_quantized = isinstance(element_of(op.input), QuantizedType)
        require(not is_quantized, "LiteRT rounds a quantised reduction differently on other axes")
    operands, results = axis_map.operand_axes, axis_map.result_axes
    ranks = {rank_of(result) for result in op.results}
    require(ranks <= {len(results)}, "a result's rank is unknown, or not that of the axis map")
    if value.owner is op:
        own = results
    else:
        own = known(
            next((operands[i] for i in operands if op.operands[i] is value), None), _IS_PARAMETER
        )
    order = extended([own[axis] for axis in perm], len(axis_map.axes))
    move = Move(op, {}, restricted(order, results), *_parameters(op, axis_map, order), order=order)
    for index, axes in operands.items():
        operand, missing = op.operands[index], len(order) - len(axes)
        if not missing or index not in axis_map.axes[-1].broadcasts:
            move.inputs[index] = restricted(order, axes)
        elif is_weight(operand):
            move.inputs[index] = order  # It can be given the axes that it lacks.
        elif any(size != 1 for size in dims(operand)):
            require(min(order[missing:]) == missing, "a broadcast operand would need a reshape")
            move.inputs[index] = restricted(order, axes)
    return move


def _parameters(
    op: Operation, axis_map: AxisMap, order: Perm
) -> tuple[dict[int, Array], dict[str, int]]:
    """The operands and properties that refer to axes, for the axes in a new order."""
    along = sorted(map(order.index, axis_map.worked_along))
    arrays, properties = axis_map.naming(op, along)
    is_told = arrays or properties or axis_map.per_axis_operands
    stays = all(order[axis] == axis for axis in along)
    require(is_told or stays, "the op works along an axis that the layout would move")
    for index in axis_map.per_axis_operands:
        arrays[index] = constant(op.operands[index])[list(order)]
    for name in axis_map.mask_properties:
        assert isinstance(op, TensorOp)
        properties[name] = sum((op.option(name) >> old & 1) << new for new, old in enumerate(order))
    return arrays, properties
