"""Valid graphs that LiteRT takes and computes wrongly. Tests hold each rule against it.

Where a size is dynamic, a rule reports what goes wrong for some size.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_constant, is_variable
from edgeir.dialects.core.elements import QuantizedType, bytes_of, is_float
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.shapes import element_of, format_shape, product, shape_of, static_shape
from edgeir.dialects.tfl.ops.base import PureOp, activation_of
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.ops.pooling import Pool2DOp
from edgeir.dialects.tfl.targets.conditions import shift_exponents
from edgeir.dialects.tfl.targets.kernel import has_computed_indices, is_among, is_static
from edgeir.dialects.tfl.targets.operators import describe, operator_of
from edgeir.dialects.tfl.targets.partitions import turns
from edgeir.dialects.tfl.targets.subgraphs import Node, Survey, Tensor
from edgeir.dialects.tfl.targets.target import Hazard, Target

# The overwritten tensor, from arena_planner.cc and the kernels' `inplace_operator` flags.
#
#     t ──add──► a ──reshape──► b ──softmax──► c       t, a, b and c share one buffer,
#                └──────────────────────────────► f    so f reads c in place of a
#
# An op writes over an operand if that has no other use, and neither has the first tensor in its
# buffer. The planner never looks at the tensors between those two.

_VIEWS = (tfl.ReshapeOp, tfl.SqueezeOp, tfl.ExpandDimsOp, tfl.BitcastOp)
"""The ops whose result shares the buffer of their input."""
_IN_PLACE: dict[type[Operation], int] = {
    **dict.fromkeys([tfl.AddOp, tfl.SubOp, tfl.MulOp, tfl.DivOp], 2),
    **dict.fromkeys([tfl.SoftmaxOp, tfl.DynamicUpdateSliceOp], 1),
}
"""How many leading operands each in-place op can write over. It takes the first that will do."""
_SIZE_READERS = (tfl.ShapeOp, tfl.RankOp)
_SCALAR_BYTES = 4


@dataclass(frozen=True)
class Overwrite(Hazard):
    operand: Tensor
    """What the op writes over. It is the result of a view."""
    first: Tensor
    """The first tensor in the chain of views."""
    is_first_in_place: bool
    """Whether the op that computes `first` writes over an operand too."""
    would_spare_it_as_rhs: bool
    """Whether the op would harmlessly write over its second operand, if that came first."""


def overwritten_tensors(target: Target, survey: Survey) -> Iterator[Overwrite]:
    """Ops that work in place on a view of a tensor that is still to be read."""
    for nodes in survey.subgraphs:
        if any(_may_write_over_view(node) and not target.delegates(node.op) for node in nodes):
            yield from _ArenaPlan(nodes, target).overwrites()


def _may_write_over_view(node: Node) -> bool:
    """A quick test, which spares most models the plan."""
    for tensor in node.inputs[: _IN_PLACE.get(type(node.op), 0)]:
        if tensor.uses == 1:
            while tensor.producer is not None and type(tensor.producer.op) in _VIEWS:
                if (tensor := tensor.producer.inputs[0]).uses > 1:
                    return True
    return False


class _ArenaPlan:
    def __init__(self, nodes: Sequence[Node], target: Target) -> None:
        # A delegate shares no buffers, and changes the order of the ops that it leaves.
        turn = [*turns(nodes, target.runs)] if target.is_delegate else [1] * len(nodes)
        order = sorted(range(len(nodes)), key=turn.__getitem__)
        self._steps = [(nodes[index], turn[index] % 2 == 1) for index in order]
        self._first: dict[Tensor, Tensor] = {}
        """The first tensor in the chain of each view that shares a buffer."""
        self._last_read: dict[Tensor, int] = {}
        """The last step that reads any tensor in a chain, by the chain's first tensor."""
        self._folded: set[Tensor] = set()
        """What kernels may compute when the model loads, outside the arena."""

        for step, (node, is_on_cpu) in enumerate(self._steps):
            reads_data = type(node.op) not in _SIZE_READERS
            for tensor in node.inputs if reads_data else ():
                self._last_read[self._first.get(tensor, tensor)] = step
            if not reads_data or all(x in self._folded or is_static(x.value) for x in node.inputs):
                self._folded.update(node.outputs)
            if is_on_cpu and type(node.op) in _VIEWS and _can_share(node, node.inputs[0]):
                self._first[node.outputs[0]] = self._first.get(node.inputs[0], node.inputs[0])

    def overwrites(self) -> Iterator[Overwrite]:
        in_place: set[Tensor] = set()
        for step, (node, is_on_cpu) in enumerate(self._steps):
            operands = node.inputs[: _IN_PLACE.get(type(node.op), 0) if is_on_cpu else 0]
            for operand in (x for x in operands if _can_write_over(node, x)):
                first = self._first.get(operand, operand)
                if first.uses == 1 or first in in_place:
                    in_place.add(node.outputs[0])
                    if (last_read := self._last_read[first]) > step:
                        reader = self._steps[last_read][0].op
                        message = (
                            f"LiteRT lets {describe(node.op)} write over its operand, which shares "
                            f"its memory with a tensor that {describe(reader)} reads later"
                        )
                        other = operands[-1]
                        is_spared = other not in self._first and self._surely_takes(node, other)
                        yield Overwrite(
                            node.op, message, operand, first, first in in_place, is_spared
                        )
                if self._surely_takes(node, operand):
                    break

    def _surely_takes(self, node: Node, operand: Tensor) -> bool:
        """Whether it takes the operand for any input. A dynamic tensor lies outside the arena."""
        if operand.producer is None or operand in self._folded:
            return False
        op, sizes = operand.producer.op, [_bytes(operand), _bytes(node.outputs[0])]
        is_in_arena = isinstance(op, PureOp) and not has_computed_indices(op)
        return is_in_arena and None not in sizes and _can_write_over(node, operand)


