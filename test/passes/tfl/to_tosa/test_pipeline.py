"""The pipeline `tosa` on whole programs: loops, branches, state, and what it refuses."""

import re
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, dtype_of, element_of, shape_of
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from edgeir.tools import opt
from support import litert, mlir_opt, tosa_tools
from support.compare import assert_same, random_array
from support.ir import from_tflite, function, parse, to_text, to_tflite
from support.recurrent_layers import Maker, random_lstm, random_rnn, random_svdf
from support.tensors import seeded

pytestmark = [pytest.mark.slow, litert.needs_current_kernels]
needs_judges = pytest.mark.skipif(
    tosa_tools.PROGRAMS is None or mlir_opt.PROGRAM is None, reason="needs tosa-tools and mlir-opt"
)

PROGRAMS = {
    re.search(r"func.func @(\w+)", text)[1]: text
    for text in (Path(__file__).parent / "pipeline.mlir").read_text().split("// -----")
}


def assert_agrees_with_litert(model, calls=3):
    """The reference model forgets its variables, so later calls are made by our interpreter."""
    module, interpreter, rng = from_tflite(model), litert.load(model), seeded(len(model))
    types = entry_function(module).function_type.inputs
    run_pipeline(module, "tosa{default-sizes entry-only}")
    tosa_tools.validate(module)
    evaluator, lowered = Evaluator(), entry_function(module)
    for call in range(calls):
        shapes = (shape_of(argument) for argument in lowered.args)
        inputs = [random_array(rng, s, dtype_of(element_of(t))) for s, t in zip(shapes, types)]  # noqa: B905
        expected = litert.call(interpreter, *inputs)
        runs = [evaluator.run(lowered, *inputs)]
        for results in runs if call else [*runs, tosa_tools.run(module, *inputs)]:
            for got, right in zip(results, expected, strict=True):
                assert_same(got, right, tolerance=1e-4)


@needs_judges
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_lit_programs_agree_with_litert(name):
    assert_agrees_with_litert(to_tflite(parse(PROGRAMS[name])))


@needs_judges
@pytest.mark.parametrize("seed", range(6))
def test_lstms(seed):
    module = random_lstm(Maker("float", seed), seed % 3 > 0)
    assert_agrees_with_litert(to_tflite(module))


@needs_judges
@pytest.mark.parametrize("seed", range(3))
def test_svdfs(seed):
    assert_agrees_with_litert(to_tflite(random_svdf(Maker("float", seed))))


@needs_judges
@pytest.mark.parametrize("seed", range(3))
def test_rnns(seed):
    assert_agrees_with_litert(to_tflite(random_rnn(Maker("float", seed), is_sequence=seed > 0)))


@needs_judges
def test_a_transpose_above_the_highest_rank():
    def body(x):
        spread = tfl.transpose(tfl.reshape(x, [2] * 7), [1, 0, 3, 2, 6, 5, 4])
        return tfl.reshape(spread, [8, 16])

    module, x = function(body, tensor_type(f32, [128])), np.arange(128, dtype=np.float32)
    run_pipeline(module, "tosa")
    assert max(len(shape_of(r) or ()) for op in module.walk() for r in op.results) <= 6
    right = x.reshape([2] * 7).transpose(1, 0, 3, 2, 6, 5, 4).reshape(8, 16)
    np.testing.assert_array_equal(tosa_tools.run(module, x)[0], right)


def nested_branches(depth):
    body = '%r0 = "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>'
    give = '"tfl.yield"({}) : (tensor<f32>) -> ()'.format
    for level in range(depth):
        regions = f"{{ {body} {give(f'%r{level}')} }}, {{ {give('%x')} }}"
        body = f'%r{level + 1} = "tfl.if"(%c) ({regions}) : (tensor<i1>) -> tensor<f32>'
    signature = "(%c: tensor<i1>, %x: tensor<f32>) -> tensor<f32>"
    return parse(f"func.func @main{signature} {{ {body} return %r{depth} : tensor<f32> }}")


@mlir_opt.needs_mlir_opt
def test_branches_nest_as_deeply_as_the_level_allows():
    run_pipeline(module := nested_branches(5), "tosa")
    target = "level=8k profiles=pro_int,pro_fp extensions=controlflow"
    mlir_opt.mlir_opt(to_text(module), f"--tosa-attach-target={target}", "--tosa-validate")
    with pytest.raises(DiagnosticError, match="no loops or branches 6 deep"):
        run_pipeline(nested_branches(6), "tosa")


def test_a_refusal_writes_nothing(tmp_path, capsys):
    source, output = tmp_path / "model.tflite", tmp_path / "out.mlir"
    source.write_bytes(to_tflite(function(lambda x: tfl.atan2(x, x), tensor_type(f32, [2]))))
    assert opt.main([str(source), "-p", "tosa", "-o", str(output)]) == 1
    assert "'tfl.atan2' op cannot be lowered to TOSA" in capsys.readouterr().err
    assert not output.exists()


@needs_judges
def test_no_bookkeeping_keeps_plain_mlir_opt_from_reading_it():
    module = from_tflite(to_tflite(parse(PROGRAMS["counter"])))
    run_pipeline(module, "tosa")
    assert not re.search(r"edgeir\.(?!name)|tfl\.", to_text(module))
    tosa_tools.validate(module)
