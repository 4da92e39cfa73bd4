"""Functions on floats that round as C's library and plain C loops do.

The last bit matters where a result goes on to be quantised or compared.
"""

import ctypes
import math
import sys
from collections.abc import Callable
from functools import cache

import numpy as np

from edgeir.dialects.core.elements import Array

Unary = Callable[[Array], Array]

_ERFC_VANISHES = 26.0


def rounded_once(function: Unary) -> Unary:
    """The function, computed in doubles, as NumPy's narrower ones may be a few last places out."""
    return lambda x: function(x.astype(np.float64)).astype(x.dtype)


@cache
def from_c_library(name: str) -> Unary:
    """A function on `float32` of this machine's C library, which LiteRT calls too. It is slow."""
    library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    function = ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float)((name, library))
    return np.vectorize(function, otypes=[np.float32])


exp = rounded_once(np.exp)
log = rounded_once(np.log)
tanh = rounded_once(np.tanh)


def logistic(x: Array) -> Array:
    return np.asarray(np.reciprocal(1 + exp(-x)))


def elu(x: Array) -> Array:
    return np.where(x < 0, rounded_once(np.expm1)(x), x)


def hard_swish(x: Array) -> Array:
    return np.asarray(x * np.clip(x + 3, 0, 6) / 6)


def gelu(x: Array, own_erfc: Unary | None = None) -> Array:
    return np.asarray(0.5 * x * (own_erfc or rounded_once(erfc))(x * -math.sqrt(0.5)))


def approximate_gelu(x: Array, tanh: Unary = tanh) -> Array:
    return np.asarray(0.5 * x * (1 + tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))))


def erfc(x: Array) -> Array:
    """1 - erf(x) for doubles, to ten digits."""
    z = np.minimum(np.abs(x), _ERFC_VANISHES)
    tail = np.exp(-x * x) * _scaled_erfc()(1 / (3 + z))
    return np.asarray(np.where(x < 0, 2 - tail, tail))


@cache
def _scaled_erfc() -> np.polynomial.Chebyshev:
    """exp(z * z) * erfc(z), which is nearly a polynomial in 1 / (3 + z)."""

    def sample(points: Array) -> Array:
        return np.array([math.exp(z * z) * math.erfc(z) for z in 1 / points - 3])

    return np.polynomial.Chebyshev.interpolate(sample, 14, [1 / (3 + _ERFC_VANISHES), 1 / 3])


def sum_in_order(rows: Array) -> Array:
    """Add up the last axis from left to right, where NumPy would add in pairs."""
    if rows.shape[-1] == 0:
        return np.zeros(rows.shape[:-1], rows.dtype)
    return np.cumsum(rows, axis=-1, dtype=rows.dtype)[..., -1].copy()
