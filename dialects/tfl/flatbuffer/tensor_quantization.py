"""A tensor's `QuantizationParameters`, as an element type and tensor metadata."""

import numpy as np
from xdsl.dialects.builtin import IntegerType
from xdsl.ir import Attribute

from edgeir.dialects.core import AffineQuantizedType, Array, Shape, quantized
from edgeir.dialects.core.bookkeeping import Metadata
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.limits import MAX_FOLDED_ELEMENTS
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table

DETAIL_TABLES = {
    "custom": "CustomQuantization",
    "blockwise": "BlockwiseQuantization",
    "multi_axis": "MultiAxisQuantization",
    "mx": "MXQuantization",
}
"""The schema's table for each kind of `DetailedQuantizedType`."""

_RANGE = {"min": keys.MIN, "max": keys.MAX}
_AFFINE = {"scale": keys.SCALE, "zeroPoint": keys.ZERO_POINT}


def _count(vector: Array | None) -> int:
    return 0 if vector is None else len(vector)


def _range_fits(count: int, scales: int, shape: Shape) -> bool:
    return count in (0, 1, scales) or shape is None or count in shape or None in shape


def read_quantization(
    stored: Table, element: Attribute, shape: Shape, metadata: Attributes
) -> Attribute:
    """The element type with the stored scales; what it cannot hold goes to `metadata`."""
    axis, count = 0, 0
    if _count(stored.scale) and isinstance(element, IntegerType) and is_integer(element):
        element = affine = _affine_type(stored, element, shape)
        axis, count = affine.axis or 0, len(stored.scale)
        if _count(stored.zeroPoint) != count:
            keys.ZERO_POINT_COUNT.put(metadata, _count(stored.zeroPoint))
    if stored.quantizedDimension != axis:
        keys.QUANTIZED_DIMENSION.put(metadata, stored.quantizedDimension)
    for field, key in (_RANGE if count else _RANGE | _AFFINE).items():
        if size := _count(getattr(stored, field)):
            if field in _RANGE and not _range_fits(size, count, shape):
                raise Refusal(f"its {size} values of '{field}' fit none of its dimensions")
            key.put(metadata, getattr(stored, field))
    return element


def is_axis_of(axis: int, rank: int) -> bool:
    """Whether LiteRT takes it as the `quantized_dimension` of a tensor with scales."""
    return axis >= 0 and (rank == 0 or axis < rank)


def axis_fault(tensor: Table) -> str | None:
    stored, rank = tensor.quantization, _count(tensor.shape)
    if stored is None or not _count(stored.scale) or is_axis_of(stored.quantizedDimension, rank):
        return None
    axis = stored.quantizedDimension
    return f"LiteRT refuses this model: a tensor of rank {rank} is quantised along axis {axis}"


def _affine_type(stored: Table, storage: IntegerType, shape: Shape) -> AffineQuantizedType:
    count, zero_points = len(stored.scale), stored.zeroPoint
    if _count(zero_points) != count:
        if _count(zero_points) > 1 and np.ptp(zero_points):
            raise Refusal(f"it has {count} scales, but {len(zero_points)} zero points")
        zero_points = np.full(count, zero_points[0] if _count(zero_points) else 0)
    # Old converters gave a bias the axis of its filter.
    axis = None if count == 1 else 0 if shape and len(shape) == 1 else stored.quantizedDimension
    return quantized(storage, stored.scale, zero_points, axis)


def write_quantization(
    schema: Schema, element: Attribute, shape: Shape, metadata: Metadata
) -> Table:
    """The table for a tensor, without any details; None if it would be empty."""
    fields: dict[str, object] = {}
    axis, count = keys.QUANTIZED_DIMENSION.get(metadata, 0), 0
    if isinstance(element, AffineQuantizedType):
        count = len(element.scales)
        with np.errstate(over="ignore", invalid="ignore"):
            fields["scale"] = np.array(element.scales, np.float32)
        fields["zeroPoint"] = _zero_points(element, keys.ZERO_POINT_COUNT.get(metadata))
        if element.axis is not None and not (shape and len(shape) == 1):
            axis = element.axis
    if metadata:
        for field, key in (_RANGE if count else _RANGE | _AFFINE).items():
            vector = key.get(metadata)
            if vector is not None and (field in _AFFINE or _range_fits(len(vector), count, shape)):
                fields[field] = vector
    if not fields and not axis:
        return None
    return schema.new("QuantizationParameters", quantizedDimension=axis, **fields)


def _zero_points(element: AffineQuantizedType, stored_count: int | None) -> Array | None:
    points = element.zero_points
    if stored_count == 0 and not any(points):
        return None
    if stored_count and 0 < stored_count <= MAX_FOLDED_ELEMENTS and len(set(points)) == 1:
        points = points[:1] * stored_count
    return np.array(points, np.int64)
