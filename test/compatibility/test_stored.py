"""What a release wrote opens, whole, in every later one.

The files in Inputs/ are never edited. A release that writes anything in a new way adds a folder.
"""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from edgeir.dialects.registry import DIALECTS
from edgeir.tools import opt
from edgeir.tools.files import load, save
from edgeir.tools.run import run
from support import litert
from support.ir import op_names, to_text

STORED = Path(__file__).parent / "Inputs" / "0.1"
COMPACT = STORED.with_name("0.2")
IMAGE = np.random.default_rng(0).normal(size=(1, 4, 4, 3)).astype(np.float32)


def pooled_features():
    """What the loco, relax and tosa programs compute."""
    features = IMAGE @ np.array([[1, 2], [3, 4], [5, 6]]) + [0.5, -0.5]
    return np.maximum(features, 0).mean(axis=(1, 2)).ravel()


@pytest.mark.parametrize("dialect", ["tfl", "loco", "relax", "ethosu"])
def test_text_loses_nothing(dialect):
    path = STORED / f"{dialect}.mlir"
    assert to_text(load(path)) == path.read_text("utf-8")


@pytest.mark.parametrize("path", [STORED / "xdsl_tosa.mlir", COMPACT / "tosa.mlir"])
def test_tosa_text_loses_nothing(path):
    """The first release read and printed the ops of xDSL's own dialect."""
    assert to_text(load(path)) == path.read_text("utf-8")


@pytest.mark.parametrize(
    "path", [STORED / "loco.mlir", STORED / "relax.mlir", COMPACT / "tosa.mlir"]
)
def test_program_keeps_its_meaning(path):
    (result,) = run(load(path), [IMAGE])
    np.testing.assert_allclose(result.ravel(), pooled_features(), rtol=1e-5)


@pytest.mark.parametrize("name", ["tfl.mlir", "ethosu.mlir", "model.tflite", "model.circle"])
def test_model_keeps_its_meaning(name):
    expected = litert.run((STORED / "model.tflite").read_bytes(), IMAGE)
    np.testing.assert_allclose(run(load(STORED / name), [IMAGE]), expected, rtol=1e-5)


@pytest.mark.parametrize("name", ["tfl.mlir", "model.tflite", "model.circle"])
def test_model_keeps_its_signature_metadata_and_packed_file(name, tmp_path):
    save(load(STORED / name), path := tmp_path / "again.tflite")
    signatures = litert.load(path.read_bytes()).get_signature_list()
    assert signatures == {"serve": {"inputs": ["image"], "outputs": ["scores"]}}
    assert 'note = "kept"' in to_text(load(path))
    assert zipfile.ZipFile(path).read("labels.txt") == b"cat\ndog\n"


def test_reproducer_runs_its_pipeline(tmp_path):
    path = tmp_path / "lowered.tflite"
    assert opt.main([str(STORED / "reproducer.mlir"), "--run-reproducer", "-o", str(path)]) == 0
    assert "conv_2d" in op_names(load(path))
    (result,) = litert.run(path.read_bytes(), IMAGE)
    np.testing.assert_allclose(result.ravel(), pooled_features(), rtol=1e-5)


@pytest.mark.parametrize(
    ("compact", "expanded"),
    [
        ("compact.mlir", COMPACT / "expanded.mlir"),
        *(
            (f"compact_{name}.mlir", STORED / f"{name}.mlir")
            for name in ("loco", "relax", "ethosu")
        ),
    ],
)
def test_compact_text_loses_nothing(compact, expanded):
    assert to_text(load(COMPACT / compact)) == expanded.read_text("utf-8")


def defaults():
    for op in (op for dialect in DIALECTS.values() for op in dialect().operations):
        for name, definition in op.get_irdl_definition().properties.items():
            if definition.default_value is not None:
                yield f"{op.name} {name} = {definition.default_value}"


def test_what_compact_text_leaves_out_keeps_its_default():
    stored = (COMPACT / "defaults.txt").read_text("utf-8").splitlines()
    assert len(stored) > 100
    assert set(stored) - set(defaults()) == set()
