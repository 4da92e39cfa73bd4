"""What makes one program worth more to a search than another."""

from collections.abc import Hashable, Iterator

import numpy as np

from edgeir.dialects.core.elements import is_float, is_integer
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.passes.checker.definitions import operands_of
from edgeir.passes.checker.sketch import Sketch, Tensor, Value

_SHORT = 8


def features_of(sketch: Sketch) -> Iterator[Hashable]:
    """Coarse facts about each operand and property, by which two programs count as different."""
    for number, op in sketch.ops().items():
        yield op.kind, "doublings", _doublings(sketch, number)
        for name, value in op.properties.items():
            yield op.kind, name, value if isinstance(value, str | bool) else None
        for index, values in enumerate(op.operands):
            place = op.kind, index
            yield place, len(values)
            for value in values:
                yield from ((place, fact) for fact in _facts(sketch, value))


def _doublings(sketch: Sketch, number: int) -> int | None:
    """How much an op lengthens the longest axis of its first operand, or shortens it."""
    values = Value(number), *sketch.op(number).inputs[:1]
    lengths = [max(t.sizes, default=1) for t in map(sketch.like, values) if t is not None]
    if len(lengths) < 2:
        return None
    return int(np.clip(np.log2(lengths[0] / lengths[1]), -2, 2))


def _facts(sketch: Sketch, value: Value) -> Iterator[Hashable]:
    if (tensor := sketch.like(value)) is not None:
        element = tensor.element
        is_scaled = isinstance(element, AffineQuantizedType)
        yield (element.storage_type, element.axis) if is_scaled else element  # type: ignore[attr-defined]
        yield "rank", len(tensor.sizes), 1 in tensor.sizes
        yield "long", max(tensor.sizes, default=0) > _SHORT
        yield "dynamic", min(len(tensor.dynamic), 2)
    node = sketch.nodes[value.node]
    if isinstance(node, Tensor) and node.data is not None and node.data.dtype.kind in "if":
        yield "signs", bool((node.data < 0).any()), bool((node.data > 0).any())


def dullness(sketch: Sketch) -> float:
    """How much a program has that hides faults: sizes of 1, factors of 0 or 1, and clamps."""
    score = 0.5 * len(sketch.also_returned)
    # A program without arguments is judged on one set of numbers.
    score += 4 * all(tensor.data is not None for tensor in sketch.tensors().values())
    for tensor in sketch.tensors().values():
        if tensor.data is None:
            score += tensor.sizes.count(1) + max(3 - len(tensor.sizes), 0) + len(tensor.dynamic)
        elif is_float(tensor.element):
            score += 2 * bool(np.isin(tensor.data, (0, 1)).all())
            score += 0.5 * tensor.sizes.count(1) + 0.5 * (tensor.data.size == 1)
        elif is_integer(tensor.element):
            score += 0.5 * (not tensor.data.any())
    for number, op in sketch.ops().items():
        # A slice, a pad or a resize that keeps its size most likely does nothing.
        if any(operand.is_index for operand in operands_of(op.kind)):
            type = sketch.types.get(Value(number))
            score += any(type == sketch.types.get(value) for value in op.inputs[:1])
        score += 0.5 * sum(value is not False for value in op.properties.values())
    return score
