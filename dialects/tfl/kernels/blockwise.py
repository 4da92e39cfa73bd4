"""Weights whose rows are cut into blocks, each with a scale of its own."""

from math import prod

import numpy as np
from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import SSAValue

from edgeir.dialects.core import Array, Unsupported, element_of
from edgeir.dialects.core.constants import has_data, to_array
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType


def block_scales(weights: SSAValue) -> Array | None:
    """A `float32` for each block of each row; None if the weights are not blockwise."""
    element = element_of(weights)
    if not isinstance(element, DetailedQuantizedType):
        return None
    if element.kind.data != "blockwise":
        raise Unsupported(f"{element.kind} quantisation")
    if (scales := _detail(element, "scales")) is None:
        raise Unsupported("blockwise quantisation without the data of its scales")
    if (zero_points := _detail(element, "zero_points")) is not None and zero_points.any():
        raise Unsupported("blockwise quantisation with zero points")
    return scales.astype(np.float32)


def scaled_by_block(rows: Array, scales: Array) -> Array:
    """The real numbers that the rows stand for, given a row of scales for each."""
    blocks = scales.shape[-1]
    length = prod(rows.shape[1:]) // blocks
    scaled: Array = rows.reshape(len(rows), blocks, length) * scales[..., None]
    return scaled.reshape(rows.shape)


def _detail(element: DetailedQuantizedType, name: str) -> Array | None:
    tensor = element.details.data.get(name)
    value = tensor.data.get("value") if isinstance(tensor, DictionaryAttr) else None
    return to_array(value) if has_data(value) else None
