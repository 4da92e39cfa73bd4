"""Operator versions. A runtime refuses an operator whose version is newer than its kernel.

An op needs the highest version that any of its types or features came with.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from xdsl.dialects.builtin import DictionaryAttr, IntegerAttr, f32
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from edgeir.dialects.core.bookkeeping import PREFIX
from edgeir.dialects.core.elements import QuantizedType, StringType, storage_of
from edgeir.dialects.core.interfaces import known_rank
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.core.xdsl_compat import operands_of
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType

T = TypeVar("T")
Feature = Callable[[TensorOp], bool]
_RESULT = -1
"""Stands for the op's last result, in place of an operand's index."""
STORED_VERSION = f"{PREFIX}version"
"""The attribute that holds a file's version of an op, if that is not the lowest for it."""


def version_of(op: Operation) -> int:
    """The version to write. The file's holds only while the op needs what it needed on import."""
    required = required_version(op)
    if STORED_VERSION not in op.attributes:
        return required
    match op.attributes[STORED_VERSION]:
        case DictionaryAttr(
            data={"needed": IntegerAttr() as old, "stored": IntegerAttr() as stored}
        ):
            return stored.value.data if old.value.data == required else required
    return required


def is_newer_than(op: Operation, limit: int) -> bool:
    """Whether `version_of` is above the limit. It asks only about what came after that version."""
    if STORED_VERSION in op.attributes:
        return version_of(op) > limit
    return max(_needs(op, limit)) > limit


def forget_stored_version(op: Operation) -> None:
    """Let the op be written with the lowest version that supports it."""
    op.attributes.pop(STORED_VERSION, None)


def inherit_version(new: Operation, old: Operation) -> None:
    """Where a file understates an op's version, raise it only for what the op has gained."""
    if STORED_VERSION not in old.attributes:
        return
    needs = _needs(new)
    version = max([version_of(old), *(needs - _needs(old))])
    if version < max(needs):
        numbers = {"needed": max(needs), "stored": version}
        new.attributes[STORED_VERSION] = DictionaryAttr(
            {key: IntegerAttr(number, 64) for key, number in numbers.items()}
        )


def required_version(op: Operation) -> int:
    """The lowest operator version that supports the op's types and properties."""
    return max(_needs(op))


def _needs(op: Operation, after: int = 0) -> set[int]:
    """The versions that the op's types and features came with. Some up to `after` are left out."""
    if not isinstance(op, TensorOp):
        return {1}
    first, by_type, by_feature = _rules(op.name, after)
    needs = {first}
    for place, versions in by_type:
        needs.add(versions.get(_kind(op, place), 1))
    for version, has in by_feature:
        if has(op):
            needs.add(version)
    return needs


@cache
def _rules(
    op_name: str, after: int
) -> tuple[int, Sequence[tuple[int, Mapping[str, int]]], Sequence[tuple[int, Feature]]]:
    name = op_name.removeprefix("tfl.")
    by_type = [each for each in _BY_TYPE.get(name, {}).items() if max(each[1].values()) > after]
    by_feature = [(version, has) for version, has in _BY_FEATURE.get(name, ()) if version > after]
    return _FIRST_VERSION.get(name, 1), by_type, by_feature


def _tensor(op: Operation, place: int) -> SSAValue:
    return op.results[-1] if place == _RESULT else operands_of(op)[place]


def _kind(op: Operation, place: int) -> str:
    return storage_name(element_of(_tensor(op, place)))


@kept_with_attribute
def storage_name(element: Attribute) -> str:
    """A storage type as the tables spell it: as in MLIR, but `f8` and `string` for short."""
    return _spelled(storage_of(element))


@cache
def _spelled(storage: Attribute) -> str:
    text = "string" if isinstance(storage, StringType) else str(storage)
    return "f8" if text.startswith("f8") else text


def _all(*features: Feature) -> Feature:
    return lambda op: all(has(op) for has in features)


def _types(*kinds: str) -> Feature:
    """The leading operands are stored as these types."""
    return lambda op: all(_kind(op, place) == kind for place, kind in enumerate(kinds))


def _stored(place: int, *kinds: str) -> Feature:
    return lambda op: _kind(op, place) in kinds


