"""Kernels that give each element another type, and the Fourier transform."""

from math import inf

import numpy as np
from xdsl.dialects.builtin import IntegerType

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel, storage_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.quant import full_range
from edgeir.dialects.tfl.kernels.encoding import COMPLEX, FLOATS, STRINGS, kind_of
from edgeir.dialects.tfl.kernels.specialization import specialized

_PARTS: dict[type, Unary] = {
    tfl.RealOp: np.real,
    tfl.ImagOp: np.imag,
    tfl.ComplexAbsOp: lambda x: np.abs(x.astype(np.complex128)).astype(x.real.dtype),
}


@kernel
def cast(op: tfl.CastOp) -> Execute:
    """Floats saturate and integers wrap. Scales and imaginary parts are dropped."""
    if STRINGS in (kind_of(op.input), kind_of(op.output)):
        raise Unsupported("strings")
    dtype, storage = dtype_of_value(op.output), storage_of(element_of(op.output))
    if kind_of(op.output) == COMPLEX:
        return lambda x: x.astype(dtype)
    narrowest_to_wrap = inf if kind_of(op.input) == FLOATS else 8
    if not isinstance(storage, IntegerType) or not 1 < storage.bitwidth < narrowest_to_wrap:
        return lambda x: x.real.astype(dtype)
    low, high = full_range(storage)

    def saturate(x: Array) -> Array:
        wide = x.real.astype(np.float64)
        # No float holds the largest 64-bit integer. NaN gives the largest too, as in LiteRT.
        return np.where(wide < high, np.maximum(wide, low).astype(dtype), dtype.type(high))

    return saturate


@kernel
def bitcast(op: tfl.BitcastOp) -> Execute:
    dtype = dtype_of_value(op.output)

    def execute(x: Array) -> Array:
        if x.itemsize > dtype.itemsize:
            return np.ascontiguousarray(x[..., None]).view(dtype)
        if x.itemsize < dtype.itemsize:
            return np.ascontiguousarray(x).view(dtype).squeeze(-1)
        return x.view(dtype)

    return execute


@kernel
def complex_to_real(op: tfl.RealOp | tfl.ImagOp | tfl.ComplexAbsOp) -> Execute:
    return _PARTS[type(op)]


@kernel
@specialized("fft_length")
def rfft2d(op: tfl.RFFT2dOp) -> Execute:
    """LiteRT too works in double precision, and rounds once."""
    return lambda x, sizes: np.fft.rfft2(x.astype(np.float64), sizes.tolist()).astype(np.complex64)
