"""What makes one program worth more to a search than another."""

from collections.abc import Hashable, Iterator

import numpy as np

from edgeir.dialects.core.elements import is_float, is_integer
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.passes.checker.sketch import Sketch, Tensor, Value


def features_of(sketch: Sketch) -> Iterator[Hashable]:
    """Coarse facts about each operand and property, by which two programs count as different."""
    for op in sketch.ops().values():
        for name, value in op.properties.items():
            yield op.kind, name, value if isinstance(value, str | bool) else None
        for index, values in enumerate(op.operands):
            place = op.kind, index
            yield place, len(values)
            for value in values:
                yield from ((place, fact) for fact in _facts(sketch, value))


def _facts(sketch: Sketch, value: Value) -> Iterator[Hashable]:
    if (tensor := sketch.like(value)) is not None:
        element = tensor.element
        is_scaled = isinstance(element, AffineQuantizedType)
        yield (element.storage_type, element.axis) if is_scaled else element  # type: ignore[attr-defined]
        yield "rank", len(tensor.sizes), 1 in tensor.sizes
        yield "dynamic", min(len(tensor.dynamic), 2)
    node = sketch.nodes[value.node]
    if isinstance(node, Tensor) and node.data is not None and node.data.dtype.kind in "if":
        yield "signs", bool((node.data < 0).any()), bool((node.data > 0).any())


def dullness(sketch: Sketch) -> float:
    """How much a program has that hides faults: sizes of 1, factors of 0 or 1, and clamps."""
    score = 0.5 * len(sketch.also_returned)
    for tensor in sketch.tensors().values():
        if tensor.data is None:
            score += tensor.sizes.count(1) + max(3 - len(tensor.sizes), 0) + len(tensor.dynamic)
        elif is_float(tensor.element):
            score += 2 * bool(np.isin(tensor.data, (0, 1)).all())
            score += 0.5 * tensor.sizes.count(1) + 0.5 * (tensor.data.size == 1)
        elif is_integer(tensor.element):
            score += 0.5 * (not tensor.data.any())
    for op in sketch.ops().values():
        score += 0.5 * sum(value is not False for value in op.properties.values())
    return score