def _set(prop: str) -> Feature:
    return lambda op: bool(op.option(prop))


def _other_than(prop: str, usual: object) -> Feature:
    return lambda op: op.option(prop) not in (usual, None)


def _rank_above(limit: int) -> Feature:
    return lambda op: any(known_rank(operand) > limit for operand in op.operands)


def _per_axis(place: int) -> Feature:
    def has(op: TensorOp) -> bool:
        element = element_of(_tensor(op, place))
        return isinstance(element, AffineQuantizedType) and element.axis is not None

    return has


def _in_nd_blocks(place: int) -> Feature:
    def has(op: TensorOp) -> bool:
        element = element_of(_tensor(op, place))
        return isinstance(element, DetailedQuantizedType) and bool(
            element.details.data.get("block_shape")
        )

    return has


def _plain_i16(op: TensorOp) -> bool:
    return _kind(op, 0) == "i16" and not isinstance(element_of(op.operands[0]), QuantizedType)


def _broadcasts_above_4d(op: TensorOp) -> bool:
    return shape_of(op.operands[0]) != shape_of(op.operands[1]) and _rank_above(4)(op)


def _is_not_4d(op: TensorOp) -> bool:
    return known_rank(op.operands[0]) != 4


def _is_grouped(op: TensorOp) -> bool:
    image, kernel = shape_of(op.operands[0]), shape_of(op.operands[1])
    return bool(image and kernel and image[-1] is not None and image[-1] != kernel[-1])


def _has_sparse_weights(op: TensorOp) -> bool:
    weights = op.operands[1]
    return isinstance(weights, OpResult) and weights.op.name.startswith("tfl.pseudo_sparse_")


def _widens_packed(op: TensorOp) -> bool:
    packed = ("i2", "i4", "ui4")
    return _kind(op, 0) in packed and _kind(op, _RESULT) not in (*packed, "f32", "f8")


def _scales_up(op: TensorOp) -> bool:
    elements = [element_of(value) for value in (*op.operands, *op.results)]
    scales = [e.scales[0] for e in elements if isinstance(e, AffineQuantizedType)]
    return len(scales) == 3 and scales[0] * scales[1] >= scales[2] > 0


_HYBRID = _types("f32", "i8")
_HYBRID_LSTM = _all(_types("f32"), _stored(2, "i8"))  # operand 1 may be absent
_ASYMMETRIC = _set("asymmetric_quantize_inputs")
_STATED_BIAS = _other_than("quantized_bias_type", f32)
_ANY_SCALE_I16 = _all(_types("i16"), _other_than("pot_scale_int16", True))


def _hybrid(hybrid: Feature, version: int, asymmetric: int) -> list[tuple[int, Feature]]:
    return [(version, hybrid), (asymmetric, _all(hybrid, _ASYMMETRIC))]


def for_each_op(table: Mapping[str, T]) -> dict[str, T]:
    """A table whose keys list several ops, with one entry for each."""
    return {name: entry for names, entry in table.items() for name in names.split()}


_FIRST_VERSION = {"basic_lstm": 2, "broadcast_to": 2}

