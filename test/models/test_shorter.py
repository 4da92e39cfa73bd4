"""Shorter sequences and caches in real transformers, judged by LiteRT.

The models lie in the folders `modern` and `faults/models`, beside the one that is given.
"""

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.passes import run_pipeline
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.compare import assert_same, random_array
from support.ir import from_tflite, op_names, to_tflite


def after(path, pipeline, *instrumentations):
    module = from_tflite(path.read_bytes())
    with collect_diagnostics() as warnings:
        run_pipeline(module, pipeline, instrumentations=instrumentations)
        return to_tflite(module), [warning.message for warning in warnings]


@pytest.mark.models("../modern/gpt2")
def test_a_causal_model_gives_the_first_positions(path):
    short, warnings = after(path, "tfl-set-input-shape{shapes=1x20 crop}", NumericCheck())
    (detail,) = litert.load(short).get_input_details()
    tokens = np.random.default_rng(0).integers(0, 500, (1, 40), detail["dtype"])
    (whole,) = litert.run(path.read_bytes(), tokens)
    assert_same(*litert.run(short, tokens[:, :20]), whole[:, :20])
    # The position table, and both axes of the mask.
    assert ["keeps the first 20 positions" in warning for warning in warnings] == [True] * 3
    with pytest.raises(DiagnosticError, match=r"40 positions.*cannot take 80.*\[1, 40, 48\]"):
        after(path, "tfl-set-input-shape{shapes=1x80 crop}")


@pytest.mark.models("../modern/llama_kv")
def test_half_a_cache_serves_the_first_half_of_the_positions(path):
    whole = litert.load(path.read_bytes())
    caches = [name for name in whole.get_signature_list()["decode"]["inputs"] if "cache" in name]
    shapes = ",".join(f"{name}=1x64x2x16" for name in caches)
    steps = [("prefill_24", range(24)), ("prefill_24", range(39, 63)), ("decode", [63])]
    pipeline = ",".join(
        f"tfl-set-input-shape{{shapes={shapes} signature={key} crop}}" for key in dict(steps)
    )
    half = litert.load(after(path, pipeline)[0])
    rng = np.random.default_rng(0)
    state = {name: random_array(rng, (1, 128, 2, 16), np.float32) for name in caches}
    for key, positions in steps:
        inputs = {
            "tokens": rng.integers(0, 512, (1, len(positions)), np.int32),
            "input_pos": np.array(positions, np.int32),
        }
        halves = {name: cache[:, :64] for name, cache in state.items()}
        got = half.get_signature_runner(key)(**inputs, **halves)
        expected = whole.get_signature_runner(key)(**inputs, **state)
        for name, result in expected.items():
            assert_same(got[name], result[:, :64] if name in caches else result)
        state = {name: expected[name] for name in caches}


def rebuilt(path, sizes):
    """The file with other sizes in all shapes and vectors, and with its tables cut to them."""
    data = path.read_bytes()
    model = schema.ModelT.InitFromPackedBuf(data)
    stored = [
        np.frombuffer(data, np.uint8, b.size, b.offset) if b.offset > 1 else b.data
        for b in model.buffers
    ]
    model.buffers, model.metadata = [schema.BufferT()], None
    for tensor in model.subgraphs[0].tensors:
        old, content = list(tensor.shape), stored[tensor.buffer]
        tensor.shape, tensor.shapeSignature = [sizes.get(n, n) for n in old], None
        tensor.buffer = 0
        if content is None or not len(content):
            continue
        if tensor.type == schema.TensorType.INT32 and len(old) == 1 and old[0] <= 4:
            content = np.array([sizes.get(n, n) for n in content.view(np.int32)], np.int32)
        else:
            content = content.reshape(*old, -1)[tuple(map(slice, tensor.shape))]
        tensor.buffer = len(model.buffers)
        model.buffers.append(schema.BufferT())
        model.buffers[-1].data = np.frombuffer(content.tobytes(), np.uint8)
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return builder.Output()


WHISPER = {300: 200, 302: 202, 150: 100}
# Each convolution has a stride of 2, but for the first. The last one is padded by 16.
WAV2VEC2 = dict(
    zip(
        (16000, 3199, 1599, 799, 399, 199, 99, 49, 65, 50),
        (8000, 1599, 799, 399, 199, 99, 49, 24, 40, 25),
        strict=True,
    )
)


@pytest.mark.models("../modern/whisper_encoder*", "../modern/wav2vec2")
def test_shorter_audio_gives_what_a_model_built_for_it_gives(path):
    built = rebuilt(path, WAV2VEC2 if path.stem == "wav2vec2" else WHISPER)
    (detail,) = litert.load(built).get_input_details()
    shape = "x".join(map(str, detail["shape"]))
    short, _ = after(path, f"tfl-set-input-shape{{shapes={shape} crop}}")
    audio = random_array(np.random.default_rng(0), tuple(detail["shape"]), detail["dtype"])
    assert_same(*litert.run(short, audio), *litert.run(built, audio))


@pytest.mark.models("../faults/models/selfie_segmentation")
def test_a_segmenter_takes_another_image_with_or_without_its_custom_op(path):
    resize = "tfl-set-input-shape{shapes=1x96x160x3}"
    image = np.random.default_rng(0).random((1, 96, 160, 3), np.float32)
    (expected,) = litert.call(litert.with_default_kernels(after(path, resize)[0]), image)
    builtin, _ = after(path, f"tfl-legalize{{avoid=custom}},{resize}")
    assert "custom" not in op_names(from_tflite(builtin))
    assert expected.shape == (1, 96, 160, 1)
    np.testing.assert_allclose(*litert.run(builtin, image), expected, atol=1e-4)
