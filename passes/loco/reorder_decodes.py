"""Moving feature decoders down the graph, until they meet an encoder or an output.

An op that reads a decoded feature is rewritten to end in that decoder, so its users come next.
Elementwise ops move into the feature domain. Ops that exist only on tensors move to one agreed
layout. Each leaves codec pairs behind, which `loco-simplify-domain-conversions` cancels.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import loco
from edgeir.dialects.core import layouts
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.loco.base import LocoOp
from edgeir.dialects.loco.domains import FEATURE, TENSOR
from edgeir.dialects.loco.elementwise import ElementwiseOp, UnaryOp
from edgeir.dialects.loco.tensor import AxisOp
from edgeir.passes import PatternPass, known, pattern, producer, rebuild, require
from edgeir.passes.common.fold_constants import is_foldable
from edgeir.passes.rewrite.pattern import Pattern

_OnAxes = AxisOp | loco.TensorReduceOp | loco.TensorBroadcastOp | loco.TensorConstantPadOp


def _data_operands(op: LocoOp) -> Sequence[SSAValue]:
    """The operands that have the result's axes. They come first."""
    return op.operands if isinstance(op, ElementwiseOp | loco.TensorConcatOp) else op.operands[:1]


def _encodings(tensor: SSAValue) -> list[str]:
    users = (use.operation for use in tensor.uses)
    return [user.tensor_layout for user in users if isinstance(user, loco.FeatureEncodeOp)]


def _leads_to_encoder(op: Operation, layout: str) -> bool:
    """Whether the result is encoded in this layout, perhaps after further ops that can move."""

    def movable_users(each: Operation) -> list[Operation]:
        users = (use.operation for use in each.results[0].uses)
        return [user for user in users if isinstance(user, ElementwiseOp | _OnAxes)]

    return any(layout in _encodings(each.results[0]) for each in reachable([op], movable_users))


def _feature_layouts(op: LocoOp) -> Iterator[str]:
    """The layouts in which the op's tensors are features, where moving it adds no conversion."""
    operands = _data_operands(op)
    for operand in operands:
        if isinstance(operand.owner, loco.FeatureDecodeOp):
            yield operand.owner.tensor_layout
    # A branch that starts at an input which is encoded anyway.
    for operand in operands:
        yield from (layout for layout in _encodings(operand) if _leads_to_encoder(op, layout))
    # It is cheaper to convert a broadcast's input than its result.
    if isinstance(op, loco.TensorBroadcastOp):
        yield from _encodings(op.output)
    # An encoder moves up towards an input, if it stays a single one, of a tensor no larger.
    elif not isinstance(op, loco.TensorReduceOp) and op.results[0].has_one_use():
        for layout in _encodings(op.results[0]):
            if len({operand for operand in operands if not is_foldable(operand)}) == 1:
                yield layout


def _moved_properties(op: LocoOp, source: str, target: str) -> dict[str, Any]:
    """The properties that name axes, for operands in another layout."""

    def moved(axis: int) -> int:
        return layouts.convert_axis(axis, source, target)

    if isinstance(op, AxisOp):
        return {"axis": moved(op.checked_axis)}
    if isinstance(op, loco.TensorReduceOp):
        return {"axes": sorted(map(moved, op.reduced_axes))}
    if isinstance(op, loco.TensorBroadcastOp):
        return {"mapping": sorted((moved(axis), size) for axis, size in op.new_sizes.items())}
    return {"padding": [op.option("padding")[i] for i in layouts.permutation(source, target)]}


@pattern
def reorder_elementwise(op: ElementwiseOp) -> SSAValue:
    """op(decode(f), y)  =>  decode(op(f, encode(y)))"""
    require(op.result_domain is TENSOR, "its result is not in the tensor domain")
    layout = known(next(_feature_layouts(op), None), "no operand is a feature")
    features = [_encoded(operand, layout) for operand in op.operands]
    return loco.feature_decode(rebuild(op, operands=features), layout=layout)


@pattern(benefit=2)
def reorder_bias_add(op: loco.TensorBiasAddOp) -> SSAValue:
    """tensor_bias_add(decode(f), b)  =>  decode(feature_bias_add(f, b)), on the channel axis"""
    layout = known(next(_feature_layouts(op), None), "its input is not a decoded feature")
    require(layout[op.checked_axis] == "C", "the axis is not that of the channels")
    biased = loco.feature_bias_add(_encoded(op.value, layout), op.bias)
    return loco.feature_decode(biased, layout=layout)


@pattern
def reorder_past_reshape(op: UnaryOp) -> SSAValue:
    """op(fixed_reshape(decode(f)))  =>  fixed_reshape(op(decode(f)))"""
    reshape = producer(op.input, loco.FixedReshapeOp, single_use=True)
    producer(reshape.input, loco.FeatureDecodeOp)
    return loco.fixed_reshape(rebuild(op, operands=[reshape.input]), shape=reshape.option("shape"))


@pattern
def decode_absorbs_transpose(op: loco.TensorTransposeOp) -> SSAValue:
    """tensor_transpose(decode(f))  =>  decode(f) in another layout"""
    decode = producer(op.input, loco.FeatureDecodeOp)
    layout = "".join(decode.tensor_layout[axis] for axis in op.permutation)
    return loco.feature_decode(decode.input, layout=layout)


@pattern
def encode_absorbs_transpose(op: loco.FeatureEncodeOp) -> SSAValue:
    """encode(tensor_transpose(x))  =>  encode(x) in another layout"""
    transpose = producer(op.input, loco.TensorTransposeOp)
    letters = sorted(zip(transpose.permutation, op.tensor_layout, strict=True))
    return loco.feature_encode(transpose.input, layout="".join(letter for _, letter in letters))


def _encoded(tensor: SSAValue, layout: str) -> SSAValue:
    if isinstance(decode := tensor.owner, loco.FeatureDecodeOp) and decode.tensor_layout == layout:
        return decode.input
    return loco.feature_encode(tensor, layout=layout)


@pattern
def reorder_axis_op(op: _OnAxes, target: str) -> SSAValue:
    """op(decode(f, NCHW), axis)  =>  decode(encode(op(decode(f, NHWC), axis moved)), NCHW)"""
    sources = list(_feature_layouts(op))
    require(sources, "no operand is a feature")
    # Else operands in two layouts would pull it to and fro.
    require(target not in sources, f"an operand is in {target} already")
    source = sources[0]
    data = [loco.feature_decode(_encoded(x, source), layout=target) for x in _data_operands(op)]
    operands = [*data, *op.operands[len(data) :]]
    moved = rebuild(op, operands=operands, **_moved_properties(op, source, target))
    return loco.feature_decode(loco.feature_encode(moved, layout=target), layout=source)


def reordering_patterns(target: str) -> tuple[Pattern, ...]:
    """The patterns that leave the tensor ops between features in the layout `target`."""
    return (
        reorder_elementwise,
        reorder_bias_add,
        reorder_axis_op.bind(target),
        reorder_past_reshape,
        decode_absorbs_transpose,
        encode_absorbs_transpose,
    )


class ReorderDecodes(PatternPass):
    """Moves feature decoders past the ops that read them, so that they cancel against encoders.

    Encoders move up likewise. Concatenations, pads, reductions, broadcasts and softmaxes on the way
    change to NHWC.
    """

    name = "loco-reorder-decodes"
    patterns = reordering_patterns(FEATURE.axes)
