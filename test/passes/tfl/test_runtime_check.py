"""--verify-on finds what only a runtime shows, and skips nothing in silence."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i32

from edgeir import load, run_pipeline, save
from edgeir.dialects import tfl
from edgeir.dialects.core import quantized
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    Batched,
    ConversionTarget,
    Incomparable,
    NumericCheck,
    NumericDifference,
    Pass,
    Pipeline,
    RuntimeCheck,
    SameValues,
    Tolerance,
    apply_conversion,
    pattern,
)
from edgeir.tools.cli.plugins import load_plugin
from support.ir import function, parse
from support.litert import needs_current_kernels

PLUGIN = str(Path(__file__).parent / "Inputs/right_on_paper.py")
EXAMPLES = Path(__file__).parents[3] / "docs/examples"
ROW = tensor_type(f32, [1, 4])


@pytest.fixture(scope="module", autouse=True)
def plugin():
    load_plugin(PLUGIN)


def check(module, pipeline, runtimes="litert", also=(), **options):
    """The warnings, with their notes."""
    with collect_diagnostics() as said:
        run_pipeline(module, pipeline, instrumentations=[*also, RuntimeCheck(runtimes, **options)])
    messages = ["; ".join(each.message for each in (x, *x.notes)) for x in said]
    return [message for message in messages if not message.startswith("pattern")]


def difference(*arguments, **options):
    with pytest.raises(NumericDifference) as raised:
        check(*arguments, **options)
    return raised.value


def edits(*runs):
    """A pipeline of passes that each run one function of a `FuncOp` and a `PassContext`."""
    pipeline = Pipeline()
    for edit in runs:

        @dataclass(frozen=True)
        class Edit(Pass):
            name = edit.__name__
            anchor = "func.func"
            run = staticmethod(edit)

        pipeline.add(Edit())
    return pipeline


def becomes(body, *types, says=None):
    def edit(op, shared):
        if says:
            shared.expect(op, says(op))
        new = function(body, *(types or op.function_type.inputs)).body.block.first_op
        op.body.erase_block(op.body.block, safe_erase=False)
        new.body.move_blocks(op.body)
        op.update_function_type()

    return edit


def squares():
    def body(x, n):
        return tfl.abs(tfl.relu(x)), tfl.mul(n, n), tfl.abs(tfl.relu(tfl.mul(x, x)))

    return function(body, ROW, tensor_type(i32, [1, 4]))


def dynamic_range_layer(x, is_folded=False):
    weights, element = np.arange(-16, 16, dtype=np.int8), quantized(i8, [0.5], [0])
    if is_folded:
        filter = tfl.const(weights.reshape(8, 4), element)
    else:
        filter = tfl.reshape(tfl.const(weights, element), [8, 4])
    return tfl.fully_connected(tfl.abs(tfl.relu(x)), filter, None)


def test_a_right_pipeline_passes_in_silence():
    module = load(EXAMPLES / "classifier.mlir")
    run_pipeline(module, "loco-to-tfl")
    assert check(module, "tfl-optimize", "litert,xnnpack,reference") == []


def test_a_refusal_is_traced_to_its_rewrite():
    found = difference(squares(), "cse,square,dce", also=[NumericCheck()])
    assert (found.pattern, found.runtime) == ("product_is_square", "litert")
    assert "of pass 'square' changes the result on litert: @main no longer runs" in str(found)
    assert "xi32>" in found.finding.after and "xf32>" not in found.finding.after
    assert "'tfl.square' does not fit litert" in str(found)


def test_each_runtime_gets_a_verdict():
    pytest.importorskip("tflite_micro")
    module = function(lambda x: tfl.concatenation([x, x]), tensor_type(f32, [4]))
    found = difference(module, "tile", ["litert", "micro"], also=[NumericCheck()])
    assert (found.pattern, found.runtime) == ("repeat_is_tile", "micro")
    assert "TILE" in str(found) and "note: litert shows no difference" in str(found)


@needs_current_kernels
def test_a_difference_is_traced_to_its_rewrite():
    module = function(dynamic_range_layer, ROW)
    found = difference(module, "fold-weights", "litert,xnnpack", also=[NumericCheck()])
    assert (found.pattern, found.runtime) == ("fold_weights", "xnnpack")
    assert "note: xnnpack disagrees with the interpreter: result #0" in str(found)


@needs_current_kernels
def test_the_tolerance_holds():
    module = function(dynamic_range_layer, ROW)
    assert check(module, "fold-weights", "xnnpack", tolerance=Tolerance(relative=0.1)) == []


@needs_current_kernels
def test_a_disagreement_is_reported_even_if_nothing_changes():
    (said,) = check(function(lambda x: dynamic_range_layer(x, True), ROW), "", "litert,xnnpack")
    assert said.startswith("xnnpack disagrees with the interpreter: result #0 of @main")


@needs_current_kernels
def test_a_pass_may_bring_the_runtime_to_the_right_result():
    module = function(lambda x: dynamic_range_layer(x, True), ROW)
    (said,) = check(module, edits(becomes(dynamic_range_layer)), "xnnpack")
    assert "disagrees with xnnpack before pass 'edit', and agrees after it" in said


def test_a_pass_that_is_wrong_on_paper_too():
    found = difference(function(tfl.abs, ROW), edits(becomes(tfl.neg)))
    assert found.pattern is None
    assert "note: litert agrees with the interpreter on the new program" in str(found)


def test_a_conversion_is_bisected():
    @pattern
    def wrong(op: tfl.AbsOp):
        return tfl.relu(op.input)

    @pattern
    def right(op: tfl.NegOp):
        return tfl.mul(op.input, -1.0)

    def convert(op, shared):
        target = ConversionTarget(illegal=[tfl.AbsOp, tfl.NegOp])
        apply_conversion(op, target, [wrong, right], instrumentations=shared.instrumentations)

    module = function(lambda x: tfl.neg(tfl.abs(tfl.neg(x))), ROW)
    assert difference(module, edits(convert)).pattern == "wrong"


@pytest.mark.parametrize("between", ["", "tfl-set-batch{size=3},"])
def test_a_later_pass_may_repair_a_fault(between):
    assert check(squares(), f"square,{between}unsquare") == []
    assert difference(squares(), f"square,{between}cse").pattern == "product_is_square"


def test_a_repair_must_give_the_results_from_before_the_fault():
    def ints(body):
        return becomes(body, tensor_type(i32, [4]))

    module = function(lambda n: tfl.mul(n, n), tensor_type(i32, [4]))
    found = difference(module, edits(ints(tfl.square), ints(lambda n: tfl.add(n, n))))
    assert "result #0 of @main" in str(found)


def test_a_change_of_interface_does_not_hide_an_earlier_difference():
    batched = becomes(tfl.neg, tensor_type(f32, [3, 4]), says=lambda _: Batched(3, [0], [0]))
    found = difference(function(tfl.abs, ROW), edits(becomes(tfl.neg), batched))
    assert found.finding.inputs[0].shape == (1, 4)


@pytest.mark.parametrize(
    ("type", "says"),
    [
        (tensor_type(f32, [3, 4]), lambda op: Batched(3, [0], [0])),
        (ROW, lambda op: SameValues(op.body.block.first_op.results, op.get_return_op().operands)),
    ],
)
def test_correspondences(type, says):
    def module():
        return function(lambda x: tfl.tanh(tfl.abs(x)), ROW)

    right = tfl.tanh if type is ROW else lambda x: tfl.tanh(tfl.abs(x))
    assert check(module(), edits(becomes(right, type, says=says))) == []
    difference(module(), edits(becomes(tfl.logistic, type, says=says)))


def test_what_cannot_be_compared_must_still_run():
    def edit(body):
        return edits(becomes(body, tensor_type(i32, [5]), says=lambda _: Incomparable("it is new")))

    said = check(function(tfl.abs, ROW), edit(tfl.neg))
    assert said == ["numerics of @main are not checked on litert: it is new"]
    assert "no longer runs" in str(difference(function(tfl.abs, ROW), edit(tfl.square)))


@pytest.mark.parametrize(
    "pipeline",
    [
        "tfl-extract{signature=classify inputs=features}",
        "tfl-extract{signature=classify outputs=features}",
        "tfl-reorder{signature=embed inputs=offset outputs=norm}",
        "tfl-set-io-type{signature=classify input=int8 input-scale=0.125 input-zero-point=-1}",
        "tfl-pack-float16{min-elements=4}",
    ],
)
def test_our_edits_are_checked(pipeline):
    assert check(load(EXAMPLES / "two_signatures.mlir"), pipeline, "litert,xnnpack") == []


def test_every_public_function_is_run():
    def spoils(op, shared):
        if op.sym_name.data == "embed":
            subtraction = op.body.block.first_op
            subtraction.operands = subtraction.operands[::-1]

    found = difference(load(EXAMPLES / "two_signatures.mlir"), edits(spoils))
    assert found.finding.function == "embed"


def test_state_is_kept_between_calls():
    handle = """
      %v = "tfl.var_handle"() {container = "", shared_name = "v"}
        : () -> tensor<!tf_type.resource>"""
    assign = """
      "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<4xf32>) -> ()"""
    module = parse(f"""
    func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {{
      "tfl.call_once"() {{session_init_function = "start"}} : () -> () {handle}
      %old = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<4xf32> {assign}
      return %old : tensor<4xf32>
    }}
    func.func private @start() {{
      %x = arith.constant dense<0.0> : tensor<4xf32> {handle} {assign}
      return
    }}""")

    def forgets(op, shared):
        if op.args:
            op.body.block.erase_op(op.get_return_op().prev_op)

    assert "result #0" in str(difference(module, edits(forgets)))


