"""Timing models on LiteRT, on a machine that may be busy."""

from time import thread_time_ns

import numpy as np

from edgeir.dialects.tfl.runtimes.worker import load_litert


def loaded(model, runtime):
    """An interpreter with inputs in place. Wide integers are 0, since they may be indices."""
    interpreter = load_litert(model, runtime)
    interpreter.allocate_tensors()
    for detail in interpreter.get_input_details():
        dtype = np.dtype(detail["dtype"])
        values = np.resize(_SAMPLE, detail["shape"])
        if dtype.kind != "f":
            values = values > 1 if dtype.kind == "b" else values * 60 * (dtype.itemsize <= 2)
        interpreter.set_tensor(detail["index"], values.astype(dtype))
    return interpreter


_SAMPLE = np.random.default_rng(0).uniform(0.1, 2, 1009)


def least_times(interpreters, milliseconds):
    """For each, the least nanoseconds of thread CPU time in a call. They take turns."""
    calls = [each._interpreter.Invoke for each in interpreters]
    best, turns = [np.inf] * len(calls), 0
    end = thread_time_ns() + milliseconds * 1e6
    while turns < 3 or (thread_time_ns() < end and turns < 10 * milliseconds):
        for index, call in enumerate(calls):
            for _ in range(2):  # The first call fills the caches.
                start = thread_time_ns()
                call()
                best[index] = min(best[index], thread_time_ns() - start)
        turns += 1
    return best
