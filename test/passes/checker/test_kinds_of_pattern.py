"""Each way to write a pattern, with a fault that the checker must find without being told."""

from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8
from xdsl.pattern_rewriter import RewritePattern, op_type_rewrite_pattern

from edgeir.dialects import loco, relax, tfl
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type, unwrapped
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes import (
    ConversionTarget,
    Pass,
    PatternPass,
    TypeConverter,
    apply_conversion,
    check_patterns,
    constant,
    group_pattern,
    pattern,
    producer,
    rebuild,
    require,
)
from edgeir.passes.checker import checking
from edgeir.passes.checker.judging import Judge
from edgeir.passes.checker.subjects import subjects_in
from edgeir.tools.testing import assert_patterns_hold
from support.ir import function, parse


def check(subject, effort=0.3, **settings):
    (result,) = check_patterns(subject, effort=effort, **settings)
    return result


def in_floats(op):
    require(all(element_of(value) == f32 for value in (*op.operands, *op.results)), "not f32")


@pattern
def drop_negations(op: tfl.NegOp):
    in_floats(op)
    return producer(op.input, tfl.NegOp).input


def test_a_right_pattern_holds_and_a_seed_repeats_the_search():
    result = check(drop_negations, effort=0.04)
    assert (result.verdict, result.fired) == ("held", 20)
    assert check(drop_negations, effort=0.04) == result


def test_the_counterexample_has_both_results():
    @pattern
    def drop_abs(op: tfl.AbsOp):
        in_floats(op)
        return op.input

    found = check(drop_abs).counterexample
    assert found.program.count("tfl.") == 1
    np.testing.assert_array_equal(found.expected, np.abs(found.inputs[0]))
    np.testing.assert_array_equal(found.actual, found.inputs[0])
    with pytest.raises(AssertionError, match="drop_abs: wrong"):
        assert_patterns_hold(drop_abs)


def test_an_exception_is_wrong():
    @pattern
    def needs_an_axis(op: tfl.TanhOp):
        require(shape_of(op.input)[0] == -5, "no such size")

    found = check(needs_an_axis).counterexample
    assert "IndexError" in found.fault
    assert "(%0: tensor<f32>)" in found.program


def test_a_pattern_that_matches_its_own_result_is_wrong():
    @pattern
    def swap(op: tfl.MaximumOp):
        return tfl.maximum(op.rhs, op.lhs, result_type=op.output.type)

    assert "does not converge" in check(swap).counterexample.fault


def test_never_fired_names_the_guard():
    @pattern
    def impossible(op: tfl.NegOp):
        inner = producer(op.input, tfl.AbsOp)
        require(shape_of(inner.input) != shape_of(op.output), "the shape stays")
        return op.input

    result = check(impossible, effort=0.01)
    assert (result.verdict, result.fired) == ("never-fired", 0)
    assert "the shape stays" in result.obstacle
    assert "require(shape_of(inner.input)" in result.obstacle


def test_rounding_and_overflow_raise_no_alarm():
    @pattern
    def split_exponential(op: tfl.ExpOp):
        """exp(x - c)  =>  exp(x / 2 - c / 2) ** 2"""
        sub = producer(op.input, tfl.SubOp)
        in_floats(sub)
        require(sub.option("fused_activation_function") == "NONE", "it has an activation")
        half = tfl.add(tfl.mul(sub.lhs, 0.5), tfl.const(constant(sub.rhs) * np.float32(-0.5)))
        return tfl.square(tfl.exp(half))

    assert check(split_exponential, effort=0.05).verdict == "held"


@pytest.mark.parametrize("single_use", [False, True])
def test_duplicated_work_gets_a_remark(single_use):
    @pattern
    def swap(op: tfl.NegOp):
        sine = producer(op.input, tfl.SinOp, single_use=single_use)
        return tfl.sin(tfl.neg(sine.input))

    result = check(swap, effort=0.02)
    assert result.verdict == "held"
    assert any("tfl.sin twice" in remark for remark in result.remarks) != single_use


