"""What would take all memory or all time is refused before it does."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

from edgeir.dialects import tfl
from edgeir.dialects.core import limits, shapes
from edgeir.dialects.core.constants import from_array, to_array
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import evaluator, result_size
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.text import to_text
from edgeir.passes import parse_pipeline, run_pipeline
from edgeir.tools.run import run
from support import ir
from support.compare import evaluate
from support.mutation import capped

N = 100_000
ONE, IMAGE = np.ones((), np.float32), np.ones((1, 1, 1, 1), np.float32)


@pytest.fixture(autouse=True)
def cheap():
    with capped():
        yield


def ints(*values):
    return np.array(values, np.int32)


def vast(value=1, shape=(N, N)):
    return tfl.const(np.broadcast_to(np.float32(value), shape))


GROWING = {
    "fill": (tfl.fill, ints(N, N), ONE),
    "tile": (tfl.tile, IMAGE, ints(1, 1, N, N)),
    "broadcast_to": (tfl.broadcast_to, ONE, ints(N, N)),
    "pad": (tfl.pad, IMAGE, ints([0, 0], [0, N], [0, N], [0, 0])),
    "range": (tfl.range, ONE, ONE * 1e9, ONE),
    "resize": (tfl.resize_nearest_neighbor, IMAGE, ints(N, N)),
    "add": (tfl.add, np.ones((N, 1), np.float32), np.ones((1, N), np.float32)),
    "matmul": (tfl.batch_matmul, np.ones((N, 1), np.float32), np.ones((1, N), np.float32)),
    "gather": (tfl.gather, np.ones((1, N), np.float32), np.zeros(N, np.int32)),
}


@pytest.mark.parametrize("is_constant", [False, True])
@pytest.mark.parametrize("name", GROWING)
def test_a_result_that_grows_past_the_limit(name, is_constant):
    build, *arrays = GROWING[name]
    if is_constant:
        module, arrays = ir.function(lambda: build(*map(tfl.const, arrays))), []
        run_pipeline(module, parse_pipeline("fold-constants{allow-growth}"))
    else:
        types = (tensor_type(f32 if a.dtype.kind == "f" else i32, [None] * a.ndim) for a in arrays)
        module = ir.function(build, *types)
    with pytest.raises(DiagnosticError, match="is too large; the limit is 268435456 elements"):
        evaluate(module, *arrays)


def test_a_result_may_be_as_large_as_the_operands(monkeypatch):
    for module in (result_size, shapes):
        monkeypatch.setattr(module, "MAX_TENSOR_ELEMENTS", 4)
    (result,) = evaluate(ir.function(tfl.neg, tensor_type(f32, [5])), np.ones(5, np.float32))
    assert result.tolist() == [-1] * 5


@pytest.mark.parametrize("shape", [(N, N), (0, 2**40, 2**40)])
def test_a_random_input(shape):
    with pytest.raises(DiagnosticError, match=r"random input #0: .* is too large"):
        run(ir.function(tfl.neg, tensor_type(f32, shape)))


def test_a_variable():
    module = ir.function(vast)
    module.body.block.first_op.body.block.first_op.attributes["tfl.is_variable"] = f32
    with pytest.raises(DiagnosticError, match=r"cannot run: .* is too large"):
        run(module)


def test_a_splat_is_refused_only_where_it_is_needed():
    assert run(ir.function(lambda: [vast(), tfl.const(ONE)][1])) == [1]
    module = ir.function(lambda: tfl.sum(vast(), [0, 1]))
    with pytest.raises(DiagnosticError, match=r"cannot run: .* is too large"):
        run(module)
    with pytest.raises(DiagnosticError, match="takes over 4 GiB"):
        ir.to_tflite(module)


def test_a_splat_within_the_limits_is_a_constant_like_any_other():
    size = limits.MAX_EXPANDED_SPLAT + 1
    module = ir.function(lambda: tfl.sum(vast(2, [size]), [0]))
    assert run(module) == run(ir.from_tflite(ir.to_tflite(module))) == [2 * size]
    run_pipeline(module, parse_pipeline("fold-constants"))
    assert (ir.op_names(module), run(module)) == ([], [2 * size])


def test_a_long_splat_is_not_read_as_a_shape():
    sizes = np.broadcast_to(np.int32(1), [limits.MAX_FOLDED_ELEMENTS])
    with capped(seconds=1):
        assert ir.op_names(ir.function(lambda: tfl.fill(tfl.const(sizes), ONE))) == ["fill"]


def test_a_view_that_repeats_a_row_is_no_splat():
    rows = np.broadcast_to(np.float32([1, 2]), (N, 2))
    np.testing.assert_array_equal(to_array(from_array(rows)), rows)


@pytest.mark.parametrize("pipeline", ["canonicalize,cse", "tfl-optimize"])
def test_passes_leave_a_vast_splat_alone(pipeline):
    def body(x):
        layer = tfl.fully_connected(x, tfl.transpose(vast(), [1, 0]), vast(0, [N]))
        scaled = tfl.mul(tfl.add(tfl.mul(layer, vast(2, [N])), vast(0)), vast())
        return tfl.maximum(scaled, tfl.neg(vast())), tfl.reshape(vast(), [N, 10, -1])

    module = ir.function(body, tensor_type(f32, [N, N]))
    run_pipeline(module, parse_pipeline(pipeline))
    assert "maximum" in ir.op_names(module)


def calls(depth, width):
    call = "func.call @f{}() : () -> ()\n"
    bodies = [call.format(index + 1) * width for index in range(depth)] + [""]
    return ir.parse(
        "".join(f"func.func @f{i}() {{ {body} return }}" for i, body in enumerate(bodies))
    )


def test_calls_that_nest_or_multiply(monkeypatch):
    assert run(calls(limits.MAX_CALL_DEPTH, 1)) == []
    with pytest.raises(DiagnosticError, match="calls nest more than 100 deep"):
        run(calls(400, 1))
    monkeypatch.setattr(evaluator, "MAX_BODIES_RUN", 1023)
    assert run(calls(9, 2)) == []  # 1 + 2 + ... + 512 bodies
    with pytest.raises(DiagnosticError, match="it would make 1023 calls or more"):
        run(calls(50, 2))


def test_calls_in_a_branch_are_counted_as_they_run(monkeypatch):
    def branch(condition):
        module = calls(50, 2)
        text = f"""func.func @main() {{
          %c = arith.constant dense<{condition}> : tensor<i1>
          "tfl.if"(%c) ({{
            func.call @f0() : () -> ()
            "tfl.yield"() : () -> ()
          }}, {{ "tfl.yield"() : () -> () }}) : (tensor<i1>) -> ()
          return
        }}"""
        return ir.parse(text + "".join(map(to_text, module.ops)))

    monkeypatch.setattr(evaluator, "MAX_BODIES_RUN", 1000)
    assert run(branch("false")) == []
    with pytest.raises(DiagnosticError, match="have run 1000 bodies"):
        run(branch("true"))
