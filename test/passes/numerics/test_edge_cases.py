"""Faults that only edge cases show, rounding that must pass, and reproducers that must fail."""

import shlex

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32
from xdsl.traits import SymbolTable

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, Tolerance, Unsupported, kernel
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.evaluation import Evaluator, MissingKernels
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    NumericCheck,
    NumericDifference,
    RuntimeCheck,
    pattern,
    pattern_pass,
    require,
    run_pipeline,
)
from edgeir.tools import opt
from support.ir import function, parse, to_text

VECTOR = tensor_type(f32, [8])
TABLE = np.arange(20, dtype=np.float32)


def check(old, new, *types, **options):
    """Replace all of one formula by another, once."""
    module = function(old, *(types or [VECTOR]))
    main = module.ops.first
    root = main.get_return_op().operands[0].owner

    @pattern
    def swaps(op: tfl.TflOp):
        require("old" in op.attributes, "it is not the root")
        return new(*op.parent.args)

    root.attributes["old"] = f32
    pattern_pass("test-swap", swaps)
    run_pipeline(module, "test-swap", instrumentations=[NumericCheck(**options)])
    assert root.parent is None


def norm(x, epsilon):
    return tfl.mul(x, tfl.rsqrt(tfl.add(tfl.mean(tfl.square(x), [-1], keep_dims=True), epsilon)))


def shifted(x):
    return tfl.sub(tfl.add(x, 30.0), 30.0)


