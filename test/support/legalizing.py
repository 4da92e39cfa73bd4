"""`tfl-legalize`, judged by what LiteRT computes before and after."""

import numpy as np

from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import shape_of
from edgeir.passes import run_pipeline
from support import litert
from support.ir import op_names, to_tflite


def legalized(module, options, *instrumentations):
    """A legalised copy, and the warnings on the way."""
    module = module.clone()
    with collect_diagnostics() as warnings:
        run_pipeline(module, f"tfl-legalize{{{options}}}", instrumentations=instrumentations)
    return module, list(map(str, warnings))


def ops_above_rank(module, limit):
    def is_high(op):
        return any(len(shape_of(value) or ()) > limit for value in (*op.operands, *op.results))

    return [op for op in module.walk() if op.name.startswith("tfl.") and is_high(op)]


def assert_close(got, expected, *, steps=0, relative=0, absolute=0):
    """`relative` is a share of the largest magnitude."""
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
    if expected.dtype.kind == "f":
        largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        np.testing.assert_allclose(got, expected, rtol=0, atol=absolute + relative * largest)
    elif np.any(steps):
        excess = np.abs(got.astype(int) - expected) - steps
        assert excess.max() <= 0, f"{excess.max()} steps more than stated"
    else:
        np.testing.assert_array_equal(got, expected)


def _assert_default_kernels_agree(model, result, inputs, tolerance):
    """They round otherwise than the reference, and XNNPACK quantises hybrid inputs its own way."""
    steps = tolerance.get("steps", 0) + 2
    relative = 0.03 if tolerance.get("relative") else 1e-5
    expected = litert.run(model, *inputs)
    for got, right in zip(
        litert.call(litert.with_default_kernels(result), *inputs), expected, strict=True
    ):
        assert_close(got, right, steps=steps, relative=relative)


def assert_replaced(module, inputs, avoid="", options="", *, calls=1, **tolerance):
    """The avoided ops go, the reference kernels agree, and the default ones come close."""
    result, _ = legalized(module, f"avoid={avoid} {options}" if avoid else options)
    assert not set(avoid.split(",")) & set(op_names(result))
    assert not avoid or set(avoid.split(",")) & set(op_names(module))
    models = [to_tflite(each) for each in (module, result)]
    before, after = map(litert.load, models)
    for _ in range(calls):
        pairs = zip(litert.call(after, *inputs), litert.call(before, *inputs), strict=True)
        for got, expected in pairs:
            assert_close(got, expected, **tolerance)
    _assert_default_kernels_agree(*models, inputs, tolerance)
    return result
