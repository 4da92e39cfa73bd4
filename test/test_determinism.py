"""The stock pipelines of each dialect write the same bytes in every process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

TEST = Path(__file__).parent
PROGRAMS = (
    "../docs/examples/classifier.mlir",
    "../docs/examples/reduce_mean.mlir",
    "passes/relax/convert_layout.mlir",
    "passes/relax/to_tfl.mlir",
    "passes/ethosu/partition.mlir",
)


def digests(seed):
    command = [sys.executable, "-m", "support.digests", *PROGRAMS]
    environment = os.environ | {"PYTHONHASHSEED": str(seed)}
    return subprocess.check_output(command, cwd=TEST, env=environment, text=True).splitlines()


def test_output_does_not_depend_on_the_hash_seed():
    first = digests(1)
    assert [line.split()[0] for line in first] == ["0"] * 9
    assert digests(2) == first
