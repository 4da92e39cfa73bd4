"""Custom operators that a builtin one can stand in for."""

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, shape_of, static_shape
from edgeir.dialects.core.shapes import compatible, tensor_type
from edgeir.passes import known, pattern, require
from edgeir.passes.rewrite.matching import only_if
from edgeir.passes.tfl.build import size_of, vector


@pattern
def transpose_conv_bias_to_builtin(op: tfl.CustomOp) -> SSAValue:
    """Convolution2DTransposeBias(x, filter, bias)  =>  transpose_conv(shape, filter, x, bias)"""
    options = op.transpose_conv_options
    only_if(options is not None and op.outputs, "it is no transposed convolution of MediaPipe's")
    assert options is not None
    require(set(map(element_of, (*op.inputs, *op.outputs))) == {f32}, "its tensors are not all f32")
    (x, filter, bias), (shape,) = op.inputs, op.infer_shapes() or ()
    require(
        compatible(shape, shape_of(op.outputs[0])), "its result has another shape than its rule's"
    )
    sizes = known(static_shape(shape[1:]), "its image has a dynamic size")
    stated = vector([size_of(x, 0), *sizes])
    return tfl.transpose_conv(
        stated, filter, x, bias, result_type=tensor_type(f32, shape), **options
    )
