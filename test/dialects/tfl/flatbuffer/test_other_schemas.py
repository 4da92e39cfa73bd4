"""The installed schema may be older or newer than the ops. Nothing is then dropped in silence.

Each test edits the source of the generated code, to stand for such a release.
"""

import inspect
import re

import pytest
from ai_edge_litert import schema_py_generated

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.tfl import flatbuffer
from edgeir.dialects.tfl.flatbuffer.schema import Schema
from support.ir import from_tflite, to_tflite
from support.models import Model, options, quantization
from support.round_trip import assert_kept, negation

NEWER_FILE = "; the file may use a newer schema than that of ai-edge-litert 9.9"
IN_SCHEMA = " in the schema of ai-edge-litert 9.9"


@pytest.fixture
def install(monkeypatch):
    def install(*edits):
        source, members = inspect.getsource(schema_py_generated), {}
        for pattern, replacement in edits:
            source, count = re.subn(pattern, replacement, source)
            assert count, pattern
        exec(source, members)
        monkeypatch.setattr(flatbuffer, "_TFLITE", Schema(members, "ai-edge-litert 9.9"))

    return install


def refusal(convert, subject):
    with pytest.raises(DiagnosticError) as caught:
        convert(subject)
    return str(caught.value)


def one_operator(name, table=None, inputs=1):
    graph = Model().graph()
    return graph.returns(graph.op(name, [graph.input()] * inputs, table=table)).pack()


def passing(**fields):
    graph = Model().graph()
    return graph.returns(graph.input(**fields)).pack()


def renamed(old, new):
    """The edits that rename a field of the object API, and its helpers."""
    return (old, new), (old[0].upper() + old[1:], new.capitalize())


LACKED = {
    "operator": (
        [(r"\n    SIGN = \d+", "")],
        lambda: one_operator("SIGN"),
        "unknown BuiltinOperator 158",
        "TFLite has no such operator",
    ),
    "type": (
        [(r"\n    BFLOAT16 = \d+", "")],
        lambda: passing(type="BFLOAT16"),
        "unknown TensorType 18",
        "TFLite has no TensorType 'BFLOAT16'",
    ),
    "activation": (
        [(r"\n    RELU_N1_TO_1 = 2\n", "\n")],
        lambda: one_operator("MUL", options("MulOptions", fusedActivationFunction=2), inputs=2),
        "unknown ActivationFunctionType 2",
        "TFLite has no ActivationFunctionType 'RELU_N1_TO_1'",
    ),
    "option": (
        [
            (r"\n +self\.potScaleInt16 = .*", ""),
            (r"\n +\w+AddPotScaleInt16\(builder, self.*", ""),
            (r"(def AddOptionsStart\(builder\):\s+builder.StartObject)\(2\)", r"\1(1)"),
        ],
        lambda: one_operator("ADD", options("AddOptions", potScaleInt16=False), inputs=2),
        "table AddOptions has an unknown field",
        "TFLite has no option 'pot_scale_int16'",
    ),
}


@pytest.mark.parametrize("case", LACKED)
def test_what_an_older_schema_lacks_is_refused(case, install):
    edits, build, on_import, on_export = LACKED[case]
    module = from_tflite(build())
    install(*edits)
    assert re.match(f"test.tflite.*error: {on_import}{NEWER_FILE}", refusal(from_tflite, build()))
    assert re.match(f"test.tflite.*error: .*{on_export}{IN_SCHEMA}", refusal(to_tflite, module))
    assert_kept(negation().model)


def test_a_newer_option_is_refused_unless_it_is_at_its_default(install):
    install(*renamed("potScaleInt16", "novelty"))
    assert_kept(one_operator("ADD", options("AddOptions"), inputs=2))
    file = one_operator("ADD", options("AddOptions", potScaleInt16=False), inputs=2)
    message = "operator 0, tensor 't1': error: the option 'novelty' of 'tfl.add' is not supported"
    assert message in refusal(from_tflite, file)


def test_a_newer_field_of_a_tensor_is_refused(install):
    class NewerTensor:
        def Pack(self, builder):
            builder.StartObject(12)
            builder.PrependInt32Slot(11, 1, 0)
            return builder.EndObject()

    install((r"(def TensorStart\(builder\):\s+builder.StartObject)\(\d+\)", r"\1(12)"))
    graph = negation()
    assert_kept(graph.model)
    graph.table.tensors.append(NewerTensor())
    message = "tensor 2: error: table Tensor has an unknown field"
    assert message in refusal(from_tflite, graph.model.pack())


def test_a_newer_kind_of_quantization_is_refused(install):
    install(("CustomQuantization", "NovelQuantization"))
    details = options("CustomQuantization", custom=[1])
    file = passing(type="INT8", quantization=quantization(details=details))
    assert "error: NovelQuantization is not supported" in refusal(from_tflite, file)


def test_a_newer_operator_is_carried(install):
    install((r"\bSIGN = ", "NOVELTY = "))
    text, _ = assert_kept(one_operator("SIGN"))
    assert 'code = "NOVELTY"' in text
