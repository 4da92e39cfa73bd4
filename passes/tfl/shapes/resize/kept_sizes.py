"""The numbers that no repair has changed, although they may have been derived from an old size."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import compress, product

from xdsl.dialects.builtin import ArrayAttr, DenseIntOrFPElementsAttr, IntegerAttr
from xdsl.dialects.func import ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, element_of, shapes
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.interfaces import is_elementwise, is_reshape_like
from edgeir.dialects.tfl.companions.stablehlo import CompositeOp
from edgeir.dialects.tfl.ops.joining import JoiningOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.pooling import Pool2DOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp, ReductionOp, UnsortedSegmentOp
from edgeir.passes.tfl.shapes.resize.before_and_after import Change
from edgeir.passes.tfl.shapes.size_edits import Edit, as_dim
from edgeir.passes.tfl.shapes.slices import solved_axis_map

_SUMS = tfl.SumOp | tfl.CumsumOp | tfl.BatchMatMulOp
_CONVOLUTIONS = tfl.Conv2DOp | tfl.DepthwiseConv2DOp
_TAKE_COUNTS = (
    (tfl.TopKV2Op | tfl.RangeOp | tfl.OneHotOp | tfl.ReverseSequenceOp | tfl.DynamicUpdateSliceOp)
    | (tfl.FillOp | tfl.TileOp | tfl.BroadcastToOp | tfl.ScatterNdOp | UnsortedSegmentOp)
    | (JoiningOp | ReturnOp)
)
"""Their integers may be the size of any tensor."""
_TAKE_POSITIONS = tfl.SplitVOp | tfl.RFFT2dOp | tfl.EmbeddingLookupOp | PaddingOp
"""Their integers concern the axes that they work along."""
_MOST_SIZES = 10
"""A constant with more elements is data."""
ROUNDING = 0.004
"""What 8 bits or float16 may have done to a factor."""


def kept_sizes(edits: Mapping[Operation, Edit], change: Change) -> Iterator[tuple[Operation, str]]:
    """The ops that are neither edited nor doubted yet, each with the first thing that it keeps."""
    ops = change.old.cfg.ops
    sizes = _changed_sizes((value for op in ops for value in op.operands), change)
    counts = _counts(ops, change)
    for op in ops:
        if not edits.get(op) and op not in change.doubts:
            found = [
                *_windows(op, change),
                *_paddings(op, change),
                *_numbers(op, change, sizes),
                *_factors(op, counts[op]),
                *_attributes(op, change),
            ]
            yield from ((op, doubt) for doubt in found[:1])


def _changed_sizes(values: Iterable[SSAValue], change: Change) -> set[int]:
    return {old for value in values for old, _ in change.axes(value).values() if old > 1}


def _windows(op: Operation, change: Change) -> Iterator[str]:
    if isinstance(op, Pool2DOp | _CONVOLUTIONS):
        window = op.window if isinstance(op, Pool2DOp) else change.old_shape(op.filter)[1:3]
        for axis, size in enumerate(window, 1):
            is_whole = isinstance(op, Pool2DOp) or change.old_shape(op.output)[axis:][:1] == (1,)
            if is_whole and size != 1 and size == change.axes(op.input).get(axis, (0, 0))[0]:
                yield f"keeps its window of {size}, which was the size of axis {axis}"


def _paddings(op: Operation, change: Change) -> Iterator[str]:
    """More at the end than at the start fills up to a length, or to whole strides of a window."""
    if not isinstance(op, PaddingOp) or not (amounts := change.fixed_sizes(op.padding)):
        return
    user = op.output.get_user_of_unique_use()
    strides = dict(enumerate(user.strides, 1)) if isinstance(user, Pool2DOp | _CONVOLUTIONS) else {}
    for axis, (old, new) in change.axes(op.input).items():
        before, after = amounts[2 * axis : 2 * axis + 2]
        is_in_step = axis in strides and ((as_dim(new) or old) - old) % strides[axis] == 0
        if after > before and not is_in_step:
            yield f"keeps its padding of {before} and {after} on axis {axis}, whose size was {old}"


def _numbers(op: Operation, change: Change, sizes: set[int]) -> Iterator[str]:
    """Small constants that hold an old size. An integer may also be its last index."""
    slides = isinstance(op, tfl.SliceOp) and not change.new[op.begin].is_known
    if slides or isinstance(op, _TAKE_POSITIONS):
        axis_map = solved_axis_map(op, change.old)
        parallel = [axis.operands for axis in axis_map.axes if axis.is_parallel] if axis_map else []
        sizes = {
            old
            for index, value in enumerate(op.operands)
            for axis, (old, _) in change.axes(value).items()
            if old > 1 and all(axes.get(index) != axis for axes in parallel)
        }
    elif not (is_elementwise(op) or isinstance(op, _TAKE_COUNTS)):
        return
    elif isinstance(op, JoiningOp) and change.new[op.results[0]].is_measured:
        return  # It builds a shape, which the op that takes it has to fit.
    for value in op.operands:
        numbers, suspects = change.new[value].numbers or (), sizes
        if is_integer(element_of(value)):
            suspects = sizes | {size - 1 for size in sizes if size > 2}
        elif _changed_sizes(op.results, change):
            continue  # An activation's 6.0 has nothing to do with a size of 6.
        if not change.new[value].is_changed and len(numbers) <= _MOST_SIZES:
            for number in sorted(suspects.intersection(numbers)):
                old = number if number in sizes else number + 1
                yield f"keeps the number {number:.0f}, though a size of {old:.0f} has changed"


def _counts(ops: Iterable[Operation], change: Change) -> dict[object, set[int]]:
    """The old numbers of terms that each op may make up for, being next to a changed reduction.

    They are handed on until the result meets weights, or is spread over the changed axis again.
    """
    counts: dict[object, set[int]] = defaultdict(set)
    handed_on: dict[SSAValue, set[int]] = defaultdict(set)
    for op in ops:
        is_plain = is_elementwise(op) or is_reshape_like(op) or isinstance(op, tfl.TransposeOp)
        is_reduction = isinstance(op, _SUMS | ReductionOp | ArgReductionOp)
        for value, result in product(op.operands, op.results[:1]):
            counts[op] |= handed_on[value]
            lost = len(change.axes(value)) - len(change.axes(result))
            if lost >= 0 and (is_plain or isinstance(op, ReductionOp)):
                handed_on[result] |= handed_on[value]
            if (lost > 0 and is_reduction) or isinstance(op, tfl.CumsumOp):
                handed_on[result] |= (own := _changed_products(value, change))
                if isinstance(op, _SUMS):  # The terms may be scaled before they are added.
                    counts[value.owner] |= own
    return counts


def _changed_products(value: SSAValue, change: Change) -> set[int]:
    old, new = change.old_shape(value), change.new[value].shape or ()
    choices = product((False, True), repeat=len(old) if len(old) <= _MOST_SIZES else 0)
    pairs = ([shapes.product(compress(shape, axes)) for shape in (old, new)] for axes in choices)
    return {before for before, after in pairs if before and before not in (1, after)}


def _uniform_value(value: SSAValue) -> float | None:
    """The real number that fills a constant."""
    stored = value.owner.input if isinstance(value.owner, tfl.DequantizeOp) else value
    if (array := constant_array(stored)) is None or not array.size:
        return None
    real = to_real(array, element_of(stored))
    return float(real.flat[0].real) if (real == real.flat[0]).all() else None


def _factors(op: Operation, counts: Collection[int]) -> Iterator[str]:
    """Means, variances and norms scale by N, N - 1, their roots or their ratio."""
    if isinstance(op, tfl.FullyConnectedOp | _CONVOLUTIONS) and counts:
        source = op.input.owner
        while is_reshape_like(source):
            source = source.operands[0].owner
        if isinstance(source, tfl.SumOp):  # Converters fold the factor of a mean into weights.
            yield "keeps its weights, which may divide by the old number of terms in its sum"
    if not isinstance(op, tfl.MulOp | tfl.DivOp) or not counts:
        return
    for factor, count in product(filter(None, map(_uniform_value, op.operands)), sorted(counts)):
        for form in count, count - 1, count**0.5, (count - 1) ** 0.5, count / (count - 1):
            distance = abs(abs(math.log(abs(factor))) - math.log(form))
            if distance < min(ROUNDING, math.log(form) / 10):
                yield f"keeps the factor {factor:.4g}, though a count of {count} has changed"


def _attributes(op: Operation, change: Change) -> Iterator[str]:
    """A delegate goes by the attributes of a composite, and not by its decomposition."""
    if isinstance(op, CompositeOp) and op.composite_attributes is not None:
        sizes = _changed_sizes((*op.operands, *op.results), change)
        for name, attribute in op.composite_attributes.data.items():
            for size in sorted(sizes.intersection(_numbers_in(attribute))):
                yield f"keeps {size} in its attribute '{name}', though that size has changed"


def _numbers_in(attribute: Attribute) -> list[float]:
    if isinstance(attribute, ArrayAttr):
        return [number for entry in attribute.data for number in _numbers_in(entry)]
    if isinstance(attribute, DenseIntOrFPElementsAttr):
        return list(attribute.get_values())
    return [attribute.value.data] if isinstance(attribute, IntegerAttr) else []
