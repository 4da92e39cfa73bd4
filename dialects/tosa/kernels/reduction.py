"""Reductions and Fourier transforms."""

import numpy as np

from edgeir.dialects.core import Array, Unsupported, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tosa.kernels.arithmetic import (
    as_working_floats,
    holds_floats,
    integer_type,
    narrowed,
    widened,
)
from edgeir.dialects.tosa.kernels.elementwise import extremum
from edgeir.dialects.tosa.ops import reduction
from edgeir.dialects.tosa.ops.linear import FFT2DOp, RFFT2DOp

_FOLDS: dict[type, np.ufunc] = {
    reduction.ReduceAllOp: np.logical_and,
    reduction.ReduceAnyOp: np.logical_or,
    reduction.ReduceProductOp: np.multiply,
    reduction.ReduceSumOp: np.add,
}


@kernel
def reduce(op: reduction.ReductionOp) -> Execute:
    axis = op.option("axis")
    fold = _FOLDS.get(type(op)) or extremum(op, largest=isinstance(op, reduction.ReduceMaxOp))
    if holds_floats(op.input):
        return lambda x: fold.reduce(as_working_floats(x), axis, keepdims=True).astype(x.dtype)
    if fold is np.add:
        # Each partial sum has to fit too.
        result = integer_type(op.output)
        return lambda x: narrowed(widened(x).cumsum(axis), result, "a sum").take([-1], axis)
    return lambda x: fold.reduce(x, axis, keepdims=True).astype(x.dtype)


@kernel
def argmax(op: reduction.ArgMaxOp) -> Execute:
    axis, dtype, larger = op.option("axis"), dtype_of_value(op.output), extremum(op, largest=True)
    if larger is np.maximum:
        return lambda x: x.argmax(axis).astype(dtype)
    return lambda x: (x == larger.reduce(x, axis, keepdims=True)).argmax(axis).astype(dtype)


@kernel
def fourier_transform(op: FFT2DOp | RFFT2DOp) -> Execute:
    if not holds_floats(op.input_real):
        raise Unsupported("it takes floats")
    is_inverse = isinstance(op, FFT2DOp) and op.option("inverse")

    def execute(real: Array, imaginary: Array | None = None) -> list[Array]:
        if any(size & (size - 1) for size in real.shape[1:]):
            raise ValueError(f"the sizes {list(real.shape[1:])} must be powers of two")
        if imaginary is None:
            spectrum = np.fft.rfft2(real.astype(np.float64))
        else:
            signal = real.astype(np.complex128)
            signal.imag = imaginary
            spectrum = np.fft.ifft2(signal, norm="forward") if is_inverse else np.fft.fft2(signal)
        return [spectrum.real.astype(real.dtype), spectrum.imag.astype(real.dtype)]

    return execute
