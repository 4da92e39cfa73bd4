"""Removing what does nothing: forwards, needless reshapes, and codecs that undo each other."""

from xdsl.ir import SSAValue

from edgeir.dialects import loco
from edgeir.dialects.core import layouts, static_shape
from edgeir.dialects.loco.base import dims_of
from edgeir.dialects.loco.codecs import DecodeOp, EncodeOp
from edgeir.passes import PatternPass, pattern, producer, require
from edgeir.passes.rewrite.matching import in_place_of


def _cancels(decode: object, encode: object) -> bool:
    return (
        isinstance(decode, DecodeOp)
        and isinstance(encode, EncodeOp)
        and (decode.domain, decode.tensor_layout) == (encode.domain, encode.tensor_layout)
    )


@pattern
def remove_forward(op: loco.ForwardOp) -> SSAValue:
    """forward(x)  =>  x"""
    return in_place_of(op, op.input)


@pattern
def cancel_encode(decode: DecodeOp) -> SSAValue:
    """decode(encode(x))  =>  x, or tensor_transpose(x) if the layouts differ"""
    encode = producer(decode.operands[0], EncodeOp)
    if encode.tensor_layout == decode.tensor_layout:
        return in_place_of(decode, encode.input)
    # A transpose would hide such a pair, which leaves nothing at all.
    pairs = [(encode.input.owner, encode), *((decode, use.operation) for use in decode.output.uses)]
    require(
        not any(_cancels(*pair) for pair in pairs),
        "the encoder or the decoder cancels against another one",
    )
    perm = layouts.permutation(encode.tensor_layout, decode.tensor_layout)
    return loco.tensor_transpose(encode.input, perm=perm)


@pattern
def cancel_decode(encode: EncodeOp) -> SSAValue:
    """encode(decode(x))  =>  x, if both have one domain and one layout"""
    decode = producer(encode.input, DecodeOp)
    require(_cancels(decode, encode), "the domains or the layouts differ")
    return in_place_of(encode, decode.operands[0])


@pattern(benefit=2)
def fixed_reshape_is_identity(op: loco.FixedReshapeOp) -> SSAValue:
    """fixed_reshape(x, shape of x)  =>  x"""
    require(static_shape(dims_of(op.input)) == op.option("shape"), "the shape changes")
    return in_place_of(op, op.input)


@pattern
def merge_fixed_reshapes(outer: loco.FixedReshapeOp) -> SSAValue:
    """fixed_reshape(fixed_reshape(x, a), b)  =>  fixed_reshape(x, b)"""
    inner = producer(outer.input, loco.FixedReshapeOp)
    return loco.fixed_reshape(inner.input, shape=outer.option("shape"))


class RemoveForwards(PatternPass):
    """Lets the users of a `loco.forward` read its input."""

    name = "loco-remove-forwards"
    patterns = (remove_forward,)


class SimplifyDomainConversions(PatternPass):
    """Cancels encoders against decoders."""

    name = "loco-simplify-domain-conversions"
    patterns = (cancel_encode, cancel_decode)


class SimplifyReshapes(PatternPass):
    """Merges chains of reshapes, and drops those that keep the shape."""

    name = "loco-simplify-reshapes"
    patterns = (fixed_reshape_is_identity, merge_fixed_reshapes)


CANONICAL = (
    *RemoveForwards.patterns,
    *SimplifyDomainConversions.patterns,
    *SimplifyReshapes.patterns,
)
