"""Target files, the GPU's tables, and what the commands say of a target."""

import json
import re

import pytest
from xdsl.dialects.builtin import f32, i1, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.staging import Stage
from edgeir.dialects.tfl.targets import BUILT_IN, GPU, LITERT, MICRO, find_target
from edgeir.dialects.tfl.targets.operators import all_operators
from edgeir.passes import run_pipeline
from edgeir.tools import info
from support.ir import from_tflite, function, parse, to_text, to_tflite
from support.tensors import affine

VECTOR = tensor_type(f32, [4])


def reasons(target, build, *types):
    return [why for op in function(build, *types).walk() if (why := target.why_not(op))]


@pytest.fixture
def from_text(tmp_path):
    def read(text):
        (path := tmp_path / "own.toml").write_text(text)
        return find_target(str(path))

    return read


@pytest.mark.parametrize("target", BUILT_IN.values(), ids=BUILT_IN)
def test_tables_name_real_operators(target):
    assert {*target.kernels, *target.max_version, *target.max_inputs} <= all_operators()


def test_a_staged_op_is_judged():
    x = function(tfl.neg, VECTOR).body.block.first_op.args[0]
    with Stage():
        gelu = tfl.gelu(tfl.add(x, 1.0)).owner
        assert gelu.parent is None
        assert MICRO.why_not(gelu) == "'tfl.gelu' does not fit micro: it has no kernel"
        assert LITERT.why_not(gelu) is None


@pytest.mark.parametrize(
    ("build", "type", "reason"),
    [
        # TensorFlow 2.15's checker refuses the first three.
        (tfl.l2_normalization, VECTOR, "has no kernel"),
        (lambda x: tfl.pad(x, [[1, 1], [0, 0]]), tensor_type(f32, [2, 2]), "rank 2, below 3"),
        (lambda x: tfl.cast(x, result_type=i32), tensor_type(i1, [2]), "a result of type i32"),
        (lambda x: tfl.batch_matmul(x, x, adj_y=True), tensor_type(f32, [2, 2]), "adj_y = True"),
        (lambda x: tfl.cast(tfl.less(x, 0.0), result_type=f32), VECTOR, None),
        (lambda x: tfl.less(x, 0.0), VECTOR, "does not go to just one cast or select"),
        (lambda x: tfl.pad(x, [[1, 1]] * 3), tensor_type(f32, [2, 2, 2]), None),
    ],
)
def test_gpu(build, type, reason):
    assert [reason in why for why in reasons(GPU, build, type)] == [True] * bool(reason)


def test_a_file_narrows_the_target_that_it_extends(from_text):
    target = from_text(
        'extends = "micro"\navoid = ["NEG"]\nmax-inputs.concatenation = 2\ntypes.tfl.abs = ["qi8"]'
    )

    def build(x):
        return tfl.gelu(tfl.concatenation([tfl.neg(x), tfl.abs(x), tfl.exp(x)]))

    found = [why.partition("own.toml: it ")[2] for why in reasons(target, build, VECTOR)]
    assert found == [
        "is to be avoided",
        "has type f32, not qi8",
        "has 3 inputs, above 2",
        "has no kernel",
    ]


def test_a_file_does_not_widen_the_target_that_it_extends(from_text):
    target = from_text('extends = "gpu"\nallow = ["ceil"]\nmax-rank = 6\nmax-inputs.add_n = 9')
    assert (target.takes("ceil"), target.max_rank, target.max_inputs["add_n"]) == (False, 4, 2)


def test_a_list_of_types_binds_inputs_and_results_but_not_axes(from_text):
    target, type = from_text('types = ["qi8"]'), tensor_type(affine("int8", 0.5), [2, 3])
    (reason,) = reasons(target, lambda x: tfl.dequantize(tfl.transpose(x, [1, 0])), type)
    assert reason == "'tfl.dequantize' does not fit own.toml: it has type f32, not qi8"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nextends = "npu"', "2:1: error: 'extends' needs one of litert, xnnpack, micro, gpu"),
        ('extends = ["micro"]', "1:1: error: 'extends' needs one of"),
        ('types = ["f32", "int8"]', "1:18: error: there is no type 'int8'"),
        ("types = []", "1:1: error: 'types' needs a list of types"),
        ('[types]\nadd = "f32"', "2:1: error: 'add' needs a list of types"),
        ("max-inputs = 4", "1:1: error: 'max-inputs' needs a table of operators"),
        ("[max-inputs]\npack = 0", "2:1: error: 'pack' needs an integer of at least 1"),
    ],
)
def test_faults_in_a_file(text, message, from_text):
    with pytest.raises(DiagnosticError, match=re.escape(f"own.toml:{message}")):
        from_text(text)


def test_a_file_outranks_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gpu").write_text("max-rank = 2")
    assert find_target("gpu").max_rank == 2
    with pytest.raises(DiagnosticError, match="the built-in targets are litert, xnnpack"):
        find_target("mirco")


def split_by_sign():
    return function(lambda x: tfl.exp(tfl.neg(tfl.sign(tfl.abs(x)))), VECTOR)


def test_the_check_says_what_falls_back():
    with pytest.raises(DiagnosticError, match=r"(?s)'tfl.sign' does not fit.*CPU.*2 partitions"):
        run_pipeline(split_by_sign(), "tfl-check-target{target=xnnpack}")


def test_a_long_name_does_not_hide_the_reason():
    module = parse(f"""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
      %0 = "tfl.gelu"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("{"layer/" * 500}")
      return %0 : tensor<2xf32>
    }}""")
    with pytest.raises(DiagnosticError, match=r"operator 0, tensor 'layer/.*does not fit micro"):
        run_pipeline(from_tflite(to_tflite(module)), "tfl-check-target{target=micro}")


def test_the_check_refuses_ops_of_other_dialects():
    module = parse("""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = "loco.relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }""")
    with pytest.raises(DiagnosticError, match="it is no TFLite operator"):
        run_pipeline(module, "tfl-check-target{target=litert}")


def test_info_shows_misfits_and_partitions(tmp_path, capfd):
    (path := tmp_path / "m.mlir").write_text(to_text(split_by_sign()))
    reason = "'tfl.sign' does not fit xnnpack: it has no kernel"
    assert info.main([str(path), "--target", "xnnpack", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["target"] == {
        "name": "xnnpack",
        "misfits": [{"function": "main", "layer": 1, "reason": reason}],
        "partitions": [{"function": "main", "layers": [0]}, {"function": "main", "layers": [2, 3]}],
    }
    for form in [], ["--html"]:
        assert info.main([str(path), "--target", "xnnpack", *form]) == 0
        assert re.search(r"(?s)does not fit xnnpack.*Partitions.*2-3", capfd.readouterr().out)
    assert info.main([str(path), "--target", "xnnpack", "--dot"]) == 1


def test_info_does_not_write_over_the_target(tmp_path):
    (model := tmp_path / "m.mlir").write_text(to_text(split_by_sign()))
    (target := tmp_path / "npu.toml").write_text("max-rank = 2")
    assert info.main([str(model), "--target", str(target), "-o", str(target)]) != 0
    assert target.read_text() == "max-rank = 2"