WRONG = {
    "epsilon": (lambda x: norm(x, 1e-7), lambda x: norm(x, 0.0)),
    "another epsilon": (lambda x: norm(x, 1e-6), lambda x: norm(x, 1e-5)),
    "epsilon in a large program": (
        lambda x: norm(x, 1e-6),
        lambda x: norm(x, 1e-5),
        tensor_type(f32, [400, 400]),
    ),
    "threshold": (lambda x: tfl.greater_equal(x, 0.37), lambda x: tfl.greater(x, 0.37)),
    "tie": (tfl.less_equal, tfl.less, VECTOR, VECTOR),
    "half": (tfl.round, lambda x: tfl.floor(tfl.add(x, 0.5))),
    "zero": (tfl.sign, lambda x: tfl.div(x, tfl.abs(x))),
    "clamp": (lambda x: tfl.minimum(tfl.abs(x), 5e4), tfl.abs),
    "overflow": (
        lambda x: tfl.softmax(x, beta=1.0),
        lambda x: tfl.div(tfl.exp(x), tfl.sum(tfl.exp(x), [0])),
    ),
    "token": (
        lambda i: tfl.gather(TABLE, tfl.maximum(i, 0)),
        lambda i: tfl.gather(TABLE, tfl.minimum(tfl.maximum(i, 1), 1)),
        tensor_type(i32, [3]),
    ),
}
RIGHT = {
    "cancellation": (lambda x: tfl.mul(shifted(x), 9.0), lambda x: tfl.mul(x, 9.0)),
    "new cancellation": (lambda x: tfl.mul(x, 9.0), lambda x: tfl.mul(shifted(x), 9.0)),
    "floor": (lambda x: tfl.floor(tfl.div(x, 0.11)), lambda x: tfl.floor(tfl.mul(x, 1 / 0.11))),
    "sine": (
        lambda x: tfl.sin(tfl.mul(tfl.mul(x, 1.7), 3.3)),
        lambda x: tfl.sin(tfl.mul(x, 1.7 * 3.3)),
    ),
    "overflow": (lambda x: tfl.log(tfl.exp(x)), lambda x: x),
    "zero by zero": (lambda x: tfl.div(x, tfl.abs(x)), tfl.sign),
    "integer divisor": (
        lambda n: tfl.floor_div(tfl.add(n, n), n),
        lambda n: tfl.floor_div(tfl.mul(n, 2), n),
        tensor_type(i32, [8]),
    ),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", WRONG)
def test_an_edge_case_shows_the_fault(case, seed):
    with pytest.raises(NumericDifference, match="pattern 'swaps'"):
        check(*WRONG[case], seed=seed)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", RIGHT)
def test_rounding_and_overflow_raise_no_alarm(case, seed):
    check(*RIGHT[case], seed=seed, strict=True)


def test_a_tolerance_of_zero_excuses_no_rounding():
    with pytest.raises(NumericDifference):
        check(*RIGHT["cancellation"], tolerance=Tolerance(0, 0))


def test_a_loop_that_never_ends_on_zeros_is_still_checked():
    module = parse("""func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %limit = arith.constant dense<9.0> : tensor<f32>
      %unused = "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32>
      %a = "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>
      %y = "tfl.while"(%a) ({
      ^bb0(%v: tensor<f32>):
        %c = "tfl.less"(%v, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
        "tfl.yield"(%c) : (tensor<i1>) -> ()
      }, {
      ^bb0(%v: tensor<f32>):
        %d = tfl.add %v, %v {fused_activation_function = "NONE"} : tensor<f32>
        "tfl.yield"(%d) : (tensor<f32>) -> ()
      }) : (tensor<f32>) -> tensor<f32>
      return %y : tensor<f32>
    }""")
    run_pipeline(module, "dce", instrumentations=[NumericCheck(strict=True)])
    assert "tfl.neg" not in to_text(module)


def test_each_of_two_rounding_replacements_is_judged_alone():
    def type(shape, scale):
        return f"tensor<{shape}x!quant.uniform<i8:f32, {scale}>>"

    a, b, c, w = (
        type("2x3x9x2", 0.04),
        type("2x3x9x2", 0.3),
        type("2x3x9x2", 0.07),
        type("2x2", 0.05),
    )
    module = parse(f"""func.func @main(%x: {a}) -> {c} {{
      %w = "tfl.pseudo_qconst"() <{{qtype = {w}, value = dense<[[90, 101], [-47, -110]]> : tensor<2x2xi8>}}> : () -> {w}
      %0 = "tfl.batch_matmul"(%x, %w) : ({a}, {w}) -> {b}
      %1 = "tfl.batch_matmul"(%0, %w) : ({b}, {w}) -> {c}
      return %1 : {c}
    }}""")  # noqa: E501
    with collect_diagnostics():
        run_pipeline(module, "tfl-legalize{avoid=batch_matmul}", instrumentations=[NumericCheck()])
    assert "batch_matmul" not in to_text(module)


@pattern
def to_composite(op: tfl.NegOp):
    return tfl.composite("test.neg", [op.input], SymbolTable.lookup_symbol(op, "body"))


@pattern
def looks_ahead(op: tfl.NegOp):
    require(all(use.operation.name == "tfl.square" for use in op.output.uses), "it is not squared")
    return tfl.abs(op.input)


@pytest.mark.parametrize("wrong", [to_composite, looks_ahead])
def test_a_hidden_fault_is_found_and_its_reproducer_fails(wrong, tmp_path, capsys):
    body = to_text(function(tfl.abs, VECTOR).ops.first).replace("@main", "private @body")
    main = to_text(function(lambda x: tfl.square(tfl.neg(x)), VECTOR).ops.first)
    (tmp_path / "m.mlir").write_text(f"{main}\n{body}")
    pattern_pass("test-hidden", wrong)
    arguments = [str(tmp_path / "m.mlir"), "-p", "test-hidden", "--verify-numerics"]
    for folder in ("first", "second"):
        assert opt.main([*arguments, f"--numerics-reproducer={tmp_path / folder}"]) == 1
        said = capsys.readouterr().err
        assert f"pattern '{wrong.name}' of pass 'test-hidden' changes the result" in said
        arguments = shlex.split(said.partition("to reproduce: edgeir-opt")[2])


def test_a_fault_that_does_not_come_again_gets_no_reproducer(tmp_path, capsys):
    calls = []

    @pattern
    def only_once(op: tfl.NegOp):
        calls.append(op)
        require(len(calls) == 1, "it has fired")
        return op.input

    (tmp_path / "m.mlir").write_text(to_text(function(tfl.neg, VECTOR)))
    pattern_pass("test-once", only_once)
    flags = ["-p", "test-once", "--verify-numerics", f"--numerics-reproducer={tmp_path / 'r'}"]
    assert opt.main([str(tmp_path / "m.mlir"), *flags]) == 1
    assert "no reproducer is saved" in capsys.readouterr().err
    assert not (tmp_path / "r").exists()


def with_custom(code):
    def body(x):
        tfl.neg(x)
        return tfl.custom([x], custom_code=code, result_type=[VECTOR])[0]

    return function(body, VECTOR)


@pytest.mark.parametrize("make", [NumericCheck, lambda **k: RuntimeCheck(["litert"], **k)])
def test_a_strict_check_fails_for_what_it_cannot_compare(make):
    with collect_diagnostics(), pytest.raises(DiagnosticError, match="error: numerics of @main"):
        run_pipeline(with_custom("Unknown"), "dce", instrumentations=[make(strict=True)])


def test_plugins_give_kernels_for_their_own_custom_codes():
    @kernel(custom_code="TestDouble")
    def double(op: tfl.CustomOp):
        return lambda x: 2 * x

    @kernel
    def triple(op: tfl.CustomOp):
        if op.option("custom_code") != "TestTriple":
            raise Unsupported
        return lambda x: 3 * x

    def run(code):
        return Evaluator().run(with_custom(code).ops.first, np.ones(8, np.float32))[0][0]

    assert (run("TestDouble"), run("TestTriple")) == (2, 3)
    with pytest.raises(
        MissingKernels, match="needs 3 operands"
    ):  # The built-in one is still asked.
        run("TFLite_Detection_PostProcess")
    with pytest.raises(TypeError, match="CustomOp has no property 'code'"):
        kernel(code="TestDouble")(double)
