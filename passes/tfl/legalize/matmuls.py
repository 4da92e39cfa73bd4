"""Matrix products, as each other and as convolutions."""

import math
from enum import Enum, auto

import numpy as np
from xdsl.dialects.builtin import IntegerType, Signedness, f32, i8, i16, i32
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.elements import Array, QuantizedType, storage_of
from edgeir.dialects.core.ops import present
from edgeir.dialects.core.quant import AffineQuantizedType, full_range, quantized
from edgeir.dialects.core.shapes import Dims, element_of, product, static_shape
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.dialects.tfl.targets import Target
from edgeir.passes import decline, known, pattern, rebuild, require
from edgeir.passes.rewrite.matching import dims, only_if
from edgeir.passes.rewrite.replacement import Rounded
from edgeir.passes.tfl.build import joined
from edgeir.passes.tfl.legalize.activations import activated
from edgeir.passes.tfl.legalize.builders import part, require_few, reshaped, stored, transposed
from edgeir.passes.tfl.legalize.scales import affine

_MAX_WEIGHT = 127
_UI8 = IntegerType(8, Signedness.UNSIGNED)
_CONVOLUTION_TYPES = ((f32, f32, f32), (i8, i8, i8), (_UI8, _UI8, _UI8), (i16, i8, i16))
"""The storage types of the input, the weights and the result."""
_MATMUL_TYPES = ((f32, i8, f32), (i8, i8, i8), (i16, i8, i16), (i16, i16, i16))


class _Arithmetic(Enum):
    FLOAT = auto()
    HYBRID = auto()
    QUANTIZED = auto()


def _arithmetic(x: SSAValue, weights: SSAValue, result: SSAValue) -> _Arithmetic:
    """A product's arithmetic, for which both `batch_matmul` and `fully_connected` have a kernel."""
    if {element_of(value) for value in (x, weights, result)} == {f32}:
        return _Arithmetic.FLOAT
    kind = element_of(weights)
    if not isinstance(kind, AffineQuantizedType):
        decline("its tensors are not all f32, and its weights are not quantised")
    require(kind.is_per_tensor, "LiteRT's batch_matmul takes no weights with scales by axis")
    storage = tuple(storage_of(element_of(value)) for value in (x, weights, result))
    require(storage in _MATMUL_TYPES, "batch_matmul and fully_connected share no such kernel")
    return _Arithmetic.HYBRID if storage[0] == f32 else _Arithmetic.QUANTIZED


def _rows(op: tfl.FullyConnectedOp) -> Dims:
    """The shape of the input as a matrix."""
    is_plain = op.option("weights_format") == "DEFAULT" and not op.option("quant_spec")
    require(is_plain and op.workspace is None, "its weights are in a format of their own")
    return product(_result_shape(op)[:-1]), dims(op.filter)[1]


def _result_shape(op: tfl.FullyConnectedOp | tfl.BatchMatMulOp) -> Dims:
    return known(op.infer_shape(), "the rank is unknown")


def _as_result(value: SSAValue, op: tfl.FullyConnectedOp | tfl.BatchMatMulOp) -> Rounded:
    """Integer sums are the same in all these ops, but each has its way to rescale them."""
    steps = int(isinstance(element_of(value), QuantizedType))
    return Rounded(reshaped(value, _result_shape(op)), steps)


def _require_dense(op: tfl.FullyConnectedOp) -> None:
    require(not isinstance(op.filter.owner, SparseConstant), "its weights are sparse")


@pattern
def flatten_fully_connected(op: tfl.FullyConnectedOp, target: Target) -> SSAValue:
    """fully_connected(x)  =>  reshape(fully_connected(reshape(x))), for a lower rank or version"""
    only_if(
        target.exceeds_rank(op) or target.exceeds_version(op),
        "its rank and version are within the target's limits",
    )
    is_flat = len(dims(op.input)) <= 2 and not op.option("keep_num_dims")
    only_if(not is_flat or op.bias is None, "it already takes a matrix and has a bias operand")
    bias = op.bias or stage(op.absent_operand()).results[0]
    operands = [reshaped(op.input, _rows(op)), op.filter, bias]
    flat = rebuild(op, operands=operands, keep_num_dims=False, result_type=element_of(op.output))
    return reshaped(flat, _result_shape(op))


@pattern
def fully_connected_to_batch_matmul(op: tfl.FullyConnectedOp) -> Rounded:
    """fully_connected(x, w, bias)  =>  batch_matmul(x, transposed w) + bias"""
    _require_dense(op)
    rows, weights, bias = _rows(op), op.filter, present(op.bias)
    arithmetic = _arithmetic(op.input, weights, op.output)
    is_vector = len(dims(op.input)) < 2
    x = op.input if op.option("keep_num_dims") and not is_vector else reshaped(op.input, rows)
    if bias is not None and arithmetic is _Arithmetic.QUANTIZED:
        (x, weights), bias = _with_bias_as_columns(x, weights, bias), None
    is_constant = constant_array(weights) is not None
    total = tfl.batch_matmul(
        x,
        transposed(weights, (1, 0)) if is_constant else weights,
        adj_y=not is_constant,
        asymmetric_quantize_inputs=op.option("asymmetric_quantize_inputs"),
        result_type=element_of(op.output),
    )
    if bias is not None:
        require(element_of(bias) == f32, "its bias is not f32")
        total = tfl.add(total, reshaped(bias, (dims(weights)[0],)))
    return _as_result(activated(total, op.option("fused_activation_function")), op)


