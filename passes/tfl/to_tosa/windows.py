"""Sliding windows as TOSA states them: with explicit padding, and fitting exactly."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.kernels.window import Window
from edgeir.dialects.tfl.kernels.common import window_of
from edgeir.passes import require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import sliced

MAX_WINDOW = 8192
"""Level 8K's limit on a kernel times its dilation, and on a stride."""


def window_over(op: tfl.WindowOp, sizes: Sequence[int], image: SSAValue) -> Window:
    """The op's window of these sizes. A stride or a dilation that is never taken becomes 1."""
    lengths = static_dims(image)[1:-1]
    return [
        replace(
            axis,
            stride=axis.stride if axis.positions(length) > 1 else 1,
            dilation=axis.dilation if axis.size > 1 else 1,
        )
        for axis, length in zip(window_of(op)(tuple(sizes), lengths), lengths, strict=True)
    ]


def require_within_level(window: Window) -> None:
    largest = max(max(axis.size * axis.dilation, axis.stride) for axis in window)
    require(largest <= MAX_WINDOW, f"TOSA has no windows or strides above {MAX_WINDOW}")


def fitted(op: tfl.WindowOp, sizes: Sequence[int], x: SSAValue) -> tuple[SSAValue, dict[str, Any]]:
    """The input without the last pixels that no window sees, and a convolution's properties."""
    window, counts = window_over(op, sizes, x), static_dims(op.results[0])[1:-1]
    require_within_level(window)
    seen = (range(axis.length_covered_by(n)) for axis, n in zip(window, counts, strict=True))
    return sliced(x, dict(enumerate(seen, 1))), {
        "pad": [end for axis in window for end in (axis.before, axis.after)],
        "stride": [axis.stride for axis in window],
        "dilation": [axis.dilation for axis in window],
    }
