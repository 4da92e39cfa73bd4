"""`tfl-avoid-hazards`: exact rewrites of the graphs that LiteRT computes wrongly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

import numpy as np
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import Commutative

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, element_of, is_constant, static_shape
from edgeir.dialects.core.locations import renamed
from edgeir.dialects.core.shapes import Dims, product
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.dialects.tfl.targets import BUILT_IN, LITERT, XNNPACK, Hazard, Target, find_hazards
from edgeir.dialects.tfl.targets.hazards import (
    BroadcastingShift,
    ComputedWeights,
    Overwrite,
    mixes_up_batches,
)
from edgeir.dialects.tfl.targets.litert import is_portable
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.dialects.tfl.targets.subgraphs import Node, Tensor
from edgeir.passes import Pass, PassContext, constant, dims, known, pattern, rebuild, require
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.rewriter import DriverRewriter
from edgeir.passes.tfl.legalize.builders import broadcast, require_small, reshaped
from edgeir.passes.tfl.optimize.guard_ranks import GuardRanks, keep_added_axes


@dataclass(frozen=True)
class AvoidHazards(Pass):
    """Rewrites the graphs that LiteRT or XNNPACK computes wrongly, and keeps every bit."""

    name = "tfl-avoid-hazards"

    new_transposes: bool = True
    """Whether a reshape may become a transpose of a type that no transpose in the model has."""

    def run(self, op: Operation, shared: PassContext) -> None:
        mender = _Mender(op, shared, self.new_transposes)
        while find_hazards(op) and any(
            mender.mend(target.hazards(op)) for target in (LITERT, XNNPACK)
        ):
            pass


@pattern
def reshape_earlier_tensor(op: tfl.ReshapeOp, earlier: SSAValue) -> SSAValue:
    """reshape(reshape(x))  =>  reshape(x)"""
    require(element_of(earlier) == element_of(op.input), "a bitcast lies between")
    return rebuild(op, operands=[earlier, *op.operands[1:]], result_type=op.output.type)


@pattern
def reshape_to_transpose(op: ReshapingOp) -> SSAValue:
    """reshape(x)  =>  transpose(x), which copies, if only axes of size 1 move"""
    x, result = op.operands[0], op.results[0]
    old, new = (sorted(range(len(dims(v))), key=lambda a: dims(v)[a] == 1) for v in (x, result))
    sizes = [dims(x)[axis] for axis in old]
    require(sizes == [dims(result)[axis] for axis in new], "it merges or splits axes")
    require(sizes.count(None) <= 1, "it has more than one dynamic size")
    require(is_portable("transpose", element_of(x), len(old)), "LiteRT has no such transpose")
    require(element_of(x) == element_of(result), "the scale changes")
    return tfl.transpose(x, [old[new.index(axis)] for axis in range(len(old))])


@pattern
def give_weights_a_batch(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(x, w)  =>  batch_matmul(x, w[None]), which joins x's last batch to its rows"""
    require(len(dims(op.y)) == 2, "its weights have a batch")
    result = rebuild(op, operands=[op.x, _weights(op.y, (1,))], result_type=op.output.type)
    assert isinstance(result.owner, tfl.BatchMatMulOp)
    require(not mixes_up_batches(result.owner), "several batch axes would remain")
    return result


