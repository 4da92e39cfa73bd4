"""What the patterns ask of a `tfl` op's tensors, and how they hand them to the NPU."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from xdsl.ir import SSAValue

from edgeir.dialects import ethosu, tfl
from edgeir.dialects.core import AffineQuantizedType, Array, constant_array, dtype_of
from edgeir.dialects.core.bookkeeping import DEFAULT_SHAPE, tensor_metadata
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.quant import UniformQuantizedType
from edgeir.dialects.core.shapes import Dim, Dims, element_of, format_shape, shape_of
from edgeir.dialects.ethosu.base import BYTES, storage_name
from edgeir.dialects.ethosu.properties import Properties
from edgeir.dialects.tfl.kernels.common import activation_bounds, scale_and_zero_point
from edgeir.passes import decline, known, require


def quantized_bytes(value: SSAValue, what: str) -> AffineQuantizedType:
    element, storage = element_of(value), storage_name(value)
    require(storage in BYTES, f"{what} holds {storage}, not i8 or ui8")
    if not isinstance(element, UniformQuantizedType):
        decline(f"{what} has no positive scale")
    return element


def feature_map(value: SSAValue, what: str = "its input") -> Dims:
    """The sizes of a tensor that the NPU can read or write."""
    require(quantized_bytes(value, what).is_per_tensor, f"{what} has a scale for each channel")
    require(not is_variable(value), f"{what} is a variable")
    dims = known(shape_of(value), f"{what} has no known rank")
    shape = format_shape(dims)
    require(len(dims) <= 4, f"{what} has the shape {shape}, of a rank above 4")
    require(None not in dims[1:], f"{what} has the shape {shape}, with more dynamic than a batch")
    require(0 not in dims, f"{what} is empty")
    require(dims or constant_array(value) is not None, f"{what} is a scalar, and not constant")
    if None in dims and I64_ARRAY.accepts(stored := tensor_metadata(value).get(DEFAULT_SHAPE)):
        batch = next(iter(I64_ARRAY.decode(stored)), 1)
        require(batch == 1, f"the dynamic batch of {what} counts as its stored {batch}, not 1")
    return dims


def quantization(**values: SSAValue) -> Properties:
    """The properties that state the scale and zero point of each feature map, given by its name."""
    properties: Properties = {}
    for name, value in values.items():
        feature_map(value, "its result" if name == "ofm" else "its input")
        properties[f"{name}_scale"], properties[f"{name}_zero_point"] = scale_and_zero_point(value)
    return properties


def require_one_quantization(*values: SSAValue) -> None:
    encodings = {(storage_name(value), scale_and_zero_point(value)) for value in values}
    require(len(encodings) == 1, "its input and result are not quantised alike")


def largest_step(value: SSAValue) -> int:
    """How far a stored integer can be from the zero point."""
    limits, zero_point = np.iinfo(dtype_of(element_of(value))), scale_and_zero_point(value)[1]
    return max(limits.max - zero_point, zero_point - limits.min)


def require_no_overflow(largest: ArrayLike, shift: Array) -> None:
    """LiteRT holds a sum or a product in 32 bits, and there shifts it left if its scale is above 1.

    The NPU has more bits, and so saturates where that wraps around.
    """
    fits = np.asarray(largest) < 1 << np.clip(shift, 0, 31)
    require(fits.all(), "it may overflow LiteRT's 32 bits, which the NPU would not")


def clipping(op: tfl.HasActivation) -> Properties:
    """The properties for an op's fused activation."""
    name = op.option("fused_activation_function")
    require(name.startswith(("NONE", "RELU")), f"its fused {name} is no clip")
    bounds, limits = activation_bounds(op), np.iinfo(dtype_of(element_of(op.results[0])))
    if bounds == (limits.min, limits.max):
        return {}
    return {"activation": "CLIP", "clip_min": bounds[0], "clip_max": bounds[1]}


def viewed(value: SSAValue, shape: Sequence[Dim] | None = None) -> SSAValue:
    """A tensor as the NPU takes it, in another shape if one is given."""
    old = shape_of(value) or ()
    shape = old if shape is None else tuple(shape)
    sizes = [size or -1 for size in shape]
    if (array := constant_array(value)) is not None:
        return ethosu.const(array.reshape(sizes), element_of(value))
    return value if shape == old else ethosu.reshape(value, shape=sizes)


def written_as(value: SSAValue, result: SSAValue) -> SSAValue:
    """A value that takes the place of a result: it has its shape, and lies in memory."""
    view = viewed(value, shape_of(result))
    is_view = isinstance(view.owner, (ethosu.ReshapeOp, ethosu.SliceOp))
    return copied(view, result) if is_view else view


def copied(value: SSAValue, result: SSAValue) -> SSAValue:
    properties = quantization(ifm=result, ofm=result)
    return ethosu.identity(value, **properties, result_type=result.type)