def _can_share(node: Node, operand: Tensor) -> bool:
    is_in_arena = operand.producer and not (is_static(operand.value) or is_variable(operand.value))
    return bool(is_in_arena) and not node.outputs[0].is_output


def _can_write_over(node: Node, operand: Tensor) -> bool:
    if operand.uses > 1 or not _can_share(node, operand):
        return False
    sizes = {_bytes(operand), _bytes(node.outputs[0])} - {None}
    return len(sizes) <= 1 and all(size and size > _SCALAR_BYTES for size in sizes)


def _bytes(tensor: Tensor) -> int | None:
    shape = static_shape(shape_of(tensor.value))
    return None if shape is None else bytes_of(element_of(tensor.value), shape)


# The hybrid batch matmul, from kernels/batch_matmul.cc and its reference kernel.


class ComputedWeights(Hazard):
    remedy = "fold them into a constant, or dequantize them first"


def hybrid_batch_matmuls(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Products of floats and quantised weights, in which matrices get the scales of others."""
    for op in survey.ops:
        if type(op) is tfl.BatchMatMulOp and mixes_up_batches(op) and not target.delegates(op):
            x, y = (format_shape(shape_of(operand)) for operand in op.operands)
            message = (
                f"LiteRT's own kernel for a dynamic-range {describe(op)} mixes up the matrices "
                f"in a batch of several axes, as in this product of {x} and {y}"
            )
            yield Hazard(op, message)


def mixes_up_batches(op: tfl.BatchMatMulOp) -> bool:
    """The kernel finds a matrix's scales, and the sums of its weights, by adding up its indices."""
    x, y = shape_of(op.x), shape_of(op.y)
    if not _is_hybrid(op) or x is None or y is None:
        return False
    x, y = x[:-2], y[:-2]
    if _joins_batch_to_rows(op) and not op.option("adj_x"):
        x, y = x[:-1], y[:-1]
    long_in_x, long_in_y = (len(batch) - batch.count(1) for batch in (x, y))
    # Sums matter only with zero points. They are not even taken along the first of three axes.
    has_wrong_sums = long_in_y > 1 or (len(y) == 3 and y[0] != 1)
    return long_in_x > 1 or (has_wrong_sums and bool(op.option("asymmetric_quantize_inputs")))


def joins_batch_to_columns(op: tfl.BatchMatMulOp) -> bool:
    """LiteRT 2.1 joins the axes even under `adj_x`, where the rows are the columns."""
    is_joined = bool(op.option("adj_x")) and _joins_batch_to_rows(op)
    return is_joined and (shape_of(op.x) or ())[-3] != 1


def _joins_batch_to_rows(op: tfl.BatchMatMulOp) -> bool:
    """The kernel joins the last batch axis of `x` to its rows, if `y` has size 1 on that axis."""
    x, y = (shape_of(operand) or () for operand in (op.x, op.y))
    return min(len(x), len(y)) > 2 and y[-3] == 1


def changing_weights(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Products with zero points, whose kernel sums the weights only in its first call."""
    for op in survey.ops:
        if type(op) is not tfl.BatchMatMulOp or not op.option("asymmetric_quantize_inputs"):
            continue
        if _is_hybrid(op) and _can_change(op.y) and not target.delegates(op):
            message = (
                f"LiteRT's own kernel for a dynamic-range {describe(op)} with asymmetric inputs "
                "keeps the sums of its first weights, though these can change between calls"
            )
            yield ComputedWeights(op, message)


def _can_change(value: SSAValue) -> bool:
    behind = reachable([value], lambda x: x.op.operands if isinstance(x, OpResult) else ())
    return any(is_variable(x) or not (is_static(x) or isinstance(x.owner, PureOp)) for x in behind)


def _is_hybrid(op: tfl.BatchMatMulOp) -> bool:
    return is_float(element_of(op.x)) and isinstance(element_of(op.y), QuantizedType)


# The 16-bit sum, from kernels/add.cc. Where shifts will do, it has no code that broadcasts.


class BroadcastingShift(Hazard):
    """Unlike the other hazards, it ends the process."""


def broadcasting_shifts(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Sums of 16-bit tensors whose scales are powers of two, and of which one is repeated."""
    for op in survey.ops:
        if type(op) is tfl.AddOp and shift_exponents(op) and _repeats_an_operand(op):
            message = (
                f"LiteRT aborts on a 16-bit {describe(op)} that broadcasts, "
                "if it has pot_scale_int16 and its scales are powers of two"
            )
            yield BroadcastingShift(op, message)


def _repeats_an_operand(op: BinaryOp) -> bool:
    """A dynamic size is taken to match the one that it faces, unless that is 1."""
    lhs, rhs = shape_of(op.lhs), shape_of(op.rhs)
    if lhs is None or rhs is None:
        return False
    return any((a == 1) != (b == 1) for a, b in zip_longest(lhs[::-1], rhs[::-1], fillvalue=1))


# XNNPACK's computed weights, from xnnpack_delegate.cc. It takes the data of a hybrid batch matmul's
# weights when the model loads, and does not ask whether there is any yet.


def computed_weights(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Products of floats and quantised weights that are not constant."""
    for op in survey.ops:
        is_hybrid = type(op) is tfl.BatchMatMulOp and _is_hybrid(op)
        if is_hybrid and not is_constant(op.operands[1]) and target.runs(op):
            message = (
                f"XNNPACK reads the weights of a dynamic-range {describe(op)} "
                "before they are computed"
            )
            yield ComputedWeights(op, message)


# XNNPACK's attention. With one head of keys, it takes a path that has no room for a batch.

ATTENTION = "odml.scaled_dot_product_attention"


class BatchedMultiQueryAttention(Hazard):
    remedy = f"'tfl-legalize{{inline={ATTENTION}}}' spells it out"


def batched_multi_query_attention(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Attention composites on a batch, whose keys have one head."""
    for op in survey.ops:
        if operator_of(op) == "stablehlo_composite" and len(op.operands) > 1 and target.runs(op):
            keys = shape_of(op.operands[1]) or ()
            if len(keys) == 4 and keys[0] != 1 and keys[2] in (1, None):
                message = f"XNNPACK mixes up the batch of '{ATTENTION}' if its keys have one head"
                yield BatchedMultiQueryAttention(op, message)


# XNNPACK's lost axes, from its subgraph.c. It makes one lookup table of a run of elementwise ops
# from 8 bits to 8 bits. It takes a binary op with a one-element constant for such an op, and so
# loses the axes that the constant adds.

_LONGEST_RUN = 10


def lost_axes(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Binary ops whose constant adds axes, in a run that becomes a lookup table."""
    for op in survey.ops:
        if isinstance(op, BinaryOp) and loses_axes(op, target.runs):
            message = (
                f"XNNPACK loses the axes that the constant of {describe(op)} adds, "
                "since it makes a lookup table of the quantised ops around it"
            )
            yield Hazard(op, message)


def loses_axes(op: BinaryOp, is_taken: Callable[[Operation], bool]) -> bool:
    """Whether the op would lose axes in a release of XNNPACK that takes these ops."""
    ranks = {len(shape) for x in op.operands if (shape := shape_of(x)) is not None}
    if len(ranks) < 2 or len(inputs := table_inputs(op)) != 1:
        return False
    (x,) = inputs
    if len(shape_of(x) or ()) == max(ranks):
        return False

    def clamps(op: object) -> bool:
        """To XNNPACK, the fused activation of a binary op is an op of its own."""
        return isinstance(op, BinaryOp) and activation_of(op) != "NONE" and is_taken(op)

    shortest = 1 if clamps(op) or (clamps(x.owner) and _only_user(x)) else 2
    starts: set[Operation] = {op}
    for _ in range(_LONGEST_RUN):
        if any(op in run and len(run) >= shortest for run in (_run(s, is_taken) for s in starts)):
            return True
        starts = {v.op for start in starts for v in table_inputs(start) if isinstance(v, OpResult)}
    return False


def table_inputs(op: Operation) -> list[SSAValue]:
    """What an op that can be part of a run reads, apart from single numbers."""
    if isinstance(op, Pool2DOp) and op.window == (1, 1):  # XNNPACK makes a clamp of it
        return [op.input]
    operands = op.operands if is_elementwise(op) else ()
    return [x for x in operands if not (is_static(x) and product(shape_of(x) or ()) == 1)]


def _run(start: Operation, is_taken: Callable[[Operation], bool]) -> list[Operation]:
    """The ops from this one on that compute a function of one 8-bit tensor, in 8 bits."""
    known = table_inputs(start)
    if len(known) != 1 or not _has_8_bits(known[0]):
        return []
    run: list[Operation] = []
    op: Operation | None = start
    while op is not None and len(run) < _LONGEST_RUN:
        if not ((inputs := table_inputs(op)) and set(inputs) <= set(known) and is_taken(op)):
            break
        run.append(op)
        known.append(op.results[0])
        op = _only_user(op.results[0])
    while run and not _has_8_bits(run[-1].results[0]):
        run.pop()
    return run


def _only_user(value: SSAValue) -> Operation | None:
    user = next((use.operation for use in value.uses), None)
    return user if all(use.operation is user for use in value.uses) else None


def _has_8_bits(value: SSAValue) -> bool:
    return is_among(element_of(value), "qi8 qui8")


# The mean over an image, from kernels/reduce.cc. It is not wrong, but an exact rewrite must not
# move a mean onto this kernel.


def has_own_mean_kernel(op: Operation, x: SSAValue, axes: Sequence[int]) -> bool:
    """Whether this reduction of `x`, with `keep_dims`, gets a kernel that rounds in its own way."""
    is_pooling = isinstance(op, tfl.MeanOp) and len(shape_of(x) or ()) == 4 and set(axes) == {1, 2}
    return is_pooling and _has_8_bits(x)
