"""Moving a graph between NCHW and NHWC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import relax
from edgeir.dialects.core import layouts
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.relax.ops.activation import ActivationOp, AxisActivationOp
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.binary import BinaryOp
from edgeir.dialects.relax.ops.reduction import ReductionOp
from edgeir.dialects.relax.ops.unary import UnaryOp
from edgeir.dialects.relax.struct_info import TENSOR, info_of, vdevices_in
from edgeir.passes import (
    PassContext,
    PatternPass,
    decline,
    known,
    pattern,
    producer,
    rebuild,
    require,
)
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


def _layout_patterns(layout: str, kernel_layout: str) -> list[RewritePattern]:
    @pattern
    def convert_convolution(op: _Convolution) -> SSAValue:
        """conv(x, w)  =>  permute_dims(conv(permute_dims(x), permute_dims(w)))"""
        kernel = kernel_layout or _KERNEL_LAYOUTS[layout, type(op)]
        data, weight = op.option("data_layout"), op.option("kernel_layout")
        out = op.option("out_layout") or data
        require((data, weight, out) != (layout, kernel, layout), "it has the layouts already")
        operands = [_converted(op.data, data, layout), _converted(op.weight, weight, kernel)]
        new = rebuild(
            op, operands=operands, data_layout=layout, kernel_layout=kernel, out_layout=None
        )
        return _converted(new, layout, out)

    @pattern
    def convert_resampling(op: _Resampling) -> SSAValue:
        """pool(x)  =>  permute_dims(pool(permute_dims(x))), and so for resize2d"""
        data = op.option("layout")
        cleared: dict[str, Any] = {} if isinstance(op, relax.Resize2dOp) else {"out_layout": None}
        out = (cleared and op.option("out_layout")) or data
        require((data, out) != (layout, layout), "it has the layout already")
        operands = [_converted(op.data, data, layout), *op.operands[1:]]
        return _converted(rebuild(op, operands=operands, layout=layout, **cleared), layout, out)

    return [convert_convolution, convert_resampling]


def _sinking_patterns(layout: str) -> list[RewritePattern]:
    """Each moves the `permute_dims` that leaves the layout from before an op to after it."""
    leave = layouts.permutation(layout, _OTHER[layout])
    enter = layouts.permutation(_OTHER[layout], layout)

    def has_left(x: SSAValue) -> bool:
        return isinstance(x.owner, relax.PermuteDimsOp) and permutation_of(x.owner) == leave

    def entered(values: Sequence[SSAValue]) -> list[SSAValue]:
        """The operands in the layout, which at least one of them has just left."""
        require(any(map(has_left, values)), f"no operand has just left {layout}")
        ranks = [known(info_of(x).rank, "a rank is unknown") for x in values]
        require(max(ranks) == len(enter), "an operand has a higher rank")
        return [
            producer(x, relax.PermuteDimsOp).x
            if has_left(x)
            else _permuted(x, enter)
            if rank
            else x
            for x, rank in zip(values, ranks, strict=True)
        ]

    def left(x: SSAValue) -> SSAValue:
        return relax.permute_dims(x, leave)

    def with_data_entered(op: RelaxOp, **options: Any) -> SSAValue:
        new: SSAValue = rebuild(
            op, operands=[*entered(op.operands[:1]), *op.operands[1:]], **options
        )
        return new

    def moved(axis: int) -> int:
        require(-len(leave) <= axis < len(leave), f"it has no operand in {layout}")
        return leave[axis]

    @pattern
    def sink_past_elementwise(op: BinaryOp | UnaryOp | ActivationOp | relax.WhereOp) -> SSAValue:
        """f(permute_dims(x), y)  =>  permute_dims(f(x, y in the layout))"""
        if isinstance(op, AxisActivationOp):
            return left(with_data_entered(op, axis=moved(op.option("axis"))))
        return left(rebuild(op, operands=entered(op.operands)))

    @pattern
    def sink_past_layer_norm(op: relax.LayerNormOp) -> SSAValue:
        """layer_norm(permute_dims(x), axes)  =>  permute_dims(layer_norm(x, moved axes))"""
        axes = [moved(axis) for axis in op.option("axes")]
        (x,) = entered(op.operands[:1])
        # TVM's kernel takes the axes in ascending order, whatever the option says.
        order = np.argsort(axes).tolist()
        parameters = [_permuted(parameter, order) for parameter in op.operands[1:]]
        return left(rebuild(op, operands=[x, *parameters], axes=sorted(axes)))

    @pattern
    def sink_past_batch_norm(op: relax.BatchNormOp) -> SSAValue:
        """batch_norm(permute_dims(x), ...)  =>  (permute_dims(y), mean, variance)"""
        new = with_data_entered(op, axis=moved(op.option("axis")))
        y, *statistics = (relax.tuple_get_item(new, index) for index in range(3))
        return relax.tuple([left(y), *statistics], result_type=op.result.type)

    @pattern
    def sink_past_split(op: relax.SplitOp) -> SSAValue:
        """split(permute_dims(x), axis)  =>  permute_dims of each of split(x, moved axis)"""
        new = with_data_entered(op, axis=moved(op.option("axis")))
        if TENSOR.accepts(new.type):
            return left(new)
        parts = [left(relax.tuple_get_item(new, index)) for index in range(len(info_of(new)))]
        return relax.tuple(parts, result_type=op.result.type)

    @pattern
    def sink_past_concat(op: relax.ConcatOp) -> SSAValue:
        """concat((permute_dims(x), ...), axis)  =>  permute_dims(concat((x, ...), moved axis))"""
        fields = entered(producer(op.tensors, relax.TupleOp).fields)
        return left(relax.concat(fields, moved(op.option("axis") or 0)))

    @pattern
    def sink_past_pad(op: relax.PadOp) -> SSAValue:
        """pad(permute_dims(x), widths)  =>  permute_dims(pad(x, moved widths))"""
        widths = op.option("pad_width")
        return left(
            with_data_entered(op, pad_width=[w for a in enter for w in widths[2 * a : 2 * a + 2]])
        )

    @pattern
    def sink_past_slice(op: relax.StridedSliceOp) -> SSAValue:
        """strided_slice(permute_dims(x), axes)  =>  permute_dims(strided_slice(x, moved axes))"""
        return left(with_data_entered(op, axes=[moved(axis) for axis in op.option("axes")]))

    @pattern
    def sink_past_reduction(op: ReductionOp) -> SSAValue:
        """sum(permute_dims(x), axes)  =>  permute_dims(sum(x, moved axes))"""
        axes = leave if op.option("axis") is None else [moved(axis) for axis in op.option("axis")]
        new = with_data_entered(op, axis=sorted(axes))
        kept = [axis for axis in leave if op.option("keepdims") or axis not in axes]
        return _permuted(new, [sorted(kept).index(axis) for axis in kept])

    return [
        sink_past_elementwise,
        sink_past_layer_norm,
        sink_past_batch_norm,
        sink_past_split,
        sink_past_concat,
        sink_past_pad,
        sink_past_slice,
        sink_past_reduction,
    ]


def _patterns(layout: str, kernel_layout: str) -> list[RewritePattern]:
    cleanups = [merge_permute_dims, permute_dims_is_identity, select_tuple_field]
    return [*_layout_patterns(layout, kernel_layout), *_sinking_patterns(layout), *cleanups]


@dataclass(frozen=True)
class ConvertLayout(PatternPass):
    """Gives all 2-D convolutions, pools and resizes one layout, and keeps the graph's results.

    Constants and the ops in between move along. `permute_dims` converts what is left, such as the
    function's arguments and results. An op with a blocked layout stays as it is.
    """

    name = "relax-convert-layout"

    layout: Literal["NHWC", "NCHW"] = "NHWC"
    """Of the feature maps."""
    kernel_layout: str = ""
    """An order of the letters OHWI. By default OHWI for NHWC, and TVM's default for NCHW."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_layout:
            layouts.permutation(layouts.FILTER.axes, self.kernel_layout)

    @classmethod
    def all_patterns(cls) -> Sequence[RewritePattern]:
        return _patterns(cls.layout, cls.kernel_layout)

    def patterns_for(self, op: Operation, shared: PassContext) -> Sequence[RewritePattern]:
        return _patterns(self.layout, self.kernel_layout)
