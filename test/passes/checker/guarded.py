"""Patterns that are right as they stand, and wrong without any one line marked `# needed`."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Dialect
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def

from edgeir.dialects import loco, register_dialect, relax, tfl
from edgeir.dialects.core import BOOL, F32, TENSOR, Builder, PureUnlessVariable, TensorOp, kernel
from edgeir.dialects.core.interfaces import Elementwise
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.passes import constant, dims, known, pattern, producer, rebuild, require


def unfused(op):
    return op.option("fused_activation_function") == "NONE"


def floats(*values):
    return all(element_of(value) == f32 for value in values)


def static(value):
    require(None not in dims(value), "a size is dynamic")
    return dims(value)


@pattern
def drop_quantize_pair(op: tfl.QuantizeOp):
    """quantize(dequantize(x))  =>  x"""
    x = producer(op.input, tfl.DequantizeOp).input
    new, old = element_of(op.output), element_of(x)
    require(all(len(getattr(each, "scales", ())) == 1 for each in (new, old)), "not per tensor")
    require(floats(op.input), "not through f32")
    require(new == old, "the scales differ")  # needed
    return x


@pattern
def drop_quantized_relu(op: tfl.ReluOp):
    """relu(x)  =>  x, if x cannot be negative"""
    element = element_of(op.input)
    require(len(getattr(element, "scales", ())) == 1, "not quantised per tensor")
    require(op.input.type == op.output.type, "it rescales")  # needed
    require(element.zero_points[0] == element.storage_range[0], "x may be negative")  # needed
    return op.input


@pattern
def gather_is_slice(op: tfl.GatherOp):
    """gather(x, [i, i + 1, ...])  =>  slice(x)"""
    indices, shape = constant(op.indices), static(op.params)
    require(floats(op.params) and op.option("batch_dims") == 0, "not a plain gather")
    require(indices.ndim == 1 and indices.min() >= 0, "not a vector of positions")
    require((np.diff(indices) == 1).all(), "not a run")  # needed
    require(op.option("axis") == 0, "another axis")  # needed
    begin = [int(indices[0])] + [0] * (len(shape) - 1)
    return tfl.slice(op.params, begin, [len(indices), *shape[1:]])


@pattern
def pad_into_convolution(conv: tfl.Conv2DOp):
    """conv(pad(x, 1), 3x3, VALID)  =>  conv(x, SAME)"""
    pad = producer(conv.input, tfl.PadOp)
    require(floats(pad.input, conv.filter), "not f32")
    require(constant(pad.padding).tolist() == [[0, 0], [1, 1], [1, 1], [0, 0]], "not a border")
    require(static(conv.filter)[1:3] == (3, 3) and static(pad.input), "not 3x3")
    require(conv.option("padding") == "VALID", "it pads again")  # needed
    require(conv.strides == (1, 1), "it has strides")  # needed
    require(conv.dilations == (1, 1), "it is dilated")  # needed
    return rebuild(conv, operands=[pad.input, *conv.operands[1:]], padding="SAME")


@pattern
def merge_concatenations(outer: tfl.ConcatenationOp):
    """concat(concat(a, b), c)  =>  concat(a, b, c)"""
    inner = producer(outer.operands[0], tfl.ConcatenationOp)
    rank = len(static(outer.output))
    require(floats(outer.output), "not f32")
    require((inner.option("axis") - outer.option("axis")) % rank == 0, "two axes")  # needed
    return rebuild(outer, operands=[*inner.operands, *outer.operands[1:]])


@pattern
def concatenation_undoes_split(op: tfl.ConcatenationOp):
    """concat(split(x))  =>  x"""
    split = producer(op.operands[0], tfl.SplitOp)
    require(floats(op.output) and unfused(op), "not plain")
    require(static(split.input) == static(op.output), "another shape")
    require(tuple(op.operands) == tuple(split.results), "not the parts in order")  # needed
    return split.input


@pattern
def max_of_negation(op: tfl.ReduceMaxOp):
    """reduce_max(x * c)  =>  reduce_min(x) * c"""
    mul = producer(op.input, tfl.MulOp)
    c = constant(mul.rhs)
    require(floats(op.input) and c.ndim == 0, "not a scalar")
    require(c < 0, "not negative")  # needed
    require(unfused(mul), "an activation is in between")  # needed
    return tfl.mul(tfl.reduce_min(mul.lhs, op.axes, keep_dims=op.option("keep_dims")), mul.rhs)


@pattern
def merge_resizes(outer: tfl.ResizeNearestNeighborOp):
    """resize(resize(x, s), t)  =>  resize(x, t)"""
    inner = producer(outer.input, tfl.ResizeNearestNeighborOp)
    first, second, third = (
        np.array(static(v)[1:3]) for v in (inner.input, *inner.results, *outer.results)
    )
    require(floats(outer.output) and constant(outer.size).size == 2, "not f32")
    require(
        not outer.option("half_pixel_centers") and not inner.option("half_pixel_centers"), "centres"
    )
    aligns = outer.option("align_corners") or inner.option("align_corners")
    require(not aligns, "corners")  # needed
    require(set(second / first) | set(third / second) <= {1, 2, 4}, "not doublings")  # needed
    return rebuild(outer, operands=[inner.input, outer.size])


@pattern
def scale_into_weights(mul: tfl.MulOp):
    """fully_connected(x, w, b) * c  =>  fully_connected(x, w * c, b * c)"""
    layer = producer(mul.lhs, tfl.FullyConnectedOp)
    w, b, c = constant(layer.filter), constant(layer.bias), constant(mul.rhs)
    require(floats(layer.input, layer.filter, layer.bias) and w.ndim == 2, "not f32")
    require(c.shape in ((), w.shape[:1]), "not a factor for each output")
    require(unfused(layer), "an activation is in between")  # needed
    require(unfused(mul), "the product has an activation")  # needed
    weights = tfl.const(w * c.reshape(-1, 1))
    return rebuild(layer, operands=[layer.input, weights, tfl.const(b * c)])


@pattern
def slice_undoes_pad(op: tfl.SliceOp):
    """slice(pad(x))  =>  x"""
    pad = producer(op.input, tfl.PadOp)
    require(floats(op.input) and static(pad.input) == static(op.output), "another shape")
    begin, padding = constant(op.begin), constant(pad.padding)
    require((begin == padding[:, 0]).all(), "it starts elsewhere")  # needed
    return pad.input


@pattern
def select_is_maximum(op: tfl.SelectV2Op):
    """select(a > b, a, b)  =>  maximum(a, b)"""
    greater = producer(op.condition, tfl.GreaterOp)
    require(floats(op.x, greater.lhs), "not f32")
    require(greater.lhs is op.x, "another tensor is compared")  # needed
    require(greater.rhs is op.y, "it is compared with another")  # needed
    return tfl.maximum(op.x, op.y)


@pattern
def scale_keeps_arg_max(op: tfl.ArgMaxOp):
    """arg_max(x * c)  =>  arg_max(x)"""
    mul = producer(op.input, tfl.MulOp)
    c = constant(mul.rhs)
    require(floats(op.input) and c.ndim == 0 and abs(c) in (0.5, 2, 4), "not an exact factor")
    require(c > 0, "it turns the order round")  # needed
    require(unfused(mul), "an activation is in between")  # needed
    return rebuild(op, operands=[mul.lhs, op.dim])


@pattern
def relax_drop_reshape(op: relax.ReshapeOp):
    """reshape(x, its shape)  =>  x"""
    require(shape_of(op.x) == shape_of(op.result), "another shape")
    require(op.x.type == op.result.type, "the symbols differ")  # needed
    return op.x


@pattern
def relax_transposed_product(op: relax.PermuteDimsOp):
    """transpose(a @ b)  =>  transpose(b) @ transpose(a)"""
    product = producer(op.x, relax.MatmulOp)
    require(product.option("out_dtype") is None and floats(product.x1), "not f32")
    require(len(dims(product.x1)) == len(dims(product.x2)) == 2, "not matrices")  # needed
    require(op.option("axes") in (None, (1, 0)), "it swaps nothing")  # needed
    return relax.matmul(relax.permute_dims(product.x2), relax.permute_dims(product.x1))


@pattern
def relax_softmax_of_one(op: relax.SoftmaxOp):
    """softmax(x)  =>  x * 0 + 1, along an axis of size 1"""
    size = dims(op.data)[op.option("axis")]
    require(floats(op.data) and (size or 1) == 1, "a longer axis")
    require(size is not None, "a symbolic size")  # needed
    return relax.add(relax.multiply(op.data, 0.0), 1.0)


@pattern
def loco_relu_after_pool(pool: loco.MaxPool2DOp | loco.AvgPool2DOp):
    """pool(relu(x))  =>  relu(pool(x))"""
    relu = producer(pool.ifm, loco.ReluOp)
    require(isinstance(pool, loco.MaxPool2DOp), "it averages")  # needed
    return loco.relu(rebuild(pool, operands=[relu.input]))


@pattern
def loco_merge_pads(outer: loco.TensorConstantPadOp):
    """pad(pad(x, p, c), q, c)  =>  pad(x, p + q, c)"""
    inner = producer(outer.input, loco.TensorConstantPadOp)
    first, second = constant(inner.constant), constant(outer.constant)
    require(first.item() == second.item(), "two fillers")  # needed
    padding = np.add(inner.option("padding"), outer.option("padding")).tolist()
    return rebuild(outer, operands=[inner.input, outer.constant], padding=padding)


@irdl_op_definition
class ClipOp(TensorOp):
    """min(x, limit), or with `both_sides` also max(x, -limit)"""

    name = "guarded.clip"

    input = operand_def(TENSOR)
    limit = F32.required()
    both_sides = BOOL.default(False)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise(), PureUnlessVariable())


clip = Builder(ClipOp)
register_dialect(Dialect("guarded", [ClipOp]))


@kernel
def run_clip(op: ClipOp):
    limit = op.option("limit")
    low = -limit if op.option("both_sides") else -np.inf
    return lambda x: np.minimum(np.maximum(x, low), limit).astype(x.dtype)


@pattern
def clipped_relu_is_relu6(op: ClipOp):
    """clip(relu(x), 6)  =>  relu6(x)"""
    relu = producer(op.input, tfl.ReluOp)
    require(floats(op.input), "not f32")
    require(op.option("limit") == 6, "another limit")  # needed
    return tfl.relu6(relu.input)


@pattern
def merge_clips(outer: ClipOp):
    """clip(clip(x, a), b)  =>  clip(x, min(a, b))"""
    inner = producer(outer.input, ClipOp)
    limits = [known(op.option("limit"), "no limit") for op in (inner, outer)]
    require(floats(outer.input) and min(limits) > 0, "not positive")
    require(inner.option("both_sides") == outer.option("both_sides"), "they differ")  # needed
    return rebuild(outer, operands=[inner.input], limit=min(limits))
