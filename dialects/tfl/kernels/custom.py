"""The custom operators that LiteRT or XNNPACK know."""

from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.kernels.convolution import convolve_transposed
from edgeir.dialects.core.kernels.window import WindowAxis
from edgeir.dialects.tfl.kernels.detection import post_process
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.opaque import POST_PROCESS, TRANSPOSE_CONV_BIAS


@kernel
def custom(op: tfl.CustomOp, evaluator: Evaluator) -> Execute:
    if op.decomposition is not None:
        return evaluator.callee(op, op.decomposition)
    if (code := op.option("custom_code")) == POST_PROCESS:
        return post_process(op)
    if code != TRANSPOSE_CONV_BIAS:
        raise Unsupported(f"the custom operator {code}")
    if not op.outputs or op.transpose_conv_options is None:
        raise Unsupported(f"{code} needs an image, a filter, a bias, a padding and two strides")
    if set(map(element_of, (*op.inputs, *op.outputs))) != {f32}:
        raise Unsupported(f"{code} takes only f32")
    return _transpose_conv_bias(op)


@specialized()
def _transpose_conv_bias(op: tfl.CustomOp) -> Execute:
    options, lengths = op.transpose_conv_options, result_shape(op)[1:3]
    assert options is not None

    def execute(x: Array, filter: Array, bias: Array) -> Array:
        window = list(
            map(WindowAxis, filter.shape[1:3], (options["stride_h"], options["stride_w"]))
        )
        if options["padding"] == "SAME":
            window = list(map(WindowAxis.padded_to_cover, window, lengths))
        result: Array = convolve_transposed(x, filter.transpose(1, 2, 3, 0), window, lengths) + bias
        return result

    return execute
