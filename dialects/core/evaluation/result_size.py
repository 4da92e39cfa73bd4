"""Refusing a result that is too large, before its memory is asked for.

The system may grant any amount, and end the process once it is used.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.evaluation.kernel import Execute
from edgeir.dialects.core.limits import MAX_TENSOR_ELEMENTS
from edgeir.dialects.core.ops import TensorOp, specialize
from edgeir.dialects.core.shapes import Shape, check_size, shape_of, static_shape, symbolic_runtime

_Sizes = tuple[int, ...]


def within_size(op: TensorOp, execute: Execute) -> Execute:
    """The kernel, behind a check where the op's types leave room for too large a result."""
    stated = [static_shape(shape_of(result)) for result in op.results]
    if all(sizes is not None and math.prod(sizes) <= MAX_TENSOR_ELEMENTS for sizes in stated):
        return execute

    @lru_cache(maxsize=1)
    def check(*shapes: _Sizes | None) -> None:
        check_size(stated, shapes)
        # No broadcast, product or lookup gives more than each element with each.
        if math.prod(map(math.prod, filter(None, shapes))) > MAX_TENSOR_ELEMENTS:
            check_size(_inferred(op, shapes), shapes)

    def checked(*operands: Any) -> Any:
        check(*(each.shape if isinstance(each, np.ndarray) else None for each in operands))
        return execute(*operands)

    return checked


def _inferred(op: TensorOp, shapes: Sequence[_Sizes | None]) -> Sequence[Shape]:
    """What the op's rule gives for operands of these shapes."""
    if symbolic_runtime(op.operand_types):
        return ()
    pairs = zip(op.operands, shapes, strict=True)
    operands = [value if sizes is None else sizes for value, sizes in pairs]
    try:
        return specialize(op, operands).infer_shapes() or ()
    except VerifyException:  # the kernel says what is wrong
        return ()
