"""The packed rows with which a convolution finishes each channel.

A channel's result is `(sum + bias) * multiplier / 2 ** shift`. Its row holds those three numbers,
little-endian, in 5, 4 and 1 bytes.
"""

import numpy as np
from numpy.typing import ArrayLike

from edgeir.dialects.core.elements import Array

BIASES, MULTIPLIERS, SHIFTS = range(-(1 << 39), 1 << 39), range(1 << 32), range(1 << 6)
_FIELDS = (("bias", BIASES, 5), ("multiplier", MULTIPLIERS, 4), ("shift", SHIFTS, 1))
ROW_BYTES = sum(size for _, _, size in _FIELDS)


def pack(bias: ArrayLike, multiplier: ArrayLike, shift: ArrayLike) -> Array:
    """One row for each channel. Raises `ValueError` for a number that does not fit."""
    columns = np.broadcast_arrays(*map(np.atleast_1d, (bias, multiplier, shift)))
    fields = []
    for (name, valid, size), column in zip(_FIELDS, columns, strict=True):
        for number in (int(column.min()), int(column.max())):
            if number not in valid:
                raise ValueError(f"a {name} must be from {valid[0]} to {valid[-1]}, not {number}")
        fields.append(column.astype("<i8").view(np.uint8).reshape(-1, 8)[:, :size])
    return np.concatenate(fields, axis=1)


def unpack(rows: Array) -> list[Array]:
    """The biases, multipliers and shifts that the rows hold."""
    columns = []
    for _, valid, size in _FIELDS:
        field, rows = rows[:, :size], rows[:, size:]
        unsigned = field.astype(np.int64) @ (1 << 8 * np.arange(size))
        columns.append((unsigned - valid.start) % len(valid) + valid.start)
    return columns