def test_a_pattern_gets_its_pass_with_the_options():
    @pattern
    def to_relu6(op: tfl.ReluOp, step):
        require(step.is_reckless, "it is careful")
        in_floats(op)
        return tfl.relu6(op.input)

    @dataclass(frozen=True)
    class Clamp(PatternPass):
        name = "test-clamp"
        patterns = (to_relu6,)
        is_reckless: bool = False

    assert check(Clamp(), effort=0.003).verdict == "never-fired"
    assert check(Clamp(is_reckless=True)).verdict == "wrong"


def test_a_group_pattern_finds_its_siblings():
    @group_pattern
    def share_softmax(op: tfl.SoftmaxOp):
        in_floats(op)
        users = [use.operation for use in op.input.uses if use.operation is not op]
        twins = [user for user in users if isinstance(user, tfl.SoftmaxOp)]
        require(twins and op.is_before_in_block(twins[0]), "it has no later twin")
        return [(twins[0], lambda twin: op.output)]

    found = check(share_softmax).counterexample
    assert found.program.count("tfl.softmax") == 2
    assert "beta" in found.contrast[0]


def test_a_plain_xdsl_pattern():
    class DropInnerRelu(RewritePattern):
        @op_type_rewrite_pattern
        def match_and_rewrite(self, op: tfl.AbsOp, rewriter):
            inner = op.input.owner
            if isinstance(inner, tfl.ReluOp) and inner.input.type == op.input.type:
                new = tfl.AbsOp.create(operands=[inner.input], result_types=op.result_types)
                rewriter.replace(op, [new])

    assert "tfl.relu" in check(DropInnerRelu()).counterexample.program


def test_a_conversion_is_checked_through_its_pass():
    @pattern
    def lower_pool(op: loco.MaxPool2DOp):
        require(not any(op.option("pad")), "it pads")
        (height, width), (down, across) = op.option("window"), op.option("stride")
        sizes = {"filter_height": height, "filter_width": width}
        return tfl.max_pool_2d(op.ifm, padding="VALID", stride_h=across, stride_w=down, **sizes)

    class Lower(Pass):
        name = "test-lower"

        def run(self, op, shared):
            target = ConversionTarget(legal=["tfl"], illegal=["loco"])
            types, watchers = TypeConverter(unwrapped), shared.instrumentations
            apply_conversion(op, target, [lower_pool], types=types, instrumentations=watchers)

    assert "stride" in check(Lower()).counterexample.contrast[0]


def test_a_conversion_pattern_is_not_blamed_for_its_neighbour():
    @pattern
    def lower_negation(op: tfl.NegOp):
        in_floats(op)
        return tfl.mul(op.input, -1.0)

    @pattern
    def lower_abs(op: tfl.AbsOp):
        in_floats(op)
        return tfl.relu(op.input)

    class Lower(Pass):
        name = "test-lower"

        def run(self, op, shared):
            target = ConversionTarget(illegal=[tfl.NegOp, tfl.AbsOp])
            patterns = lower_negation, lower_abs
            apply_conversion(op, target, patterns, instrumentations=shared.instrumentations)

    example = function(lambda x: tfl.neg(tfl.abs(x)), tensor_type(f32, (2, 3)))
    results = check_patterns(Lower(), effort=0.02, examples=[example])
    assert [result.verdict for result in results] == ["held", "wrong"]


@pytest.mark.parametrize("name", ["lower_tuple", "lower_shape_of"])
def test_a_conversion_may_spread_tuples_and_narrow_sizes(name):
    (subject,) = (each for each in subjects_in("relax-to-tfl") if each.name == name)
    assert checking.check(subject, checking.Settings(effort=0.01)).verdict == "held"


def test_only_a_cast_that_saturates_is_judged_out_of_range():
    def clamping(cast, clamp, element):
        before = function(cast, element)
        after = function(lambda x: cast(clamp(x)), element)
        return Judge(Tolerance(), 0, 8).fault(before.body.ops.first, after.body.ops.first)

    vector = parse("func.func private @f(!relax.tensor<[64], f32>)").body.ops.first
    (wrapped,) = vector.function_type.inputs
    assert not clamping(
        lambda x: relax.astype(x, "int8"), lambda x: relax.clip(x, -128.0, 127.0), wrapped
    )
    assert clamping(
        lambda x: tfl.cast(x, result_type=i8),
        lambda x: tfl.minimum(x, 126.0),
        tensor_type(f32, (64,)),
    )


