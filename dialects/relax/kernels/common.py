"""What several kernels need. Types may leave dtypes open, so these look at the arrays."""

from typing import Any

import numpy as np

from edgeir.dialects.core.elements import Array, dtype_of
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.kernels.fixed_point import divide_towards_zero
from edgeir.dialects.relax.dtypes import ELEMENTS
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.symbolic import Dim, Expr, evaluate


def dtype_property(op: RelaxOp, name: str) -> np.dtype[Any] | None:
    return None if op.option(name) is None else dtype_of(ELEMENTS[op.option(name)])


def widened(x: Array) -> Array:
    """Half precision as `float32`, in which sums neither stall nor overflow."""
    return x.astype(np.float32) if x.dtype.name in ("float16", "bfloat16") else x


def summable(x: Array) -> Array:
    """The elements in a dtype that has room for their sum."""
    is_narrow_integer = x.dtype.kind in "biu" and x.itemsize < 8
    return x.astype(np.int64) if is_narrow_integer else widened(x)


def mean_of(sums: Array, counts: Array) -> Array:
    """The mean, which for integers is rounded towards zero."""
    if sums.dtype.kind in "iu":
        return divide_towards_zero(sums, np.maximum(counts, 1).astype(sums.dtype))
    return np.asarray(sums / counts.astype(sums.dtype))


def number(value: float | Dim, evaluator: Evaluator) -> Any:
    """A property's number, with the sizes that its symbols have now."""
    return evaluate(value, evaluator.symbols) if isinstance(value, Expr) else value
