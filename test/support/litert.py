"""LiteRT's reference kernels, as the judge of what a model computes."""

import re
from contextlib import contextmanager

import pytest
from ai_edge_litert import __version__
from ai_edge_litert.interpreter import Interpreter, OpResolverType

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
    return Interpreter(
        model_content=bytes(model),
        experimental_op_resolver_type=OpResolverType.BUILTIN_REF,
        num_threads=1,
    )


def run(model, *inputs):
    return call(load(model), *inputs)


@_skipping_what_old_kernels_lack()
def call(interpreter, *inputs):
    """The outputs of one call. Inputs may have other sizes than the model's defaults."""
    details = interpreter.get_input_details()
    for detail, value in zip(details, inputs, strict=True):
        if tuple(detail["shape"]) != value.shape:
            interpreter.resize_tensor_input(detail["index"], value.shape)
    interpreter.allocate_tensors()
    for detail, value in zip(details, inputs, strict=True):
        interpreter.set_tensor(detail["index"], value)
    interpreter.invoke()
    return [interpreter.get_tensor(d["index"]) for d in interpreter.get_output_details()]