def test_rounding_before_a_cast_raises_no_alarm():
    # The true mean of the first row is 5, and LiteRT's weights make it 4.9999...
    image = np.array([[-82, 92], [-128, 53]], np.int8).reshape(1, 2, 2, 1)
    before = parse("""
    func.func @f() -> !relax.tensor<[1, 3, 1, 1], i8> {
      %x = relax.constant dense<[[[[-82], [92]], [[-128], [53]]]]> : tensor<1x2x2x1xi8>
      %size = relax.shape values = [3, 1] : () -> !relax.shape<[3, 1]>
      %y = relax.image.resize2d %x, %size, layout = "NHWC"
        : (!relax.tensor<[1, 2, 2, 1], i8>, !relax.shape<[3, 1]>) -> !relax.tensor<[1, 3, 1, 1], i8>
      return %y : !relax.tensor<[1, 3, 1, 1], i8>
    }""").body.ops.first

    def fault(pixels):
        def resized():
            floats = tfl.const(pixels.astype(np.float32))
            floats = tfl.resize_bilinear(floats, [3, 1], half_pixel_centers=True)
            return tfl.cast(floats, result_type=i8)

        return Judge(Tolerance(), 0, 1).fault(before, function(resized).body.ops.first)

    assert fault(image) is None
    assert fault(image + 1) is not None


def test_an_example_brings_the_users_of_the_root():
    @pattern
    def drop_before_square(op: tfl.NegOp):
        require(op.output.has_one_use(), "it has several users")
        require(next(iter(op.output.uses)).operation.name.endswith("square"), "it matters")
        return op.input

    example = function(lambda x: tfl.square(tfl.neg(x)), tensor_type(f32, (2, 3)))
    assert check(drop_before_square, effort=0.002, examples=[example]).verdict == "held"


WHILE_LOOP = """
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %loop:2 = "tfl.while"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %y: tensor<3xf32>):
    %two = arith.constant dense<2> : tensor<i32>
    %more = "tfl.less"(%i, %two) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %y: tensor<3xf32>):
    %one = arith.constant dense<1> : tensor<i32>
    %next = tfl.add(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = "tfl.OP"(%y) : (tensor<3xf32>) -> tensor<3xf32>
    "tfl.yield"(%next, %z) : (tensor<i32>, tensor<3xf32>) -> ()
  }) : (tensor<i32>, tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>)
  %result = "tfl.abs"(%loop#1) : (tensor<3xf32>) -> tensor<3xf32>
  func.return %result : tensor<3xf32>
}"""


@pytest.mark.parametrize(("body", "verdict"), [("neg", "held"), ("square", "wrong")])
def test_an_example_with_regions_behind_the_root(body, verdict):
    @pattern
    def skip_loop(op: tfl.AbsOp):
        loop = producer(op.input, tfl.WhileOp)
        require(op.input is loop.results[1], "it is the counter")
        return rebuild(op, operands=[loop.operands[1]], result_type=op.output.type)

    example = parse(WHILE_LOOP.replace("OP", body))
    assert check(skip_loop, effort=0.02, examples=[example]).verdict == verdict


def test_an_example_whose_root_has_regions():
    @pattern
    def drop_loop(op: tfl.WhileOp):
        return list(op.operands)

    found = check(drop_loop, effort=0.02, examples=[parse(WHILE_LOOP.replace("OP", "neg"))])
    assert "tfl.yield" in found.counterexample.program


def test_an_example_gets_past_what_no_search_would():
    @pattern
    def drop_special_scale(op: tfl.MulOp):
        require(constant(op.rhs).tobytes().hex() == "db0f4940", "not pi")
        return rebuild(op, operands=[op.lhs, op.lhs])

    example = parse("""
    func.func @f(%x: tensor<64x300xf32>) -> tensor<64x300xf32> {
      %c = "tfl.pseudo_const"() <{value = dense<3.14159274> : tensor<f32>}> : () -> tensor<f32>
      %y = tfl.mul(%x, %c) : (tensor<64x300xf32>, tensor<f32>) -> tensor<64x300xf32>
      func.return %y : tensor<64x300xf32>
    }""")
    assert check(drop_special_scale, effort=0.005).verdict == "never-fired"
    assert check(drop_special_scale, effort=0.005, examples=[example]).verdict == "wrong"