_CAST = {"ui32": 2, "i8": 3, "ui16": 4, "f16": 5, "f64": 5, "bf16": 7, "i2": 8, "ui4": 8, "f8": 9}
_BY_TYPE: Mapping[str, Mapping[int, Mapping[str, int]]] = for_each_op(
    {
        # For each op: the index of an operand, and the version that each of its types came with.
        "abs": {0: {"i8": 2, "ui8": 2, "i16": 3, "i32": 5}},
        "add": {0: {"i8": 2, "i64": 4, "f16": 6}},
        "arg_max arg_min": {0: {"i8": 2, "i1": 3}},
        "average_pool_2d max_pool_2d": {0: {"i8": 2, "i16": 3}},
        "batch_matmul": {0: {"i8": 2, "i16": 3}, 1: {"i2": 5, "i4": 5, "ui4": 5}},
        "batch_to_space_nd space_to_batch_nd": {0: {"i8": 2, "i16": 4}},
        "broadcast_to": {0: {"i8": 3, "i16": 3, "f8": 4, "f16": 5}},
        "cast": {0: _CAST | {"i4": 6}, _RESULT: _CAST},
        "concatenation": {0: {"i8": 2, "i16": 3, "ui32": 4, "i4": 5, "f16": 6, "f8": 7}},
        "conv_2d": {0: {"i8": 3, "i16": 4}, 1: {"i4": 7}},
        "cos sin": {0: {"f16": 2}},
        "depth_to_space space_to_depth": {0: {"i8": 2}},
        "depthwise_conv_2d": {0: {"i8": 3, "i16": 5}, 1: {"i4": 7}},
        "dequantize": {0: {"i8": 2, "i16": 3, "f16": 3, "i4": 6, "i2": 7, "ui4": 8, "f8": 9}},
        "dynamic_update_slice": {0: {"f16": 3, "i16": 4, "i4": 5, "bf16": 6}, 2: {"i64": 2}},
        "embedding_lookup": {1: {"i4": 4, "i2": 5}},
        "equal": {0: {"i8": 2, "string": 3, "i16": 5}},
        "exp log reduce_prod sqrt": {0: {"i8": 2, "i16": 2}},
        "fill": {1: {"i1": 2, "string": 2, "i8": 3, "i16": 3, "f16": 4, "f8": 5}},
        "floor_div": {0: {"f32": 2, "i8": 3, "i16": 3}},
        "floor_mod": {0: {"i8": 2, "i16": 2}},
        "fully_connected": {0: {"i8": 4, "i16": 7}, 1: {"i2": 14}},
        "gather": {0: {"i8": 2, "i1": 3, "i16": 4, "i4": 7, "f8": 8}, 1: {"i16": 6}},
        "gather_nd": {0: {"string": 2, "i16": 3, "i1": 5, "f8": 6}, 1: {"i16": 4}},
        "gelu": {0: {"i8": 2, "ui8": 2, "f16": 3}},
        "greater": {0: {"i8": 2, "f16": 3}},
        "greater_equal less": {0: {"i8": 2, "i16": 3}},
        "l2_normalization less_equal log_softmax squared_difference sum": {0: {"i8": 2}},
        "leaky_relu": {0: {"i16": 2}},
        "logistic relu6 rsqrt tanh": {0: {"i8": 2, "i16": 3}},
        "maximum minimum": {0: {"i8": 2, "i16": 4}},
        "mean mirror_pad reduce_max reduce_min": {0: {"i8": 2, "i16": 3}},
        "mul": {0: {"i8": 2, "i16": 4, "i64": 5, "complex<f32>": 6, "ui32": 7, "f16": 8}},
        "not_equal": {0: {"i8": 2, "string": 3, "i16": 4}},
        "pack": {0: {"i8": 2, "i16": 3, "ui32": 4, "f8": 5}},
        "pad padv2": {0: {"i8": 2, "i16": 3, "i1": 5, "f8": 6}},
        "quantize": {0: {"i4": 4, "ui4": 5}, _RESULT: {"i16": 2, "i4": 4, "ui4": 5}},
        "range": {0: {"i64": 2}},
        "relu": {0: {"i8": 2, "ui8": 2, "i16": 3}},
        "resize_bilinear resize_nearest_neighbor": {0: {"i8": 2, "i16": 4}},
        "reverse_v2": {0: {"i1": 2, "i8": 3, "f8": 4}},
        "select": {1: {"ui32": 4}},
        "select_v2": {1: {"ui32": 2}},
        "sign": {0: {"i32": 2}},
        "slice": {0: {"i8": 2, "string": 3, "i16": 4, "ui32": 6, "i4": 7, "f16": 8}},
        "softmax": {0: {"i8": 2, "i16": 3, "f16": 4}},
        "sparse_to_dense": {2: {"i64": 2, "i8": 3, "ui8": 3}},
        "split": {1: {"i8": 2, "i32": 3, "i16": 4, "f8": 5}},
        "split_v": {0: {"i8": 2, "f8": 3}},
        "squeeze": {0: {"string": 2}},
        "strided_slice": {0: {"i8": 2, "i1": 3, "string": 5, "ui32": 7}},
        "sub": {0: {"i8": 2, "i64": 4}},
        "svdf": {0: {"i8": 3}},
        "tile": {0: {"string": 2, "i8": 3}},
        "topk_v2": {0: {"i8": 2, "i16": 3}, 1: {"i16": 3}, _RESULT: {"i16": 3}},
        "transpose": {0: {"i8": 2, "i1": 3, "i16": 5, "i4": 7, "bf16": 8, "f16": 9}},
        "transpose_conv": {1: {"i8": 2}},
        "unpack": {0: {"i8": 2, "ui8": 2, "i1": 3, "i16": 4, "f16": 5, "bf16": 5, "f8": 6}},
    }
)

