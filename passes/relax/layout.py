"""Moving a graph between NCHW and NHWC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import relax
from edgeir.dialects.core import constant_array, layouts
from edgeir.dialects.relax.ops.activation import ActivationOp, AxisActivationOp
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.binary import BinaryOp
from edgeir.dialects.relax.ops.reduction import ReductionOp
from edgeir.dialects.relax.ops.unary import UnaryOp
from edgeir.dialects.relax.struct_info import TENSOR, info_of, vdevices_in
from edgeir.passes import PatternPass, decline, known, pattern, producer, rebuild, require
from edgeir.passes.relax.canonical import (
    merge_permute_dims,
    permutation_of,
    permute_dims_is_identity,
    select_tuple_field,
)

_Convolution = relax.Conv2dOp | relax.Conv2dTransposeOp
_Resampling = relax.MaxPool2dOp | relax.AvgPool2dOp | relax.AdaptiveAvgPool2dOp | relax.Resize2dOp

_OTHER = {"NHWC": "NCHW", "NCHW": "NHWC"}
_KERNEL_LAYOUTS = {
    ("NHWC", relax.Conv2dOp): "OHWI",
    ("NHWC", relax.Conv2dTransposeOp): "OHWI",
    ("NCHW", relax.Conv2dOp): "OIHW",
    ("NCHW", relax.Conv2dTransposeOp): "IOHW",
}


def _permuted(x: SSAValue, axes: Sequence[int]) -> SSAValue:
    """A constant is permuted at once. A tensor of a lower rank first gets its broadcast 1s."""
    missing = len(axes) - (len(axes) if info_of(x).rank is None else info_of(x).rank)
    if (array := constant_array(x)) is not None and not any(vdevices_in(x.type)):
        return relax.const(array.reshape((1,) * missing + array.shape).transpose(axes))
    x = relax.expand_dims(x, range(missing)) if missing else x
    return x if list(axes) == sorted(axes) else relax.permute_dims(x, axes)


def _converted(x: SSAValue, source: str, target: str) -> SSAValue:
    try:
        return x if source == target else _permuted(x, layouts.permutation(source, target))
    except layouts.LayoutError:
        decline(f"the layout {source if target.isalpha() else target} has blocks")


@pattern
def convert_convolution(op: _Convolution, options: "ConvertLayout") -> SSAValue:
    """conv(x, w)  =>  permute_dims(conv(permute_dims(x), permute_dims(w)))"""
    layout = options.layout
    kernel = options.kernel_layout or _KERNEL_LAYOUTS[layout, type(op)]
    data, weight = op.option("data_layout"), op.option("kernel_layout")
    out = op.option("out_layout") or data
    require((data, weight, out) != (layout, kernel, layout), "it has the layouts already")
    operands = [_converted(op.data, data, layout), _converted(op.weight, weight, kernel)]
    new = rebuild(op, operands=operands, data_layout=layout, kernel_layout=kernel, out_layout=None)
    return _converted(new, layout, out)


@pattern
def convert_resampling(op: _Resampling, options: "ConvertLayout") -> SSAValue:
    """pool(x)  =>  permute_dims(pool(permute_dims(x))), and so for resize2d"""
    layout = options.layout
    data = op.option("layout")
    cleared: dict[str, Any] = {} if isinstance(op, relax.Resize2dOp) else {"out_layout": None}
    out = (cleared and op.option("out_layout")) or data
    require((data, out) != (layout, layout), "it has the layout already")
    operands = [_converted(op.data, data, layout), *op.operands[1:]]
    return _converted(rebuild(op, operands=operands, layout=layout, **cleared), layout, out)


class _Sinking:
    """Moves the `permute_dims` that leaves a layout from before an op to after it."""

    def __init__(self, layout: str) -> None:
        self.layout = layout
        self.leave = layouts.permutation(layout, _OTHER[layout])
        self.enter = layouts.permutation(_OTHER[layout], layout)

    def has_left(self, x: SSAValue) -> bool:
        return isinstance(x.owner, relax.PermuteDimsOp) and permutation_of(x.owner) == self.leave

    def entered(self, values: Sequence[SSAValue]) -> list[SSAValue]:
        """The operands in the layout, which at least one of them has just left."""
        require(any(map(self.has_left, values)), f"no operand has just left {self.layout}")
        ranks = [known(info_of(x).rank, "a rank is unknown") for x in values]
        require(max(ranks) == len(self.enter), "an operand has a higher rank")
        return [
            producer(x, relax.PermuteDimsOp).x
            if self.has_left(x)
            else _permuted(x, self.enter)
            if rank
            else x
            for x, rank in zip(values, ranks, strict=True)
        ]

    def left(self, x: SSAValue) -> SSAValue:
        return relax.permute_dims(x, self.leave)

    def with_data_entered(self, op: RelaxOp, **changes: Any) -> SSAValue:
        return rebuild(op, operands=[*self.entered(op.operands[:1]), *op.operands[1:]], **changes)

    def moved(self, axis: int) -> int:
        rank = len(self.leave)
        require(-rank <= axis < rank, f"it has no operand in {self.layout}")
        return self.leave[axis]


@pattern
def sink_past_elementwise(
    op: BinaryOp | UnaryOp | ActivationOp | relax.WhereOp, options: "ConvertLayout"
) -> SSAValue:
    """f(permute_dims(x), y)  =>  permute_dims(f(x, y in the layout))"""
    sink = _Sinking(options.layout)
    if isinstance(op, AxisActivationOp):
        return sink.left(sink.with_data_entered(op, axis=sink.moved(op.option("axis"))))
    return sink.left(rebuild(op, operands=sink.entered(op.operands)))


@pattern
def sink_past_layer_norm(op: relax.LayerNormOp, options: "ConvertLayout") -> SSAValue:
    """layer_norm(permute_dims(x), axes)  =>  permute_dims(layer_norm(x, moved axes))"""
    sink = _Sinking(options.layout)
    axes = [sink.moved(axis) for axis in op.option("axes")]
    (x,) = sink.entered(op.operands[:1])
    # TVM's kernel takes the axes in ascending order, whatever the property says.
    order = np.argsort(axes).tolist()
    parameters = [_permuted(parameter, order) for parameter in op.operands[1:]]
    return sink.left(rebuild(op, operands=[x, *parameters], axes=sorted(axes)))


@pattern
def sink_past_batch_norm(op: relax.BatchNormOp, options: "ConvertLayout") -> SSAValue:
    """batch_norm(permute_dims(x), ...)  =>  (permute_dims(y), mean, variance)"""
    sink = _Sinking(options.layout)
    new = sink.with_data_entered(op, axis=sink.moved(op.option("axis")))
    y, *statistics = (relax.tuple_get_item(new, index) for index in range(3))
    return relax.tuple([sink.left(y), *statistics], result_type=op.result.type)


@pattern
def sink_past_split(op: relax.SplitOp, options: "ConvertLayout") -> SSAValue:
    """split(permute_dims(x), axis)  =>  permute_dims of each of split(x, moved axis)"""
    sink = _Sinking(options.layout)
    new = sink.with_data_entered(op, axis=sink.moved(op.option("axis")))
    if TENSOR.accepts(new.type):
        return sink.left(new)
    parts = [sink.left(relax.tuple_get_item(new, index)) for index in range(len(info_of(new)))]
    return relax.tuple(parts, result_type=op.result.type)


@pattern
def sink_past_concat(op: relax.ConcatOp, options: "ConvertLayout") -> SSAValue:
    """concat((permute_dims(x), ...), axis)  =>  permute_dims(concat((x, ...), moved axis))"""
    sink = _Sinking(options.layout)
    fields = sink.entered(producer(op.tensors, relax.TupleOp).fields)
    return sink.left(relax.concat(fields, sink.moved(op.option("axis") or 0)))


@pattern
def sink_past_pad(op: relax.PadOp, options: "ConvertLayout") -> SSAValue:
    """pad(permute_dims(x), widths)  =>  permute_dims(pad(x, moved widths))"""
    sink = _Sinking(options.layout)
    widths = op.option("pad_width")
    moved = [width for axis in sink.enter for width in widths[2 * axis : 2 * axis + 2]]
    return sink.left(sink.with_data_entered(op, pad_width=moved))


@pattern
def sink_past_slice(op: relax.StridedSliceOp, options: "ConvertLayout") -> SSAValue:
    """strided_slice(permute_dims(x), axes)  =>  permute_dims(strided_slice(x, moved axes))"""
    sink = _Sinking(options.layout)
    axes = [sink.moved(axis) for axis in op.option("axes")]
    return sink.left(sink.with_data_entered(op, axes=axes))


@pattern
def sink_past_reduction(op: ReductionOp, options: "ConvertLayout") -> SSAValue:
    """sum(permute_dims(x), axes)  =>  permute_dims(sum(x, moved axes))"""
    sink = _Sinking(options.layout)
    axes = (
        sink.leave
        if op.option("axis") is None
        else [sink.moved(axis) for axis in op.option("axis")]
    )
    new = sink.with_data_entered(op, axis=sorted(axes))
    kept = [axis for axis in sink.leave if op.option("keepdims") or axis not in axes]
    return _permuted(new, [sorted(kept).index(axis) for axis in kept])


@dataclass(frozen=True)
class ConvertLayout(PatternPass):
    """Gives all 2-D convolutions, pools and resizes one layout, and keeps the graph's results.

    Constants and the ops in between move along. `permute_dims` converts what is left, such as the
    function's arguments and results. An op with a blocked layout stays as it is.
    """

    name = "relax-convert-layout"
    patterns = (
        convert_convolution,
        convert_resampling,
        sink_past_elementwise,
        sink_past_layer_norm,
        sink_past_batch_norm,
        sink_past_split,
        sink_past_concat,
        sink_past_pad,
        sink_past_slice,
        sink_past_reduction,
        merge_permute_dims,
        permute_dims_is_identity,
        select_tuple_field,
    )

    layout: Literal["NHWC", "NCHW"] = "NHWC"
    """The layout of the feature maps."""
    kernel_layout: str = ""
    """An order of the letters OHWI. By default OHWI for NHWC, and TVM's default for NCHW."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_layout:
            layouts.permutation(layouts.FILTER.axes, self.kernel_layout)
