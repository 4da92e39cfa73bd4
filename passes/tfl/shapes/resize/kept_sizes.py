"""The numbers that no repair has changed, although they may have been derived from an old size."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product

from xdsl.dialects.builtin import ArrayAttr, DenseIntOrFPElementsAttr, IntegerAttr
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AxisMap, constant_array, element_of, is_float, to_real
from edgeir.dialects.core.interfaces import is_elementwise, is_reshape_like
from edgeir.dialects.tfl.companions.stablehlo import CompositeOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.pooling import Pool2DOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp, ReductionOp
from edgeir.dialects.tfl.ops.window import WindowOp
from edgeir.passes.tfl.shapes.edits import Edit, as_dim
from edgeir.passes.tfl.shapes.resize.change import Change

ROUNDING = 0.004
"""What 8 bits or float16 may have done to a factor."""
_SUMS = tfl.SumOp | tfl.CumsumOp | tfl.BatchMatMulOp
_HOLD_NO_SIZES = tfl.TransposeOp | tfl.GatherOp | tfl.GatherNdOp
"""Their integers are axes, or indices, of which `Tables` warns."""
_MOST_SIZES = 10
"""A constant with more elements is data."""


def kept_sizes(edits: Mapping[Operation, Edit], change: Change) -> Iterator[tuple[Operation, str]]:
    """The ops that are neither edited nor doubted yet, each with the first thing that it keeps."""
    ops, counts = change.old.cfg.ops, _counts(change)
    sizes = _changed_sizes((value for op in ops for value in op.operands), change)
    for op in ops:
        if not edits.get(op) and op not in change.doubts:
            found = [*_windows(op, change), *_paddings(op, change, sizes), *_attributes(op, change)]
            found += [*_numbers(op, change, sizes), *_factors(op, counts[op])]
            yield from ((op, doubt) for doubt in found[:1])


def _changed_sizes(values: Iterable[SSAValue], change: Change) -> set[int]:
    return {old for value in values for old, _ in change.axes(value).values() if old > 1}


def _windows(op: Operation, change: Change) -> Iterator[str]:
    """A window that covered an axis, or a large pool that cut it into equal parts."""
    if isinstance(op, Pool2DOp | tfl.Conv2DOp | tfl.DepthwiseConv2DOp):
        window = op.window if isinstance(op, Pool2DOp) else change.old_shape(op.filter)[1:3]
        is_pool, counts = isinstance(op, Pool2DOp), dict(enumerate(change.old_shape(op.output)))
        for axis, size in enumerate(window, 1):
            old, _ = change.axes(op.input).get(axis, (0, 0))
            is_whole = size == old > 1 and (is_pool or counts.get(axis) == 1)
            if is_whole or (is_pool and size and size > 3 and old / size == counts.get(axis)):
                yield f"keeps its window of {size} on axis {axis}, whose size was {old}"


def _paddings(op: Operation, change: Change, sizes: set[int]) -> Iterator[str]:
    """More at the end than at the start fills up to a length, or to whole strides of a window."""
    if not isinstance(op, PaddingOp) or not (amounts := change.fixed_sizes(op.padding)):
        return
    user, changed = op.output.get_user_of_unique_use(), change.axes(op.input)
    strides = dict(enumerate(user.strides, 1)) if isinstance(user, WindowOp) else {}
    for axis, total in enumerate(change.old_shape(op.output)):
        (before, after), (old, new) = amounts[2 * axis : 2 * axis + 2], changed.get(axis, (0, 0))
        is_in_step = axis in strides and ((as_dim(new) or old) - old) % strides[axis] == 0
        concerns_change = axis in changed if changed else total in sizes
        if after > before and concerns_change and not is_in_step:
            yield f"keeps its padding of {before} and {after} on axis {axis}, which gave {total}"


def _attributes(op: Operation, change: Change) -> Iterator[str]:
    """A delegate goes by the attributes of a composite, and not by its decomposition."""
    if isinstance(op, CompositeOp) and op.composite_attributes is not None:
        sizes = _changed_sizes((*op.operands, *op.results), change)
        for name, attribute in op.composite_attributes.data.items():
            for size in sorted(sizes.intersection(_integers_in(attribute))):
                yield f"keeps {size} in its attribute '{name}', though that size has changed"


def _numbers(op: Operation, change: Change, sizes: set[int]) -> Iterator[str]:
    """Small constants that hold an old size. An integer may also be its last index, or half."""
    if is_reshape_like(op) or isinstance(op, _HOLD_NO_SIZES) or op in change.old.cfg.feeds:
        return
    users = [use.operation for result in op.results for use in result.uses]
    if users and change.new[op.results[0]].is_measured and all(map(is_reshape_like, users)):
        return  # It builds the shape for a reshape, which is repaired or refused.
    axis_map = change.old.axis_map(op) or AxisMap([])
    along = _worked_along(op, axis_map, change)
    for index, value in enumerate(op.operands):
        numbers, is_real = change.new[value].numbers or (), is_float(element_of(value))
        if change.new[value].is_changed or index == axis_map.axis_operand:
            continue
        if len(numbers) > _MOST_SIZES or (is_real and any(map(change.axes, op.results))):
            continue  # An activation's 6.0 has nothing to do with a size of 6.
        # The parameters of an op that works along axes concern those axes.
        olds = sizes & along if along and index not in axis_map.operand_axes else sizes
        for old, number in product(sorted(olds), numbers):
            is_last, is_half = old > 2 and number == old - 1, old > 6 and number == old / 2
            if number == old or (not is_real and (is_last or is_half)):
                yield f"keeps the number {number:.0f}, though a size of {old} has changed"


def _worked_along(op: Operation, axis_map: AxisMap, change: Change) -> set[int]:
    """The old size of each axis that is not parallel, or 0 if it has not changed."""
    parallel = [axis.operands for axis in axis_map.axes if axis.is_parallel]
    return {
        change.axes(op.operands[index]).get(axis, (0,))[0]
        for index in axis_map.operand_axes
        for axis in range(len(change.old_shape(op.operands[index])))
        if all(axes.get(index) != axis for axes in parallel)
    }


def _integers_in(attribute: Attribute) -> list[float]:
    if isinstance(attribute, ArrayAttr):
        return [number for entry in attribute.data for number in _integers_in(entry)]
    if isinstance(attribute, DenseIntOrFPElementsAttr):
        return list(attribute.get_values())
    return [attribute.value.data] if isinstance(attribute, IntegerAttr) else []


def _counts(change: Change) -> dict[object, set[int]]:
    """The old numbers of terms that each op may make up for, being next to a changed reduction.

    They are handed on until the result meets weights, or is spread over the changed axis again.
    """
    counts: dict[object, set[int]] = defaultdict(set)
    for op in change.old.cfg.ops:
        is_plain = is_elementwise(op) or is_reshape_like(op) or isinstance(op, tfl.TransposeOp)
        for value, result in product(op.operands, op.results[:1]):
            counts[op] |= counts[value]
            lost = len(change.axes(value)) - len(change.axes(result))
            if lost >= 0 and (is_plain or isinstance(op, ReductionOp)):
                counts[result] |= counts[value]
            is_reduction = lost > 0 and isinstance(op, _SUMS | ReductionOp | ArgReductionOp)
            if is_reduction or isinstance(op, tfl.CumsumOp):
                counts[result] |= (own := _changed_products(value, change))
                if isinstance(op, _SUMS):  # The terms may be scaled before they are added.
                    counts[value.owner] |= own
    return counts


def _changed_products(value: SSAValue, change: Change) -> set[int]:
    """A sum may go over a changed axis and any others, at once or in turn."""
    sizes, changed = change.old_shape(value)[:_MOST_SIZES], change.axes(value).keys()
    subsets = (axes for n in range(len(sizes)) for axes in combinations(range(len(sizes)), n + 1))
    return {math.prod(sizes[a] or 1 for a in axes) for axes in subsets if changed & axes} - {1}


def _factors(op: Operation, counts: set[int]) -> Iterator[str]:
    """Means, variances and norms scale by N, N - 1, their roots or their ratio."""
    if isinstance(op, tfl.FullyConnectedOp | tfl.ConvolutionOp) and counts:
        source = op.input.owner
        while is_reshape_like(source):
            source = source.operands[0].owner
        if isinstance(source, tfl.SumOp):  # Converters fold the factor of a mean into weights.
            yield "keeps its weights, which may divide by the old number of terms in its sum"
    if not isinstance(op, tfl.MulOp | tfl.DivOp):
        return
    for value, n in product(op.operands, sorted(counts)):
        stored = value.owner.input if isinstance(value.owner, tfl.DequantizeOp) else value
        if (array := constant_array(stored)) is None or not array.size:
            continue
        real = to_real(array, element_of(stored))
        if (factor := float(real.flat[0].real)) and (real == real.flat[0]).all():
            for form in map(math.log, (n, n - 1, n**0.5, (n - 1) ** 0.5, n / (n - 1))):
                if abs(abs(math.log(abs(factor))) - form) < min(ROUNDING, form / 10):
                    yield f"keeps the factor {factor:.4g}, though a count of {n} has changed"