_BY_FEATURE: Mapping[str, Sequence[tuple[int, Feature]]] = for_each_op(
    {
        "abs": [(4, _plain_i16)],
        "add": [(3, _ANY_SCALE_I16), (5, _plain_i16)],
        "batch_matmul": [(4, _all(_HYBRID, _ASYMMETRIC)), (5, _in_nd_blocks(1))],
        "batch_to_space_nd space_to_batch_nd": [(3, _is_not_4d)],
        "bidirectional_sequence_lstm": _hybrid(_HYBRID_LSTM, 2, 3),
        "bidirectional_sequence_rnn rnn unidirectional_sequence_rnn": _hybrid(_HYBRID, 2, 3),
        "cast": [(10, _widens_packed)],
        "conv_2d": [
            (2, _HYBRID),
            (5, _all(_HYBRID, _per_axis(1))),
            (6, _is_grouped),
            (8, _all(_types("i16", "i8"), _STATED_BIAS)),
        ],
        "depthwise_conv_2d": [
            (2, _other_than("dilation_h_factor", 1)),
            (2, _other_than("dilation_w_factor", 1)),
            (4, _HYBRID),
            (6, _all(_HYBRID, _per_axis(1))),
        ],
        "dequantize": [(5, _all(_types("i8"), _per_axis(0))), (10, _in_nd_blocks(0))],
        "div": [(2, _broadcasts_above_4d)],
        "embedding_lookup": [(4, _per_axis(1))],
        "fake_quant": [(2, _set("narrow_range"))],
        "fully_connected": [
            (2, _other_than("weights_format", "DEFAULT")),
            *_hybrid(_HYBRID, 3, 9),
            (5, _set("keep_num_dims")),
            (6, lambda op: len(op.operands) == 2),
            (8, _has_sparse_weights),
            (10, _types("i8", "i4")),
            (11, _all(_types("i16", "i8"), _STATED_BIAS)),
            (12, _all(_HYBRID, _per_axis(1))),
            (13, _types("i16", "i4")),
            (15, _set("quant_spec")),
            (16, _in_nd_blocks(1)),
        ],
        "gather": [(5, _set("batch_dims"))],
        "lstm": _hybrid(_HYBRID_LSTM, 3, 4),
        "maximum minimum": [(3, _broadcasts_above_4d)],
        "mul": [(3, _scales_up), (7, _plain_i16)],
        "pad padv2": [(4, _rank_above(4))],
        "quantize": [(3, _per_axis(_RESULT))],
        "resize_bilinear": [(3, _set("half_pixel_centers"))],
        "resize_nearest_neighbor": [(3, _set("half_pixel_centers")), (3, _set("align_corners"))],
        "select": [(3, _rank_above(4))],
        "slice": [(5, _rank_above(4))],
        "strided_slice": [
            (4, _rank_above(4)),
            (6, _set("ellipsis_mask")),
            (6, _set("new_axis_mask")),
            (8, _set("offset")),
        ],
        "sub": [(3, _broadcasts_above_4d), (5, _ANY_SCALE_I16)],
        "svdf": _hybrid(_HYBRID, 2, 4),
        "transpose": [(4, _rank_above(4)), (6, _rank_above(5)), (8, _rank_above(6))],
        "transpose_conv": [
            (3, lambda op: len(op.operands) > 3 and present(op.operands[3]) is not None),
            (4, _other_than("fused_activation_function", "NONE")),
            (5, _all(_stored(2, "i16"), _STATED_BIAS)),
        ],
        # Google gives 16-bit LSTMs version 5, which no runtime registers.
        "unidirectional_sequence_lstm": [
            *_hybrid(_HYBRID_LSTM, 2, 3),
            (4, _set("diagonal_recurrent_tensors")),
        ],
        "where": [(2, lambda op: _kind(op, 0) != "i1")],
    }
)
