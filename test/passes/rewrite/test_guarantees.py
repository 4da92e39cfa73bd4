"""What the framework answers for, each shown with a pattern that gets it wrong."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i32
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    apply_patterns,
    constant,
    pattern,
    pattern_pass,
    producer,
    rebuild,
    require,
)
from edgeir.passes.rewrite.group_pattern import group_pattern
from edgeir.tools.testing import rewrite
from support.ir import function, op_names, parse, to_text

NEG = """
func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32> loc("inner")
  %1 = "tfl.neg"(%0) {edgeir.tensor = {min = array<f32: -1.0>}, edgeir.version = {stored = 7 : i32}}
    : (tensor<2x3xf32>) -> tensor<2x3xf32> loc("outer")
  return %1 : tensor<2x3xf32>
}"""
SCALED, OTHER_SCALE = quantized(i8, [0.5], [1]), quantized(i8, [0.25], [0])


def rescaling_relu():
    module = function(lambda x: tfl.relu(x, result_type=OTHER_SCALE), tensor_type(SCALED, [4]))
    return to_text(module)


def failure_of(text, *patterns):
    with pytest.raises(DiagnosticError) as failure:
        rewrite(text, *patterns)
    return str(failure.value)


# 1. Declining leaves no trace.


def test_declining_halfway_through_building_changes_nothing():
    @pattern
    def gives_up(op: tfl.NegOp):
        doubled = tfl.add(op.input, op.input)
        assert op.input.has_one_use(), "staged ops are no users"
        tfl.mul(doubled, [2.0])
        require(False, "second thoughts")

    module = parse(NEG)
    before = to_text(module)
    apply_patterns(module, [gives_up])
    assert to_text(module) == before
    assert all(result.has_one_use() for op in module.walk() for result in op.results)


def test_a_group_pattern_that_declines_after_building_changes_nothing():
    @group_pattern
    def gives_up(op: tfl.NegOp):
        tfl.add(op.input, op.input)
        require(False, "second thoughts")

    module = parse(NEG)
    apply_patterns(module, [gives_up])
    assert all(result.has_one_use() for op in module.walk() for result in op.results)


def test_a_group_pattern_may_build_ahead_of_its_steps():
    @group_pattern
    def builds_early(op: tfl.NegOp):
        negated = tfl.mul(op.input, -1)
        return [(op, lambda _: negated)]

    assert op_names(parse(rewrite(NEG, builds_early))) == ["abs", "mul"]


def test_a_group_pattern_that_crashes_is_named():
    @group_pattern
    def crashes(op: tfl.NegOp):
        return op.steps

    assert "pattern 'crashes' on 'tfl.neg' raised AttributeError" in failure_of(NEG, crashes)


def test_ops_that_the_replacement_does_not_need_are_not_inserted():
    @pattern
    def wasteful(op: tfl.NegOp):
        tfl.exp(op.input)
        return tfl.mul(op.input, -1)

    assert op_names(parse(rewrite(NEG, wasteful))) == ["abs", "mul"]


def test_editing_the_root_in_place_is_refused():
    @pattern
    def edits(op: tfl.NegOp):
        op.operands = op.input.owner.operands

    assert "'edits' on 'tfl.neg' changes the op in place" in failure_of(NEG, edits)


# 2. Types.


@pytest.mark.parametrize(
    ("replacement", "type"),
    [
        (lambda x: tfl.reshape(x, [3, 2]), "tensor<3x2xf32>"),
        (lambda x: tfl.cast(x, result_type=i32), "tensor<2x3xi32>"),
        (lambda x: np.zeros(6), "tensor<6xf32>"),
    ],
)
def test_another_type_stops_the_run_and_names_the_pattern(replacement, type):
    @pattern
    def retypes(op: tfl.NegOp):
        return replacement(op.input)

    assert failure_of(NEG, retypes).startswith(
        "<text>:4:8: error: pattern 'retypes' on 'tfl.neg' replaces a value of type "
        f"tensor<2x3xf32> with one of type {type}"
    )


def test_new_value_adopts_the_scale_that_it_replaces():
    @pattern
    def to_relu6(op: tfl.ReluOp):
        return tfl.relu6(op.input)

    assert rewrite(rescaling_relu(), to_relu6) == rescaling_relu().replace("relu", "relu6")


@pytest.mark.parametrize("wrap", [lambda array: array, tfl.const])
def test_new_constant_adopts_the_scale_that_it_replaces(wrap):
    @pattern
    def to_constant(op: tfl.ReluOp):
        return wrap(np.arange(4, dtype=np.int8))

    assert f"qtype = tensor<4x{OTHER_SCALE}>" in rewrite(rescaling_relu(), to_constant)


@pytest.mark.parametrize("replacement", [lambda x: x, lambda x: tfl.reshape(x, [4])])
def test_a_scale_is_never_overwritten(replacement):
    @pattern
    def drops_rescale(op: tfl.ReluOp):
        return replacement(op.input)

    assert "'drops_rescale' on 'tfl.relu' replaces a value" in failure_of(
        rescaling_relu(), drops_rescale
    )


def test_an_inner_scale_is_never_guessed():
    @pattern
    def forgets_scale(op: tfl.ReluOp):
        return tfl.relu6(tfl.add(op.input, op.input))

    assert "must give result_type= for 'tfl.add'" in failure_of(rescaling_relu(), forgets_scale)


@pytest.mark.parametrize(("refines", "type"), [(False, "tensor<?xf32>"), (True, "tensor<4xf32>")])
def test_only_a_declared_refinement_sharpens_a_type(refines, type):
    @pattern(refines=refines)
    def to_abs(op: tfl.NegOp):
        return tfl.abs(op.input)

    module = function(
        lambda x: tfl.neg(x, result_type=tensor_type(f32, [None])), tensor_type(f32, [4])
    )
    assert f"-> {type} {{" in rewrite(to_text(module), to_abs)


def test_a_refinement_leaves_the_type_that_a_caller_expects():
    @pattern(refines=True)
    def sharpens(op: tfl.NegOp):
        return tfl.abs(op.input)

    text = """
    func.func @main(%x: tensor<2xf32>) -> tensor<?xf32> {
      %0 = func.call @callee(%x) : (tensor<2xf32>) -> tensor<?xf32>
      return %0 : tensor<?xf32>
    }
    func.func private @callee(%x: tensor<2xf32>) -> tensor<?xf32> {
      %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<?xf32>
      return %0 : tensor<?xf32>
    }"""
    assert rewrite(text, sharpens) == rewrite(text)


def test_a_replacement_may_not_use_what_it_replaces():
    @pattern
    def circular(op: tfl.NegOp):
        return tfl.abs(op.output)

    assert "'circular' on 'tfl.neg' uses the result that it replaces" in failure_of(NEG, circular)


def test_every_result_needs_a_value():
    @pattern
    def too_many(op: tfl.NegOp):
        return op.input, op.input

    assert "returned 2 values for 1 results" in failure_of(NEG, too_many)


# 3. Names and locations.


@pattern
def neg_is_mul(op: tfl.NegOp):
    return tfl.mul(tfl.relu(op.input), -1)


class XdslNegIsMul(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, tfl.NegOp):
            rewriter.replace(
                op, tfl.MulOp.create(operands=[op.input] * 2, result_types=op.result_types)
            )


@pytest.mark.parametrize("rewriting", [neg_is_mul, XdslNegIsMul()])
def test_name_and_range_follow_a_replacement_but_the_version_does_not(rewriting):
    text = rewrite(NEG, rewriting)
    (line,) = (line for line in text.split("\n") if "tfl.mul" in line)
    assert line.endswith('loc("outer")')
    assert "min = array<f32: -1.000000e+00>" in line
    assert text.count('"outer"') == 1
    assert "edgeir.version" not in text


def test_new_ops_are_at_the_position_of_the_old():
    @pattern
    def broken(op: tfl.ReluOp):
        raise KeyError("oops")

    message = failure_of(NEG, neg_is_mul, broken)
    assert message.startswith("<text>:4:8: error: pattern 'broken' on 'tfl.relu' raised KeyError")
    assert 'in broken\n    raise KeyError("oops")' in message
    assert "passes/rewrite/pattern" not in message


# 4. Constants and state.

STATE = """
func.func @main() -> tensor<2xf32> {
  %v = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<2xf32>}> {tfl.is_variable}
    : () -> tensor<2xf32>
  %0 = "tfl.abs"(%v) : (tensor<2xf32>) -> tensor<2xf32>
  "tfl.custom"(%v) <{custom_code = "Bump", custom_option = #tfl<const_bytes : "">}>
    : (tensor<2xf32>) -> ()
  %1 = "tfl.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}"""


@pattern
def fold_abs(op: tfl.AbsOp):
    return np.abs(constant(op.input))


@pattern
def reads_later(op: tfl.NegOp):
    return tfl.mul(tfl.abs(producer(op.input, tfl.AbsOp).input), -1)


@pattern
def forwards_variable(op: tfl.AbsOp):
    return op.input


@pytest.mark.parametrize("careless", [fold_abs, reads_later, forwards_variable])
def test_a_variable_is_not_folded_and_its_reads_do_not_move(careless):
    assert rewrite(STATE, careless) == rewrite(STATE)
    plain = STATE.replace("{tfl.is_variable}", "")
    assert rewrite(plain, careless) != rewrite(plain)


def test_the_read_of_a_resource_does_not_move_past_a_write():
    @pattern
    def reads_again(op: tfl.NegOp):
        read = producer(op.input, tfl.ReadVariableOp)
        return tfl.mul(rebuild(read, result_type=op.input.type), -1)

    def body(x):
        old = tfl.read_variable(handle := tfl.var_handle(), result_type=x.type)
        tfl.assign_variable(handle, x)
        return tfl.neg(old)

    text = to_text(function(body, tensor_type(f32, [2])))
    assert rewrite(text, reads_again) == text


def test_a_constant_cannot_be_changed_in_place():
    @pattern
    def scribbles(op: tfl.AbsOp):
        constant(op.input)[0] = 1

    assert "read-only" in failure_of(STATE.replace("{tfl.is_variable}", ""), scribbles)


def test_a_return_counts_as_a_use():
    @pattern
    def swallows_abs(op: tfl.NegOp):
        return tfl.mul(producer(op.input, tfl.AbsOp, single_use=True).input, -1)

    def ops(return_inner):
        def body(x):
            inner = tfl.abs(x)
            return [tfl.neg(inner), inner][: 1 + return_inner]

        apply_patterns(module := function(body, tensor_type(f32, [2])), [swallows_abs])
        return op_names(module)

    assert (ops(False), ops(True)) == (["mul"], ["abs", "neg"])


# 5. Accessors.


def test_accessors_normalise_and_the_constant_stays_as_stored():
    seen = []

    @pattern
    def indexes_naively(op: tfl.TransposeOp):
        seen.append((op.permutation, constant(op.perm).tolist()))

    apply_patterns(
        function(lambda x: tfl.transpose(x, [-1, 0]), tensor_type(f32, [2, 3])), [indexes_naively]
    )
    assert seen == [((1, 0), [-1, 0])]


# 6. The driver stops.


def test_patterns_that_undo_each_other_are_named():
    @pattern
    def there(op: tfl.NegOp):
        return tfl.exp(op.input)

    @pattern
    def back(op: tfl.ExpOp):
        return tfl.neg(op.input)

    @pattern
    def innocent(op: tfl.AbsOp):
        return tfl.square(op.input)

    first_line = failure_of(NEG, there, back, innocent).split("\n")[0]
    assert "do not converge" in first_line
    assert sorted(first_line.partition("still firing: ")[2].split(", ")) == ["'back'", "'there'"]


def test_a_pattern_that_grows_the_program_is_named():
    @pattern
    def grows(op: tfl.NegOp):
        return tfl.neg(tfl.neg(tfl.neg(op.input)))

    assert "still firing: 'grows'" in failure_of(NEG, grows)


# The rest of the API.


def test_higher_benefit_goes_first():
    @pattern(benefit=2)
    def better(op: tfl.NegOp):
        return tfl.sub(0.0, op.input)

    assert op_names(parse(rewrite(NEG, neg_is_mul, better))) == ["abs", "sub"]


@pytest.mark.parametrize(("build", "left"), [(tfl.add, []), (tfl.sub, ["sub"])])
def test_commutative_pattern_sees_both_orders_of_commutative_ops_only(build, left):
    @pattern(commutative=True)
    def zero_on_the_right(op: tfl.AddOp | tfl.SubOp):
        require(not constant(op.rhs).any(), "not zero")
        return op.lhs

    module = function(lambda x: build(0.0, x), tensor_type(f32, [2]))
    apply_patterns(module, [zero_on_the_right])
    assert op_names(module) == left


def test_commutative_pattern_that_declines_leaves_the_order():
    @pattern(commutative=True)
    def never(op: tfl.AddOp):
        require(False, "no")

    text = to_text(function(tfl.add, *[tensor_type(f32, [2])] * 2))
    assert rewrite(text, never) == text


def test_root_with_several_results_keeps_their_names():
    @pattern
    def split_is_slices(op: tfl.SplitOp):
        return [tfl.slice(op.input, [start], [2]) for start in (0, 2)]

    text = """func.func @main(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
      %axis = arith.constant dense<0> : tensor<i32>
      %a, %b = "tfl.split"(%axis, %x) <{num_splits = 2 : i32}>
        : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) loc(fused["a", "b"])
      return %a, %b : tensor<2xf32>, tensor<2xf32>
    }"""
    lines = [line for line in rewrite(text, split_is_slices).split("\n") if "tfl.slice" in line]
    assert [line.rpartition(" ")[2] for line in lines] == ['loc("a")', 'loc("b")']


def test_rebuild_refuses_an_unknown_property():
    @pattern
    def typo(op: tfl.NegOp):
        return rebuild(op, strides=2)

    assert "'tfl.neg' has no property 'strides'" in failure_of(NEG, typo)


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ("", ["square", "relu", "mul"]),
        ("disable-patterns=abs_is_square", ["abs", "relu", "mul"]),
        ("enable-patterns=abs_is_square", ["square", "neg"]),
        ("max-num-rewrites=1", ["square", "neg"]),
        ("max-num-rewrites=1 top-down=false", ["abs", "relu", "mul"]),
    ],
)
def test_options_of_a_pattern_pass(options, left):
    @pattern
    def abs_is_square(op: tfl.AbsOp):
        return tfl.square(op.input)

    pattern_pass("test-two-patterns", abs_is_square, neg_is_mul)
    assert op_names(parse(rewrite(NEG, f"test-two-patterns{{{options}}}"))) == left


def test_convergence_can_be_demanded():
    pattern_pass("test-one-pattern", neg_is_mul)
    assert "did not converge" in failure_of(
        NEG, "test-one-pattern{max-iterations=1 test-convergence}"
    )


def test_pattern_needs_an_annotated_root():
    with pytest.raises(TypeError, match="must be annotated with the class of its op"):
        pattern(lambda op: op)


def test_a_second_parameter_receives_the_pass_unless_it_has_a_default():
    seen = []

    @pattern
    def with_pass(op: tfl.NegOp, options: "NotDefinedYet"):  # noqa: F821
        seen.append(options.max_iterations)

    @pattern
    def with_default(op: tfl.NegOp, factor=2):
        seen.append(factor)

    pattern_pass("test-second-parameter", with_pass, with_default)
    rewrite(NEG, "test-second-parameter{max-iterations=7}")
    assert seen == [7, 2]
