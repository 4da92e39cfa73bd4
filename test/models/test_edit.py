"""Editing real models, with LiteRT as the judge.

Each model is cut in two, renamed and reordered, and given other I/O types and float16 weights.
The cut points and types are a seeded few, or all with `EDGEIR_ALL_EDITS=1`.
"""

import os
import random
from functools import partial
from itertools import islice, product

import pytest

from support.editing import Subject

SMALL = 60_000
"""Up to this many bytes, a model gets more edits, the numeric check, and two calls in a row."""
TYPES = list(product(("input", "output"), ("float32", "int8", "uint8", "int16")))


def checks_for(subject, rng, everything):
    is_thorough = everything or len(subject.model) <= SMALL
    tensors = subject.inner_tensors()
    rng.shuffle(tensors)
    cut_points = filter(subject.is_cut_point, tensors)
    chosen = list(islice(cut_points, None if everything else 1))
    if is_thorough or not chosen:
        chosen += tensors[:1]  # which a path may well go round
    for number in dict.fromkeys(chosen):
        yield f"cut at #{number}", partial(subject.check_cut, number)
    yield "rename and reorder", subject.check_rename_and_reorder
    for side, type in TYPES if everything else rng.sample(TYPES, 1 + is_thorough):
        yield f"{side}={type}", partial(subject.check_io_type, side, type)
    yield "float16", subject.check_float16


@pytest.mark.models
def test_editing(path, subtests):
    is_small = path.stat().st_size <= SMALL
    try:
        subject = Subject(path.read_bytes(), call_count=1 + is_small, verify=is_small)
    except (RuntimeError, ValueError) as refusal:
        if path.stem.startswith("mlperf_"):  # LiteRT runs these, so the fault is ours.
            raise
        pytest.skip(f"LiteRT does not run it: {str(refusal).splitlines()[0]}")
    rng = random.Random(f"0 {path.name}")
    for what, check in checks_for(subject, rng, os.environ.get("EDGEIR_ALL_EDITS") == "1"):
        with subtests.test(what):
            check()
