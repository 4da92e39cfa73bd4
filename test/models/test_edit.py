"""Edits real models, with LiteRT as the judge: `python test/edit_models.py FOLDER [--all]`.

Each model is cut in two, renamed and reordered, and given other I/O types and float16 weights.
"""

import argparse
import random
import sys
from functools import partial
from itertools import islice, product
from pathlib import Path

from edgeir.dialects.core.diagnostics import DiagnosticError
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true", help="every cut point and every I/O type")
    parser.add_argument("--seed", type=int, default=0, help="chooses among them otherwise")
    flags = parser.parse_args()
    models = checks = faults = 0
    for path in sorted(flags.folder.glob("*.tflite")):
        is_small = path.stat().st_size <= SMALL
        try:
            subject = Subject(path.read_bytes(), call_count=1 + is_small, verify=is_small)
        except (RuntimeError, ValueError) as refusal:
            print(f"SKIP {path.name}: LiteRT does not run it: {str(refusal).splitlines()[0]}")
            continue
        models += 1
        rng = random.Random(f"{flags.seed} {path.name}")
        for what, check in checks_for(subject, rng, flags.all):
            checks += 1
            try:
                check()
            except (AssertionError, DiagnosticError, RuntimeError, ValueError) as fault:
                faults += 1
                print(f"FAIL {path.name}: {what}: {fault}", flush=True)
    print(f"{models} models, {checks} checks, {faults} faults")
    return bool(faults) or not models


if __name__ == "__main__":
    sys.exit(main())
