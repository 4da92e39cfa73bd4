"""The pattern checker builds its programs from the formula that `match` is given."""

from edgeir.dialects import relax, tfl
from edgeir.passes import ANY, check_patterns, match, outline, pattern


def verdict(rewrite):
    (result,) = check_patterns(rewrite, effort=0.03)
    return result.verdict


def test_a_long_formula_is_reached_at_once():
    def layer_norm(x):
        centred = tfl.sub(x, tfl.mean(x, -1, keep_dims=True))
        variance = tfl.mean(tfl.mul(centred, centred), -1, keep_dims=True)
        return tfl.mul(centred, tfl.rsqrt(tfl.add(variance, 0.0123)))

    @pattern
    def fuse(op: tfl.MulOp):
        return outline(op, [match(op, layer_norm).x], "acme.layer_norm")

    assert verdict(fuse) == "held"


def test_what_a_formula_leaves_open_is_varied():
    @pattern
    def cancel(op: tfl.NegOp):
        return match(op, lambda x: tfl.neg(tfl.mul(x, -1, fused_activation_function=ANY))).x

    assert verdict(cancel) == "wrong"


def test_another_dialect():
    @pattern
    def cancel(op: relax.NegativeOp):
        return match(op, lambda x: relax.negative(relax.multiply(x, -1))).x

    assert verdict(cancel) == "held"
