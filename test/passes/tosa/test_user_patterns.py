"""Users' patterns on `tosa` ops: `match` finds them, and the checker finds a dropped guard."""

import subprocess
import sys

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, f64, i8, i32

from edgeir.dialects import tosa
from edgeir.dialects.core import element_of, shape_of
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import check_patterns, constant, match, pattern, producer, rebuild, require
from edgeir.passes.rewrite.greedy import apply_patterns
from support import ir


def factor_products(is_guarded):
    @pattern
    def rewrite(op: tosa.AddOp):
        """x * a + x * b  =>  x * (a + b)"""
        m = match(op, lambda x, a, b, shift: tosa.add(tosa.mul(x, a, shift), tosa.mul(x, b, shift)))
        require(element_of(m.x) == element_of(op.output), "the products are wider")
        require(not is_guarded or element_of(m.x) == f32, "each product is rounded")
        return tosa.mul(m.x, tosa.add(m.a, m.b), m.shift)

    return rewrite


def fold_padding(is_guarded):
    @pattern
    def rewrite(op: tosa.Conv2DOp):
        """conv2d(pad(x))  =>  conv2d(x), with more padding"""
        pad = producer(op.input, tosa.PadOp)
        padding = constant(pad.padding)
        require(not padding[[0, 1, 6, 7]].any() and padding.min() >= 0, "it pads other axes")
        require(not is_guarded or constant(pad.pad_const) == constant(op.input_zp), "it adds more")
        return rebuild(op, input=pad.input1, pad=padding[2:6] + op.option("pad"))

    return rewrite


def cancel_negations(is_guarded):
    @pattern
    def rewrite(op: tosa.NegateOp):
        """-(-x)  =>  x"""
        x = match(op, lambda x: tosa.negate(tosa.negate(x))).x
        require(not is_guarded or element_of(x) == f32, "integers saturate")
        return x

    return rewrite


def drop_rescale(is_guarded):
    @pattern
    def rewrite(op: tosa.RescaleOp):
        """rescale(x) by 1  =>  x"""
        m = match(op, lambda x, a, b: tosa.rescale(x, 1 << 30, 30, a, b))
        require(m.x.type == op.output.type, "the type changes")
        require(not is_guarded or constant(m.a) == constant(m.b), "the zero point changes")
        return m.x

    return rewrite


def slice_before_reverse(is_guarded):
    @pattern
    def rewrite(op: tosa.SliceOp):
        """slice(reverse(x))  =>  reverse(slice(x))"""
        m = match(op, lambda x, axis, at, size: tosa.slice(tosa.reverse(x, axis=axis), at, size))
        whole = shape_of(m.x)[m.axis]
        require(
            not is_guarded or (whole and shape_of(op.output)[m.axis] == whole), "it cuts the axis"
        )
        return tosa.reverse(tosa.slice(m.x, m.at, m.size), axis=m.axis)

    return rewrite


PATTERNS = factor_products, fold_padding, cancel_negations, drop_rescale, slice_before_reverse


@pytest.mark.slow
@pytest.mark.parametrize("make", PATTERNS)
def test_a_dropped_guard_is_found(make):
    (result,) = check_patterns(make(is_guarded=False))
    assert result.verdict == "wrong", result
    assert "changes result" in result.counterexample.fault


@pytest.mark.slow
@pytest.mark.parametrize("make", PATTERNS)
def test_the_right_pattern_holds(make):
    (result,) = check_patterns(make(is_guarded=True), effort=0.1)
    assert result.verdict == "held", result


@pattern
def double(op: tosa.MulOp):
    """x * 2  =>  x + x"""
    x = match(op, lambda x: tosa.mul(x, 2)).x
    return tosa.add(x, x)


@pytest.mark.parametrize(
    ("body", "fires"),
    [
        (lambda x: tosa.mul(x, 2), True),
        (lambda x: tosa.mul(2, x), True),
        (lambda x: tosa.mul(x, 3), False),
        (lambda x: tosa.mul(x, np.full((4, 3), 2)), False),
        (lambda x: tosa.mul(tosa.cast(x, result_type=i32), 2, 1), False),
    ],
)
def test_match_commutes_a_mul_and_wants_no_shift(body, fires):
    module = ir.function(body, tensor_type(f32, [1, 3]))
    apply_patterns(module, [double])
    assert ("tosa.add" in ir.to_text(module)) == fires


def test_a_pattern_that_leaves_the_types_of_tosa_gets_a_remark():
    @pattern
    def widen(op: tosa.AbsOp):
        """|x|  =>  the same, through doubles"""
        require(element_of(op.input1) == f32, "not f32")
        require(not isinstance(op.input1.owner, tosa.CastOp), "it is done")
        wide = tosa.cast(op.input1, result_type=f64)
        return tosa.cast(tosa.abs(wide), result_type=f32)

    (result,) = check_patterns(widen, effort=0.01)
    assert result.verdict == "held"
    assert "has types that TOSA 1.0 lacks" in " ".join(result.remarks)


def test_rebuild_takes_numbers_for_shapes_zero_points_and_bounds():
    def body(x):
        padded = rebuild(tosa.pad(x, [0, 0]).op, padding=[[1, 2]], pad_const=7)
        return rebuild(tosa.clamp(padded, min_val=0, max_val=1).op, max_val=1000)

    text = ir.to_text(ir.function(body, tensor_type(i8, [2])))
    assert "dense<7> : tensor<1xi8>" in text
    assert "{max_val = 127 : i8, min_val = 0 : i8} : (tensor<5xi8>)" in text


def test_builders_refuse_a_zero_point_that_does_not_fit():
    with pytest.raises(ValueError, match="'input1_zp' holds 300, which is no i8"):
        ir.function(lambda x: tosa.negate(x, 300), tensor_type(i8, [2]))


def test_other_dialects_do_not_load_tosa():
    code = (
        "import sys; from edgeir.dialects import new_context, tfl; import edgeir.tools.opt;"
        "new_context(); assert not [name for name in sys.modules if 'tosa' in name]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
