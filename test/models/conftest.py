"""Tests on real models, which the project does not hold: `pytest test/models --models=FOLDER`.

A test with the marker `models` runs once for each `path` whose stem matches one of the marker's
patterns, or for every .tflite file if it has none.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--models", type=Path, metavar="FOLDER", help="where the .tflite files are")


def pytest_configure(config):
    folder = config.getoption("models")
    if folder is None:
        raise pytest.UsageError("the tests in test/models need --models=FOLDER")
    if not any(folder.glob("*.tflite")):
        raise pytest.UsageError(f"there are no .tflite files in '{folder}'")


def pytest_generate_tests(metafunc):
    folder, paths = metafunc.config.getoption("models").resolve(), set()
    for pattern in metafunc.definition.get_closest_marker("models").args or ["*"]:
        # A pattern without a match stands for itself, so its test fails to read it.
        paths |= set(folder.glob(f"{pattern}.tflite")) or {folder / f"{pattern}.tflite"}
    metafunc.parametrize("path", sorted(paths), ids=lambda path: path.stem)