@pattern
def merge_batch_axes(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(x, w)  =>  reshape(batch_matmul(reshape(x), w)), with one batch axis"""
    batch, x, y = dims(op.output)[:-2], op.x, op.y
    if product(dims(y)[:-2]) != 1:
        sizes = known(static_shape(batch), "its weights have a batch, and a size is dynamic")
        y = _weights(y, sizes) if is_constant(y) else _with_one_batch_axis(y, sizes)
    if product(dims(x)[:-2]) != 1:
        x = _with_one_batch_axis(x, batch)
    flat = rebuild(op, operands=[x, y], result_type=element_of(op.output))
    return reshaped(flat, dims(op.output))


def _with_one_batch_axis(value: SSAValue, batch: Dims) -> SSAValue:
    require(product(dims(value)[:-2]) == product(batch), "a computed operand is broadcast")
    return reshaped(value, (product(batch), *dims(value)[-2:]))


def _weights(y: SSAValue, batch: Sequence[int]) -> SSAValue:
    """A constant's matrices, repeated to fill a batch, and listed along one axis."""
    array, element = constant(y), element_of(y)
    if isinstance(element, AffineQuantizedType) and element.axis is not None:
        require(element.axis >= array.ndim - 2, "its weights have scales along a batch axis")
        element = type(element)(replace(element.data, axis=element.axis + 3 - array.ndim))
    repeated = np.broadcast_to(array, (*batch, *array.shape[-2:]))
    if repeated.size > array.size:
        require_small(repeated.size)
    return tfl.const(repeated.reshape(prod(batch), *array.shape[-2:]), element)


@pattern
def add_at_any_scale(op: tfl.AddOp) -> SSAValue:
    """add(x, y) with pot_scale_int16  =>  add(x, y) without it, if all three have one scale"""
    scales = {element_of(value) for value in (op.lhs, op.rhs, op.output)}
    require(len(scales) == 1, "the other kernel rounds in another way")
    return rebuild(op, pot_scale_int16=False, result_type=op.output.type)


@pattern
def broadcast_addends(op: tfl.AddOp) -> SSAValue:
    """add(x, y)  =>  add(broadcast_to(x), broadcast_to(y))"""
    operands = [broadcast(value, static_dims(op.output)) for value in op.operands]
    return rebuild(op, operands=operands, result_type=op.output.type)


@dataclass
class _Mender:
    root: Operation
    shared: PassContext
    new_transposes: bool
    swapped: set[Operation] = field(default_factory=set)
    """A function can have callers for which each order is wrong, so an op is swapped only once."""

    def mend(self, hazards: Sequence[Hazard]) -> bool:
        """Whether it has changed anything."""
        changed = False
        unmended: dict[Tensor, Overwrite] = {}
        # An op comes up once for each call of its function.
        for op, hazard in {hazard.op: hazard for hazard in hazards}.items():
            # Any rewrite of a product with computed weights would round in another way.
            if not self.root.is_ancestor(op) or isinstance(hazard, ComputedWeights):
                continue
            if isinstance(op, tfl.BatchMatMulOp):
                changed |= self._apply(op, give_weights_a_batch, merge_batch_axes)
            elif isinstance(hazard, BroadcastingShift):
                changed |= self._apply(op, add_at_any_scale, broadcast_addends)
            elif not isinstance(hazard, Overwrite):
                changed |= self._apply(op, keep_added_axes.bind(GuardRanks()))
            elif self._swap(hazard) or self._replace_view(hazard):
                changed = True
            else:
                unmended.setdefault(hazard.first, hazard)
        return changed or self._recompute_all(list(unmended.values()))

    def _swap(self, hazard: Overwrite) -> bool:
        op = hazard.op
        if not hazard.would_spare_it_as_rhs or not op.has_trait(Commutative) or op in self.swapped:
            return False
        op.operands = tuple(reversed(op.operands))
        self.swapped.add(op)
        return True

    def _replace_view(self, hazard: Overwrite) -> bool:
        """Give the first tensor a second use, so that no op writes over it; or else copy."""
        own, first = _own_views(hazard), hazard.first
        fork, ops = own[-1].inputs[0], [view.op for view in own]
        assert first.producer is not None
        if fork is not first:
            beside = (op for op in ops if op.parent is first.producer.op.parent)
            if any(self._apply(op, reshape_earlier_tensor.bind(first.value)) for op in beside):
                return True
        may_transpose = self.new_transposes or element_of(fork.value) in self._transposed_types
        return may_transpose and any(self._apply(op, reshape_to_transpose) for op in ops)

    def _recompute_all(self, hazards: Sequence[Overwrite]) -> bool:
        """Give each op its own copy of the ops before the tensor that it would write over.

        The planner shares no tensor that has two uses, so one copy mends all views of a tensor,
        and also the op that is copied. Whatever runs an op runs its copy, in the same partition.
        """
        copied: set[Operation] = set()
        for hazard in reversed(hazards):
            own, views = _own_views(hazard), [view.op for view in _views(hazard)]
            assert hazard.first.producer is not None
            chain = views[len(own) :] + [hazard.first.producer.op] * hazard.is_first_in_place
            user = own[-1].op
            is_local = all(op.parent is user.parent and self._can_change(op) for op in chain)
            if is_local and hazard.op not in copied:
                for op in chain:
                    copy = op.clone()
                    copy.location = renamed(op.location, [])
                    Rewriter.insert_op(copy, InsertPoint.after(op))
                    user.operands[0], user = copy.results[0], copy
                copied.update(chain)
        return bool(copied)

    def _can_change(self, op: Operation) -> bool:
        return self.root.is_ancestor(op) and not isinstance(op.parent_op(), tfl.ControlNodeOp)

    def _apply(self, op: Operation, *patterns: Pattern) -> bool:
        operands = list(op.operands)
        for each in patterns:
            if isinstance(op, each.roots) and self._can_change(op):
                rewriter = DriverRewriter(op)
                rewriter.checks = [lambda rewrite: self._check(op, rewrite)]
                if (declined := each.attempt(op, rewriter)) is None:
                    _erase_unused(operands)
                    return True
                self.shared.remark("missed", f"pattern '{each.name}': {declined}", op)
        return False

    def _check(self, op: Operation, rewrite: ProposedRewrite) -> None:
        for new in filter(operator_of, rewrite.new_ops):
            require(XNNPACK.runs(new) == XNNPACK.runs(op), "it could add an XNNPACK partition")
            for target in self._fitted:
                require(target.runs(new), f"the model would no longer fit {target.name}")

    @cached_property
    def _fitted(self) -> list[Target]:
        return [target for target in BUILT_IN.values() if target.fits(self.root)]

    @cached_property
    def _transposed_types(self) -> set[Attribute]:
        return {element_of(op.input) for op in self.root.walk() if isinstance(op, tfl.TransposeOp)}


def _views(hazard: Overwrite) -> Iterator[Node]:
    """The views on the way from the operand back to the first tensor."""
    tensor = hazard.operand
    while tensor is not hazard.first:
        assert tensor.producer is not None
        yield tensor.producer
        tensor = tensor.producer.inputs[0]


def _own_views(hazard: Overwrite) -> list[Node]:
    """The views that serve only the op, up to a tensor that has another use."""
    own = []
    for view in _views(hazard):
        own.append(view)
        if view.inputs[0].uses > 1:
            break
    return own


def _erase_unused(values: list[SSAValue]) -> None:
    while values:
        value = values.pop()
        if isinstance(value, OpResult) and value.op.parent is not None and is_dead(value.op):
            values += value.op.operands
            Rewriter.erase_op(value.op)
