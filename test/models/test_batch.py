"""Resizing real models.

LiteRT is the judge. With a batch of 4, static or dynamic, a model must give the results of single
runs. At another image size it must run, with the shapes that the file states, and give the old
results once it has the old size again. `tfl-infer-shapes` must change no result.

A pass may refuse with an error, except for the batch of a model in `MUST_BATCH`.
"""

from contextlib import suppress
from fnmatch import fnmatch

import numpy as np
import pytest

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.fingerprint import fingerprint
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from support import litert
from support.batches import assert_batch_matches, assert_shapes_are_true, is_refusal
from support.compare import assert_same
from support.ir import from_tflite, to_tflite

BATCH = 4
MUST_BATCH = ("mobilenet_*", "mlperf_*", "face_*")


class Subject:
    def __init__(self, model):
        self.model, self.module = model, from_tflite(model)
        function = entry_function(self.module)
        self.input_sets = [
            random_inputs(function, seed, default_sizes=True) for seed in range(BATCH)
        ]
        first = self.input_sets[0]
        for inputs in self.input_sets:  # the samples share what has no axes
            inputs[:] = [own if own.ndim else x for own, x in zip(inputs, first, strict=True)]
        self.singles = None

    def run_original(self):
        self.singles = [litert.run(self.model, *inputs) for inputs in self.input_sets]

    def after(self, pipeline):
        module = self.module.clone()
        with collect_diagnostics():
            run_pipeline(module, pipeline)
        return to_tflite(module)

    def assert_unchanged(self, model):
        if self.singles:
            outputs = assert_shapes_are_true(model, *self.input_sets[0])
            for got, expected in zip(outputs, self.singles[0], strict=True):
                assert_same(got, expected)

    def infer(self):
        module = self.module.clone()
        before = fingerprint(module)
        run_pipeline(module, "tfl-infer-shapes")
        if fingerprint(module) != before:
            self.assert_unchanged(to_tflite(module))

    def batch(self, size=BATCH):
        model = self.after(f"tfl-set-batch{{size={size}}}")
        if self.singles:
            assert_batch_matches(model, self.input_sets, self.singles, BATCH)

    def dynamic(self):
        self.batch("dynamic")

    def image(self):
        inputs = self.input_sets[0]
        if [x.ndim for x in inputs] != [4]:
            return
        (old,) = inputs
        axes = (2, 3) if old.shape[1] < old.shape[3] > 4 else (1, 2)
        sizes = [size + 32 * (axis in axes) * axis for axis, size in enumerate(old.shape)]
        there, back = (
            f"tfl-set-input-shape{{shapes={'x'.join(map(str, shape))}}}"
            for shape in (sizes, old.shape)
        )
        model = self.after(there)
        if self.singles:
            assert_shapes_are_true(model, np.resize(old, sizes))
        self.assert_unchanged(self.after(f"{there},{back}"))


@pytest.mark.models("*", *MUST_BATCH)
def test_resizing(path, subtests):
    subject = Subject(path.read_bytes())
    with suppress(RuntimeError, ValueError):  # the passes must still succeed or refuse
        subject.run_original()
    may_refuse = [subject.image]
    if any(fnmatch(path.stem, pattern) for pattern in MUST_BATCH):
        assert subject.singles, "LiteRT does not run it"
    else:
        may_refuse += [subject.batch, subject.dynamic]
    for check in subject.infer, subject.batch, subject.dynamic, subject.image:
        with subtests.test(check.__name__):
            try:
                check()
            except DiagnosticError as refusal:
                if check not in may_refuse or not is_refusal(refusal):
                    raise
                print(f"{path.name}, {check.__name__}: {refusal.diagnostics[0].message}")