def test_the_users_inputs_are_used():
    positive = [np.float32([[1, 2, 3, 4]])]
    assert check(function(tfl.abs, ROW), edits(becomes(tfl.relu)), inputs=lambda _: positive) == []
    difference(function(tfl.abs, ROW), edits(becomes(tfl.relu)))


def test_a_model_that_was_refused_before_gets_a_warning():
    (said,) = check(function(tfl.square, tensor_type(i32, [4])), "cse")
    assert "not checked on litert: before the pipeline, litert refuses the model" in said


def test_a_program_is_checked_once_it_can_be_exported():
    (said,) = check(load(EXAMPLES / "reduce_mean.mlir"), "loco-to-tfl,tfl-optimize")
    assert "before the pipeline, 'loco.tensor_reduce' op cannot be exported" in said
    assert said.endswith("it is checked from the end of pass 'loco-to-tfl'")


@pytest.fixture
def opt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(squares(), "m.mlir")
    return lambda *flags: subprocess.run(["edgeir-opt", *flags], capture_output=True, text=True)


def test_the_command_writes_a_reproducer_and_no_output(opt):
    np.savez("in.npz", np.ones((1, 4), np.float32), np.full((1, 4), 42, np.int32))
    flags = "--verify-on=litert", "--verify-numerics", "--inputs=in.npz", "--numerics-reproducer=r"
    done = opt("m.mlir", "--load", PLUGIN, "-p", "square", "-o", "out.tflite", *flags)
    assert (done.returncode, Path("out.tflite").exists()) == (1, False)
    assert np.load("r/inputs.npz")["arr_1"].max() == 42
    again = opt(*shlex.split(done.stderr.partition("to reproduce: edgeir-opt")[2]))
    for each in (done, again):
        assert "'product_is_square' of pass 'square' changes the result on litert" in each.stderr


def test_the_command_refuses_inputs_that_do_not_fit(opt):
    np.save("x.npy", np.ones(7, np.float32))
    done = opt("m.mlir", "--verify-on=litert", "--inputs=x.npy")
    assert (done.returncode, done.stdout) == (1, "")


def test_the_command_refuses_the_gpu(opt):
    done = opt("m.mlir", "--verify-on=litert,gpu")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: cannot run on gpu")
