"""Resizes real models: `python test/batch_models.py FOLDER [--must PATTERN...]`.

LiteRT is the judge. With a batch of 4, static or dynamic, a model must give the results of single
runs. At another image size it must run, with the shapes that the file states, and give the old
results once it has the old size again. `tfl-infer-shapes` must change no result.

A pass may refuse with an error, except for the batch of a model whose name matches a pattern.
"""

import argparse
import sys
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from edgeir.passes.manager.fingerprint import fingerprint
from support import litert
from support.batches import assert_batch_matches, assert_shapes_are_true, is_refusal
from support.compare import assert_same
from support.ir import from_tflite, to_tflite

BATCH = 4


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
        if fingerprint(module) == before:
            return "nothing to refine"
        self.assert_unchanged(to_tflite(module))
        return None

    def batch(self, size=BATCH):
        model = self.after(f"tfl-set-batch{{size={size}}}")
        if self.singles:
            assert_batch_matches(model, self.input_sets, self.singles, BATCH)

    def dynamic(self):
        self.batch("dynamic")

    def image(self):
        inputs = self.input_sets[0]
        if [x.ndim for x in inputs] != [4]:
            return "no image"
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
        return None


def outcomes(path):
    """For each check: its name, a word for how it went, and any detail."""
    subject = Subject(path.read_bytes())
    with suppress(RuntimeError, ValueError):  # the passes must still succeed or refuse
        subject.run_original()
    for check in subject.infer, subject.batch, subject.dynamic, subject.image:
        try:
            word = check() or ("right" if subject.singles else "not run")
            yield check.__name__, word, ""
        except DiagnosticError as refusal:
            is_fault = check == subject.infer or not is_refusal(refusal)
            yield check.__name__, "FAIL" if is_fault else "refused", refusal.diagnostics[0].message
        except (AssertionError, RuntimeError, ValueError) as fault:
            yield check.__name__, "FAIL", " ".join(str(fault).split())[:300]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--must", nargs="+", default=[], metavar="PATTERN")
    options = parser.parse_args()
    paths = sorted(options.folder.glob("*.tflite"))
    counts = Counter()
    for pattern in options.must:
        if not any(fnmatch(path.stem, pattern) for path in paths):
            print(f"FAIL no model matches '{pattern}'")
            counts["patterns", "FAIL"] += 1
    for path in paths:
        is_required = any(fnmatch(path.stem, pattern) for pattern in options.must)
        for check, word, detail in outcomes(path):
            if is_required and check in ("batch", "dynamic") and word != "right":
                word, detail = "FAIL", detail or word
            counts[check, word] += 1
            if detail:
                print(f"{word} {path.name}, {check}: {detail}", flush=True)
    print(
        f"{len(paths)} models:", ", ".join(f"{c} {w} {n}" for (c, w), n in sorted(counts.items()))
    )
    return not paths or any(word == "FAIL" for _, word in counts)


if __name__ == "__main__":
    sys.exit(main())
