"""Matrix products."""

from math import prod

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, Array, Unsupported, element_of, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.kernel import depends_on
from edgeir.dialects.core.kernels.matmul import exact_dtype, exact_product
from edgeir.dialects.tfl.kernels.blockwise import block_scales, scaled_by_block
from edgeir.dialects.tfl.kernels.common import fused_activation
from edgeir.dialects.tfl.kernels.encoding import Encoding, scaling_by
from edgeir.dialects.tfl.kernels.hybrid import quantize_rows, signed_weights
from edgeir.dialects.tfl.kernels.weighted_sum import (
    IntegerSum,
    Layer,
    Product,
    Rescaling,
    WeightedSum,
    biased,
    is_quantized_later,
)
from edgeir.dialects.tfl.ops.constants import SparseConstant

# Only a hybrid fully_connected takes activations that do more than clamp.
_HYBRID_ACTIVATIONS = {"TANH": np.tanh, "SIGN_BIT": np.signbit}
_TILE = 4, 16


@kernel
@depends_on(is_quantized_later)
def fully_connected(op: tfl.FullyConnectedOp, evaluator: Evaluator) -> Execute:
    if op.option("weights_format") != "DEFAULT":
        return _shuffled(op)
    if op.workspace is not None:
        raise Unsupported("a workspace without shuffled weights")
    if op.option("quant_spec"):
        raise Unsupported("a 'quant_spec'")
    layer = Layer(op, op.input, op.filter, channel_axis=0)
    compute, matmul = _dense_arithmetic(op, layer), layer.matmul(evaluator)
    keeps_axes = op.option("keep_num_dims")

    def product(rows: Array, filter: Array) -> Array:
        return matmul(rows, filter.T)

    def execute(x: Array, filter: Array, bias: Array | None = None) -> Array:
        units, depth = filter.shape
        rows = x.reshape(-1 if depth else prod(x.shape[:-1]), depth)
        result = compute(product, rows, filter, bias)
        return result.reshape(*x.shape[:-1], units) if keeps_axes else result

    return execute


def _shuffled(op: tfl.FullyConnectedOp) -> Execute:
    """The weights are signed, and stored in tiles. The workspace gets the input in the same way."""
    if [dtype_of_value(value) for value in (op.input, op.filter)] != [np.uint8] * 2:
        raise Unsupported("shuffled weights, unless they and the input are of ui8")
    source, weights, target = map(Encoding.of, (op.input, op.filter, op.output))
    rescale = scaling_by(source.scale * weights.scale / target.scale)
    activate, (height, width) = fused_activation(op), _TILE

    def execute(x: Array, filter: Array, bias: Array | None = None) -> list[Array]:
        units, depth = filter.shape
        if units % height or depth % width:
            raise ValueError(f"shuffled weights come in tiles of {height} by {width}")
        tiles = signed_weights(filter).reshape(-1, depth // width, height, width)
        rows = (x ^ 0x80).reshape(-1, depth)
        sums = exact_product(rows.view(np.int8), tiles.swapaxes(1, 2).reshape(units, depth))
        workspace = rows.reshape(len(rows), -1, width).swapaxes(0, 1).reshape(rows.shape)
        return [activate(rescale(biased(sums, bias))), workspace][: len(op.results)]

    return execute


def _dense_arithmetic(op: tfl.FullyConnectedOp, layer: Layer) -> WeightedSum:
    if layer.is_float:
        return layer.float_sum()
    if layer.is_hybrid:
        return _hybrid_dense_arithmetic(op, layer)
    return layer.quantized_sum(dense_sum(layer))


def dense_sum(layer: Layer) -> IntegerSum:
    if dtype_of_value(layer.weights) == np.int16:
        return layer.integer_sum(Rescaling.WIDE_FIXED_POINT)
    is_sparse = isinstance(layer.weights.owner, SparseConstant)
    return layer.integer_sum(Rescaling.FIXED_POINT if is_sparse else Rescaling.DOUBLE)


def _hybrid_dense_arithmetic(op: tfl.FullyConnectedOp, layer: Layer) -> WeightedSum:
    if (scales := block_scales(op.filter)) is not None:
        return _blockwise_arithmetic(op, scales)
    compute = layer.hybrid_sum(asymmetric=op.option("asymmetric_quantize_inputs"))
    if (activate := _HYBRID_ACTIVATIONS.get(op.option("fused_activation_function"))) is None:
        return compute
    return lambda *arguments: activate(compute(*arguments)).astype(np.float32)


def _blockwise_arithmetic(op: tfl.FullyConnectedOp, scales: Array) -> WeightedSum:
    """The reference kernels lack this. Like the others, it quantises its input asymmetrically."""
    activate = fused_activation(op)

    def compute(product: Product, x: Array, filter: Array, bias: Array | None) -> Array:
        rows = quantize_rows(x, asymmetric=True)
        weights = scaled_by_block(filter, scales.reshape(len(filter), -1))
        return activate(biased(product(rows.steps, weights) * rows.scales, bias))

    return compute


@kernel
@depends_on(is_quantized_later)
def batch_matmul(op: tfl.BatchMatMulOp, evaluator: Evaluator) -> Execute:
    swaps_x, swaps_y = op.option("adj_x"), op.option("adj_y")
    layer = Layer(op, op.x, op.y, channel_axis=-2 if swaps_y else -1)
    compute, matmul = _batch_arithmetic(op, layer), layer.matmul(evaluator)

    def product(x: Array, y: Array) -> Array:
        return matmul(x, y.mT if swaps_y else y)

    return lambda x, y: compute(product, x.mT if swaps_x else x, y, None)


def _batch_arithmetic(op: tfl.BatchMatMulOp, layer: Layer) -> WeightedSum:
    if layer.is_float:
        return layer.float_sum()
    if layer.is_hybrid:
        return layer.hybrid_sum(asymmetric=op.option("asymmetric_quantize_inputs"))
    return _raw_sum if gives_raw_sums(op) else layer.quantized_sum(batch_sum(layer))


def gives_raw_sums(op: tfl.BatchMatMulOp) -> bool:
    return [dtype_of_value(v) for v in (op.x, op.y, op.results[0])] == [np.int8, np.int8, np.int32]


def batch_sum(layer: Layer) -> IntegerSum:
    if isinstance(y := element_of(layer.weights), AffineQuantizedType) and len(y.scales) > 1:
        # LiteRT reads one scale, which is 0 if there are several. So every result stands for 0.
        return layer.integer_sum(Rescaling.ZERO)
    is_wide = dtype_of_value(layer.input) == np.int16
    return layer.integer_sum(Rescaling.WIDE_FIXED_POINT if is_wide else Rescaling.FIXED_POINT)


def _raw_sum(product: Product, x: Array, y: Array, bias: Array | None) -> Array:
    """The 32-bit sums of the stored numbers, whatever their scales and zero points."""
    dtype = exact_dtype(x.shape[-1] * np.iinfo(np.int8).min ** 2)
    return product(x.astype(dtype), y.astype(dtype)).astype(np.int32)
