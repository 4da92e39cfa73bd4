import pytest
from xdsl.dialects.builtin import f16, f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.passes import (
    ConversionTarget,
    TypeConverter,
    apply_conversion,
    pattern,
    producer,
    rebuild,
    require,
)
from support.ir import function, op_names, parse, to_text, verified

NO_NEG = ConversionTarget(legal=["tfl"], illegal=[tfl.NegOp])


def program():
    return function(lambda x: tfl.abs(tfl.neg(x)), tensor_type(f32, [2]))


@pattern
def neg_is_sub(op: tfl.NegOp):
    return tfl.sub(0, op.input)


@pattern
def sub_is_add(op: tfl.SubOp):
    return tfl.add(op.lhs, tfl.mul(op.rhs, -1))


def converted(target, *patterns, module=None, **options):
    apply_conversion(module := module or program(), target, patterns, **options)
    return op_names(verified(module))


def failure_of(*arguments, **options):
    with pytest.raises(DiagnosticError) as failure:
        converted(*arguments, **options)
    return str(failure.value)


def test_legal_ops_are_left_alone():
    assert converted(NO_NEG, neg_is_sub, sub_is_add) == ["sub", "abs"]


def test_new_ops_are_converted_in_turn():
    target = ConversionTarget(legal=["tfl"], illegal=["tfl.neg", "tfl.sub"])
    assert converted(target, neg_is_sub, sub_is_add) == ["mul", "add", "abs"]


@pytest.mark.parametrize(("rank", "ops"), [(1, ["neg", "abs"]), (2, ["sub", "abs"])])
def test_dynamic_legality(rank, ops):
    target = ConversionTarget(dynamic={tfl.NegOp: lambda op: len(shape_of(op.input)) == rank})
    assert converted(target, neg_is_sub) == ops


def test_only_a_full_conversion_refuses_unmentioned_ops():
    target = ConversionTarget(legal=["func", tfl.SubOp, tfl.ConstOp], illegal=[tfl.NegOp])
    assert converted(target, neg_is_sub) == ["sub", "abs"]
    message = failure_of(target, neg_is_sub, full=True)
    assert message == "error: failed to legalize operation 'tfl.abs': no pattern matches it"


def test_failure_lists_each_pattern_and_its_reason():
    @pattern
    def only_matrices(op: tfl.NegOp):
        require(len(shape_of(op.input)) == 2, "not a matrix")

    target = ConversionTarget(legal=["tfl"], illegal=[tfl.NegOp, tfl.SubOp])
    assert failure_of(target, only_matrices, neg_is_sub).split("\n") == [
        "error: failed to legalize operation 'tfl.neg'",
        "note: pattern 'only_matrices' declined: not a matrix",
        "note: pattern 'neg_is_sub' declined: it builds 'tfl.sub', "
        "which is not legal and has no pattern",
    ]


def test_endless_conversion_is_named():
    @pattern
    def again(op: tfl.NegOp):
        return tfl.neg(op.input)

    assert "keep building ops that are not legal: 'again'" in failure_of(NO_NEG, again)


def halved(type):
    return tensor_type(f16, shape_of(type)) if element_of(type) == f32 else type


@pattern
def in_half(op: tfl.NegOp | tfl.AbsOp):
    return rebuild(op)


def is_half(op):
    return element_of(op.results[0]) == f16


def test_type_conversion_reaches_signatures_and_calls():
    text = """
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = func.call @f(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
      return %1 : tensor<2xf32>
    }
    func.func private @f(%x: tensor<2xf32> loc("x")) -> tensor<2xf32> {
      %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("y")
      return %0 : tensor<2xf32>
    }"""
    module = parse(text)
    target = ConversionTarget(legal=["func"], dynamic={"tfl": is_half})
    converted(target, in_half, module=module, full=True, types=TypeConverter(halved))
    assert to_text(module) == to_text(parse(text.replace("f32", "f16")))


def test_an_op_that_stays_needs_a_materialisation():
    target = ConversionTarget(legal=["tfl"], dynamic={tfl.NegOp: is_half})
    message = failure_of(target, in_half, types=TypeConverter(halved))
    assert "failed to legalize unresolved materialization" in message
    types = TypeConverter(halved, lambda value, type: tfl.cast(value, result_type=type))
    assert converted(target, in_half, types=types) == ["neg", "cast", "abs", "cast"]


NO_NEG_OR_SUB = ConversionTarget(legal=["tfl"], illegal=[tfl.NegOp, tfl.SubOp])


@pattern
def sub_declines(op: tfl.SubOp):
    require(False, "it is no matrix")


def test_all_or_nothing_replaces_new_ops_in_turn():
    ops = converted(NO_NEG_OR_SUB, neg_is_sub, sub_is_add, all_or_nothing=True)
    assert ops == ["mul", "add", "abs"]


@pytest.mark.parametrize(("all_or_nothing", "left"), [(False, "sub"), (True, "neg")])
def test_only_all_or_nothing_keeps_the_op_when_a_later_pattern_declines(all_or_nothing, left):
    options = {"all_or_nothing": all_or_nothing, "unconverted": {}}
    assert converted(NO_NEG_OR_SUB, neg_is_sub, sub_declines, **options) == [left, "abs"]
    ((op, [(_, reason)]),) = options["unconverted"].items()
    assert op.name == f"tfl.{left}"
    assert reason.endswith("it is no matrix")


HALVING = TypeConverter(halved)
ONLY_HALF = ConversionTarget(legal=["func", "builtin"], dynamic={"tfl": is_half})


@pattern
def abs_of_neg_in_half(op: tfl.AbsOp):
    return tfl.abs(HALVING.converted(producer(op.input, tfl.NegOp).input))


@pattern
def neg_is_abs_of_neg(op: tfl.NegOp):
    return tfl.abs(tfl.neg(op.input))


def test_bottom_up_shows_a_pattern_the_producers_as_they_were_and_erases_them_afterwards():
    module = program()
    options = {"full": True, "types": HALVING, "bottom_up": True}
    assert converted(ONLY_HALF, abs_of_neg_in_half, module=module, **options) == ["abs"]
    assert "f32" not in to_text(module)


def test_bottom_up_takes_values_of_the_old_types_and_converts_their_ops_in_turn():
    module = function(tfl.neg, tensor_type(f32, [2]))
    options = {"full": True, "types": HALVING, "bottom_up": True, "module": module}
    assert converted(ONLY_HALF, neg_is_abs_of_neg, abs_of_neg_in_half, **options) == ["abs"]
    assert "f32" not in to_text(module)
