"""LiteRT's reference kernels, as the judge of what a model computes."""

import re
from contextlib import contextmanager

import pytest
from ai_edge_litert import __version__

from edgeir.dialects.tfl.runtimes import worker

IS_OLD = tuple(map(int, __version__.split(".")[:2])) < (2, 4)
"""Whether LiteRT is older than the release that the ops and their kernels follow."""

needs_current_schema = pytest.mark.skipif(
    IS_OLD, reason=f"needs the schema of LiteRT 2.4, not {__version__}"
)
needs_current_kernels = pytest.mark.skipif(
    IS_OLD, reason=f"needs the kernels of LiteRT 2.4, not {__version__}"
)


@contextmanager
def _skipping_what_old_kernels_lack():
    """The same tests run on the current release, where such a refusal fails them."""
    try:
        yield
    except (RuntimeError, ValueError) as refusal:
        if IS_OLD and re.search("Didn't find op|failed to prepare", str(refusal)):
            pytest.skip(f"LiteRT {__version__} lacks a kernel: {str(refusal).splitlines()[0]}")
        raise


@_skipping_what_old_kernels_lack()
def load(model):
    return worker.load_litert(bytes(model), "reference")


def with_default_kernels(model):
    return worker.load_litert(bytes(model), "xnnpack")


def run(model, *inputs):
    return call(load(model), *inputs)


@_skipping_what_old_kernels_lack()
def call(interpreter, *inputs):
    """The outputs of one call. Inputs may have other sizes than the model's defaults."""
    return worker.call(worker.LiteRT(interpreter), inputs)
