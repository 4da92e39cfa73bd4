"""Casts and rescales."""

import numpy as np
from xdsl.dialects.builtin import IntegerType, Signedness, i32

from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tosa.kernels.arithmetic import (
    apply_scale_16,
    apply_scale_32,
    as_signed,
    centered,
    holds_floats,
    integer_type,
    limits,
    require_within,
    wrapped,
)
from edgeir.dialects.tosa.ops.conversion import CastOp, RescaleOp


@kernel
def cast(op: CastOp) -> Execute:
    dtype = dtype_of_value(op.output)
    if holds_floats(op.output) or dtype.kind == "b":
        return lambda x: x.astype(dtype)
    type = integer_type(op.output)
    if not holds_floats(op.input):
        return lambda x: wrapped(x, type)
    low, high = limits(type)

    def execute(x: Array) -> Array:
        whole = np.rint(x.astype(np.float64))
        if np.isnan(whole).any():
            raise ValueError("a NaN is cast to an integer, which TOSA leaves undefined")
        # No double is the highest integer of 64 bits.
        return np.where(whole >= high, dtype.type(high), np.maximum(whole, low).astype(dtype))

    return execute


@kernel
def rescale(op: RescaleOp) -> Execute:
    is_input_signed, is_output_signed = (
        not op.option(f"{s}_unsigned") for s in ("input", "output")
    )
    signedness = Signedness.SIGNLESS if is_output_signed else Signedness.UNSIGNED
    low, high = limits(IntegerType(integer_type(op.output).bitwidth, signedness))
    scale32, twice = op.option("scale32"), op.option("rounding_mode") == "DOUBLE_ROUND"
    dtype = dtype_of_value(op.output)
    integer_type(op.input)

    def execute(
        x: Array, multiplier: Array, shift: Array, input_zp: Array, output_zp: Array
    ) -> Array:
        value = centered(as_signed(x, is_input_signed), input_zp, np.dtype(np.int64))
        scale = multiplier.astype(np.int64), shift.astype(np.int64)
        scaled = apply_scale_32(value, *scale, twice) if scale32 else apply_scale_16(value, *scale)
        scaled += as_signed(output_zp, is_output_signed).item()
        if not scale32:
            require_within(scaled, *limits(i32), "a scaled number")
        return np.clip(scaled, low, high, out=scaled).astype(dtype).reshape(x.shape)

    return execute