def _with_bias_as_columns(
    x: SSAValue, weights: SSAValue, bias: SSAValue
) -> tuple[SSAValue, SSAValue]:
    """Wider operands whose product has the bias in it, since a rounded product would clip.

    The input gains columns that hold a large number and one that holds 1. The weights gain the
    quotient of the bias and that number, in as many parts as it takes, and the remainder.
    """
    source = affine(x)
    matrix = known(constant_array(weights), "it has a bias, and weights that are not constant")
    sums = known(constant_array(bias), "its bias is not constant").ravel().astype(np.int64)
    if not sums.any():
        return x, weights
    require(affine(weights).zero_points == (0,), "it has a bias, and weights with a zero point")
    zero, (_, high) = source.zero_points[0], full_range(source.storage_type)
    sign = 1 if high - zero >= _MAX_WEIGHT else -1
    quotients, remainders = np.divmod(sums * sign, _MAX_WEIGHT)
    columns = np.column_stack([_in_parts(quotients), remainders])
    for steps, count in ((_MAX_WEIGHT, columns.shape[1] - 1), (1, 1)):
        widths = [(0, 0)] * (len(dims(x)) - 1) + [(0, count)]
        x = tfl.padv2(x, widths, stored(zero + sign * steps, source))
    return x, stored(np.hstack([matrix, columns]), element_of(weights))


def _in_parts(totals: Array) -> Array:
    """For each total, a row of weights that add up to it."""
    count = max(1, math.ceil(int(np.abs(totals).max()) / _MAX_WEIGHT))
    require_few(count, "columns for its bias")
    return (totals[:, np.newaxis] + np.arange(count)) // count


@pattern
def fully_connected_to_conv(op: tfl.FullyConnectedOp) -> Rounded:
    """fully_connected(x, w, bias)  =>  conv_2d(x as a column of pixels, w as 1 x 1, bias)"""
    _require_dense(op)
    rows, depth = _rows(op)
    source, kind, target = map(element_of, (op.input, op.filter, op.output))
    storage = tuple(map(storage_of, (source, kind, target)))
    require(storage in _CONVOLUTION_TYPES, "conv_2d computes otherwise for these types, if at all")
    if isinstance(kind, AffineQuantizedType) and storage[1] == i8:
        require(not any(kind.zero_points), "its weights have a zero point")
    units = known(dims(op.filter)[0], "the number of its units is dynamic")
    if (matrix := constant_array(op.filter)) is None:
        weights = reshaped(op.filter, (units, 1, 1, depth))
    else:
        weights = stored(matrix[:, np.newaxis, np.newaxis], kind)
    given = present(op.bias)
    bias = _zero_bias(source, kind, units) if given is None else reshaped(given, (units,))
    # Unless it is told, LiteRT 2.1 reads the bias of an int16 convolution as int64.
    is_narrow = (storage[0], storage_of(element_of(bias))) == (i16, i32)
    image = tfl.conv_2d(
        reshaped(op.input, (1, rows, 1, depth)),
        weights,
        bias,
        padding="VALID",
        fused_activation_function=op.option("fused_activation_function"),
        quantized_bias_type=i32 if is_narrow else op.option("quantized_bias_type"),
        result_type=target,
    )
    return _as_result(image, op)


def _zero_bias(source: Attribute, weights: Attribute, units: int) -> SSAValue:
    if not isinstance(source, AffineQuantizedType) or not isinstance(weights, AffineQuantizedType):
        return stored(np.zeros(units), f32)
    scales = np.float32(source.scales[0]) * np.array(weights.scales, np.float32)
    element = quantized(i32, scales.tolist(), [0] * len(scales), axis=weights.axis)
    return stored(np.zeros(units), element)


@pattern
def batch_matmul_to_fully_connected(op: tfl.BatchMatMulOp) -> Rounded:
    """batch_matmul(x, y)  =>  a fully_connected for each matrix of y"""
    arithmetic = _arithmetic(op.x, op.y, op.output)
    is_symmetric = arithmetic is not _Arithmetic.QUANTIZED or affine(op.y).zero_points == (0,)
    require(is_symmetric or storage_of(element_of(op.x)) == i8, "its weights have a zero point")
    x = _swapped(op.x) if op.option("adj_x") else op.x
    weights = op.y if op.option("adj_y") else _swapped(op.y)

    def layer(rows: SSAValue, matrix: SSAValue) -> SSAValue:
        units, depth = dims(matrix)[-2:]
        return tfl.fully_connected(
            reshaped(rows, (product(dims(rows)[:-1]), depth)),
            reshaped(matrix, (units, depth)),
            asymmetric_quantize_inputs=op.option("asymmetric_quantize_inputs"),
            result_type=element_of(op.output),
        )

    if product(dims(weights)[:-2]) == 1:
        return _as_result(layer(x, weights), op)
    (lefts, left_at), (rights, right_at) = _matrices(x), _matrices(weights)
    pairs = np.broadcast(left_at, right_at)
    require_few(pairs.size, "products")
    return _as_result(joined([layer(lefts[i], rights[j]) for i, j in pairs], 0), op)


def _swapped(value: SSAValue) -> SSAValue:
    rank = len(dims(value))
    return transposed(value, (*range(rank - 2), rank - 1, rank - 2))


def _matrices(value: SSAValue) -> tuple[list[SSAValue], Array]:
    """The matrices in a tensor, and the number of the one at each place of its batch."""
    batch = known(static_shape(dims(value)[:-2]), "both sides have a batch, and it is dynamic")
    count = math.prod(batch)
    require_few(count, "products")
    stack, places = reshaped(value, (count, *dims(value)[-2:])), np.arange(count).reshape(batch)
    if (array := constant_array(stack)) is not None:
        return [stored(matrix, element_of(value)) for matrix in array], places
    return [part(stack, 0, index, index + 1) for index in range(count)], places


PATTERNS = (
    flatten_fully_connected,
    fully_connected_to_batch_matmul,
    fully_connected_to_conv,
    batch_matmul_to_fully_connected,
)
