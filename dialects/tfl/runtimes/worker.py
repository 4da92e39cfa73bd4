"""The calls into the runtimes, and the program of the child process that makes them.

It imports nothing of edgeir. So it starts quickly, and tests can take it for a judge.
"""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from time import perf_counter
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Arrays = Sequence[NDArray[Any]]

_RESOLVERS = {
    "litert": "BUILTIN_WITHOUT_DEFAULT_DELEGATES",
    "xnnpack": "AUTO",
    "reference": "BUILTIN_REF",
}
MODULES = {
    **dict.fromkeys(_RESOLVERS, "ai_edge_litert.interpreter"),
    "micro": "tflite_micro.python.tflite_micro.runtime",
}
"""The Python module of each runtime."""

_ARENA_BYTES = 2**29  # Only the pages that a model touches take memory.
_LOADS = 5  # Where a model's buffers happen to lie changes its speed by a few percent.
_WARM_UP_CALLS = 2
_MIN_TURNS_PER_LOAD = 3
_SECONDS_PER_LOAD = 0.4


def load_litert(model: bytes, runtime: str) -> Any:
    """LiteRT's interpreter, with the kernels that the runtime's name stands for."""
    litert = import_module(MODULES[runtime])
    resolver = litert.OpResolverType[_RESOLVERS[runtime]]
    return litert.Interpreter(
        model_content=model, experimental_op_resolver_type=resolver, num_threads=1
    )


class LiteRT:
    """A loaded model. Its inputs may have other sizes than the stored ones."""

    def __init__(self, interpreter: Any) -> None:
        self.interpreter = interpreter

    def set_inputs(self, inputs: Arrays) -> None:
        pairs = list(zip(self.interpreter.get_input_details(), inputs, strict=True))
        for detail, array in pairs:
            if tuple(detail["shape"]) != array.shape:
                self.interpreter.resize_tensor_input(detail["index"], array.shape)
        self.interpreter.allocate_tensors()
        for detail, array in pairs:
            self.interpreter.set_tensor(detail["index"], array)

    def outputs(self) -> list[NDArray[Any]]:
        details = self.interpreter.get_output_details()
        return [self.interpreter.get_tensor(detail["index"]) for detail in details]


class Micro:
    """A loaded model, whose tensors keep their stored sizes."""

    def __init__(self, model: bytes) -> None:
        micro = import_module(MODULES["micro"])
        self.interpreter = micro.Interpreter.from_bytes(model, arena_size=_ARENA_BYTES)
        self._output_count = micro.schema_fb.Model.GetRootAs(model).Subgraphs(0).OutputsLength()

    def set_inputs(self, inputs: Arrays) -> None:
        for index, array in enumerate(inputs):
            self.interpreter.set_input(array, index)

    def outputs(self) -> list[NDArray[Any]]:
        return [np.array(self.interpreter.get_output(i)) for i in range(self._output_count)]


def call(loaded: LiteRT | Micro, inputs: Arrays) -> list[NDArray[Any]]:
    loaded.set_inputs(inputs)
    loaded.interpreter.invoke()
    return loaded.outputs()


class _Jobs:
    """What the parent can ask for. `Runtime` has a method of the same name for each."""

    def __init__(self, runtime: str, timeout: float) -> None:
        self._runtime, self._timeout = runtime, timeout

    def run(self, model: bytes, input_sets: Sequence[Arrays]) -> list[Arrays]:
        loaded, output_sets = self._load(model), list[Arrays]()
        for inputs in input_sets:
            self._restart_watchdog()
            output_sets.append(call(loaded, inputs))
        return output_sets

    def partitions(self, model: bytes) -> int:
        interpreter = self._load(model).interpreter
        interpreter.allocate_tensors()
        return sum(op["op_name"] == "DELEGATE" for op in interpreter._get_ops_details())

    def time(self, calls: Sequence[tuple[bytes, Arrays]]) -> list[list[float]]:
        turns: list[list[float]] = []
        for _ in range(_LOADS):
            loaded = [(self._load(model), inputs) for model, inputs in calls]
            for each in loaded * _WARM_UP_CALLS:
                self._seconds(*each)
            least, end = len(turns) + _MIN_TURNS_PER_LOAD, perf_counter() + _SECONDS_PER_LOAD
            while len(turns) < least or perf_counter() < end:
                turns.append([self._seconds(*each) for each in loaded])
        return turns

    def _seconds(self, loaded: LiteRT | Micro, inputs: Arrays) -> float:
        self._restart_watchdog()
        loaded.set_inputs(inputs)  # A call may have written over them.
        start = perf_counter()
        loaded.interpreter.invoke()
        return perf_counter() - start

    def _load(self, model: bytes) -> LiteRT | Micro:
        self._restart_watchdog()
        if self._runtime == "micro":
            return Micro(model)
        return LiteRT(load_litert(model, self._runtime))

    def _restart_watchdog(self) -> None:
        """Restart the thread, written in C, that ends a hung process even if its parent is gone."""
        faulthandler.dump_traceback_later(self._timeout, exit=True)


def _answer(runtime: str, job: tuple[str, float, Sequence[Any]], pipe: BinaryIO) -> None:
    name, timeout, arguments = job
    try:
        answer = "done", getattr(_Jobs(runtime, timeout), name)(*arguments)
    except Exception as refusal:
        answer = "refused", str(refusal)
    faulthandler.cancel_dump_traceback_later()
    _send(answer, pipe)


def _send(answer: tuple[str, Any], pipe: BinaryIO) -> None:
    pipe.write(pickle.dumps(answer))
    pipe.flush()


def _serve(runtime: str, mode: str) -> None:
    """Answer the jobs on stdin, until it is closed."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Runtimes print.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    import_module(MODULES[runtime])
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # An abort is an answer here.
    _send(("ready", None), pipe)
    jobs = os.fdopen(0, "rb")
    while jobs.peek():
        job = pickle.load(jobs)
        if sys.platform == "win32" or mode != "isolated":
            _answer(runtime, job, pipe)
        elif not (fork := os.fork()):
            _answer(runtime, job, pipe)
            os._exit(0)
        elif status := os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]):
            _send(("died", status), pipe)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
