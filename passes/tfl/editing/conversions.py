"""Ops that convert a function's inputs and outputs from one element type to another."""

from typing import TypeGuard

from xdsl.dialects.builtin import IntegerType, Signedness, f32, i8, i16
from xdsl.ir import Attribute, Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import building, element_of, quantized, storage_of
from edgeir.dialects.core.quant import UniformQuantizedType, full_range
from edgeir.dialects.core.shapes import is_tensor

_UI8 = IntegerType(8, Signedness.UNSIGNED)
STORAGE: dict[str, Attribute] = {"float32": f32, "int8": i8, "uint8": _UI8, "int16": i16}


def is_convertible(element: Attribute) -> bool:
    """Whether it is float32, or one of the other storages with one valid scale."""
    has_scale = isinstance(element, UniformQuantizedType) and element.is_per_tensor
    return element == f32 or (has_scale and storage_of(element) in STORAGE.values())


def inside_input(argument: SSAValue) -> list[SSAValue]:
    """An input as the model computes with it: converted, if all of its users do that alike."""
    users = dict.fromkeys(use.operation for use in argument.uses)
    if all(_is_conversion(user) or _casts_pixels(user) for user in users):
        results: list[SSAValue] = [user.results[0] for user in users]
        elements = set(map(element_of, results))
        if len(elements) == 1 and is_convertible(*elements):
            return results
    return [argument]


def inside_output(value: SSAValue) -> SSAValue:
    """An output as the model computes it: before its conversion, if it has one."""
    if isinstance(op := value.owner, Operation) and _is_conversion(op):
        return op.operands[0] if is_convertible(element_of(op.operands[0])) else value
    return value


def _is_conversion(op: Operation) -> bool:
    return isinstance(op, tfl.QuantizeOp | tfl.DequantizeOp) and is_tensor(op.results[0].type)


def _casts_pixels(op: Operation) -> bool:
    """A model may take an image as plain bytes. To cast them is to dequantise with a scale of 1."""
    return isinstance(op, tfl.CastOp) and (element_of(op.input), element_of(op.output)) == (
        _UI8,
        f32,
    )


def with_scale(element: Attribute) -> Attribute:
    """Plain bytes as a quantised type; any other type as it is."""
    return quantized(_UI8, [1.0], [0]) if element == _UI8 else element


def restated(element: UniformQuantizedType, storage: IntegerType) -> Attribute:
    """A type of another storage for the same range. Only 16 to 8 bits loses anything."""
    (scale,), (zero_point,), old = element.scales, element.zero_points, element.storage_type
    if storage == old:
        return element
    if storage == i16:
        # LiteRT wants no zero point here, which takes one of the 8 new bits.
        return quantized(storage, [scale / 128], [0])
    factor = 1 << (old.bitwidth - storage.bitwidth)
    above_least = (zero_point - full_range(old)[0]) // factor
    return quantized(storage, [scale * factor], [full_range(storage)[0] + above_least])


def conversion(value: SSAValue, element: Attribute) -> list[Operation]:
    """The ops that give the value another element type; none if it has that type."""
    source, block = element_of(value), Block()
    with building(block):
        if source not in (f32, element) and not _can_requantize(source, element):
            value = _to_float(value)
        if element_of(value) != element:
            tfl.quantize(value, result_type=element)
    return [block.detach_op(op) for op in list(block.ops)]


def _can_requantize(source: Attribute, target: Attribute) -> bool:
    """Whether LiteRT has a kernel for the conversion."""
    storages = storage_of(source), storage_of(target)
    if storages == (i16, i16):
        return not (_is_offset_int16(source) or _is_offset_int16(target))
    return target != f32 and storages != (i16, _UI8)


def _is_offset_int16(element: Attribute) -> TypeGuard[UniformQuantizedType]:
    if not isinstance(element, UniformQuantizedType):
        return False
    return element.storage_type == i16 and any(element.zero_points)


def _to_float(value: SSAValue) -> SSAValue:
    if _is_offset_int16(element := element_of(value)):  # which LiteRT's DEQUANTIZE refuses
        steps = tfl.sub(tfl.cast(value, result_type=f32), float(element.zero_points[0]))
        return tfl.mul(steps, element.scales[0])
    return tfl.dequantize(value, result_type=f32)
