"""Seeded damage to good inputs, and a runner that tells plain refusals from failures.

A case is a function of its number alone, so `case(target, number)` makes it again.
"""

import random
import resource
import signal
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics

SECONDS = 5
MEMORY = 512 << 20
_EXTREMES = (0, 1, 2, 3, 64, 127, 128, 255, 2**15, 2**16, 2**24, 2**30, 2**31 - 1, 2**31, -1, -2)


@dataclass(frozen=True)
class Target:
    samples: Sequence[bytes] | Sequence[str]
    """Good inputs."""
    run: Callable
    """Takes a damaged one. It may return, or raise `DiagnosticError`."""
    words: Sequence[bytes] | Sequence[str] = ()
    """Pieces worth inserting, such as keywords and extreme numbers."""
    mutations: Sequence[Callable] = ()
    """Further ways to do damage, as `mutation(rng, data, target)`."""


def _span(rng, data):
    start = rng.randrange(len(data) + 1)
    return start, min(len(data), start + rng.choice((1, 1, 2, 4, 8, 32, 256)))


def cut_off(rng, data, target):
    return data[: rng.randrange(len(data) + 1)]


def delete(rng, data, target):
    start, end = _span(rng, data)
    return data[:start] + data[end:]


def repeat(rng, data, target):
    start, end = _span(rng, data)
    return data[:start] + data[start:end] * rng.choice((2, 2, 3, 100, 2000)) + data[end:]


def splice(rng, data, target):
    donor = rng.choice(target.samples)
    (start, end), piece = _span(rng, data), slice(*_span(rng, donor))
    return data[:start] + donor[piece] + data[end:]


def insert_word(rng, data, target):
    start, end = _span(rng, data)
    return data[:start] + rng.choice(target.words or [data[:1]]) + data[rng.choice((start, end)) :]


def change_one(rng, data, target):
    at, code = rng.randrange(len(data) + 1), rng.randrange(256)
    return data[:at] + (chr(code) if isinstance(data, str) else bytes([code])) + data[at + 1 :]


def change_number(rng, data, target):
    """An aligned integer of binary data becomes an extreme or a neighbour."""
    size = rng.choice((1, 2, 4, 4, 4, 8))
    at = rng.randrange(len(data) // size + 1) * size
    near = int.from_bytes(data[at : at + size], "little") + rng.choice((-8, -4, -1, 1, 4, 8))
    number = rng.choice((near, rng.choice(_EXTREMES))) % 256**size
    return data[:at] + number.to_bytes(size, "little") + data[at + size :]


_FOR_TEXT = (cut_off, delete, delete, repeat, splice, splice, insert_word, insert_word, change_one)
# Whatever shifts binary data breaks every offset at once, so most of these leave it in place.
_FOR_BYTES = (cut_off, splice, *[change_one] * 3, *[change_number] * 9)


def case(target, number):
    rng = random.Random(number)
    data = rng.choice(target.samples)
    mutations = (*(_FOR_TEXT if isinstance(data, str) else _FOR_BYTES), *target.mutations)
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        data = rng.choice(mutations)(rng, data, target)
    return data


class TimeIsUp(BaseException):
    """Not an `Exception`, which the code under test may catch."""


@contextmanager
def capped(seconds=SECONDS, memory=MEMORY):
    """Allow so much more CPU time, which a busy machine does not stretch, and memory (Linux)."""

    def expire(*_):
        raise TimeIsUp(f"over {seconds} s")

    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGPROF, expire)
    resource.setrlimit(resource.RLIMIT_AS, (mapped + memory, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, limits)
        signal.signal(signal.SIGPROF, handler)


def _failure(fault):
    """The exception to blame. A plain message has none, unless memory ran out behind it."""
    if not isinstance(fault, DiagnosticError):
        return fault
    while fault is not None and not isinstance(fault, MemoryError):
        fault = fault.__context__
    return fault


def _kind(fault):
    """The exception's class, and the last line of edgeir that it passed."""
    frames = traceback.extract_tb(fault.__traceback__)
    frame = next((f for f in reversed(frames) if "edgeir" in Path(f.filename).parts), frames[-1])
    return f"{type(fault).__name__} at {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"


def outcome(run, data):
    """Whether it gave a "result", a "message" or a kind of failure; and what it said."""
    try:
        with capped(), collect_diagnostics(), warnings.catch_warnings(action="error"):
            run(data)
    except (Exception, TimeIsUp) as fault:
        failure = _failure(fault)
        return ("message", str(fault)) if failure is None else (_kind(failure), str(failure))
    return "result", ""


def fuzz(target, numbers):
    """For each outcome, the numbers of its cases with what they said."""
    outcomes = defaultdict(dict)
    for number in numbers:
        kind, said = outcome(target.run, case(target, number))
        outcomes[kind][number] = said[:200]
    return dict(outcomes)


def failures(outcomes):
    return {kind: cases for kind, cases in outcomes.items() if kind not in ("result", "message")}
