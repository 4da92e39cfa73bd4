"""A runtime in a child process, where it can abort or hang without harm."""

import atexit
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, did_you_mean, error
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.limits import RUNTIME_SECONDS
from edgeir.dialects.tfl.runtimes import worker

_SHOWN_LINES = 3


class RuntimeFailure(DiagnosticError):
    """The runtime has refused a model, crashed on it, or run out of time."""


@dataclass(frozen=True)
class Runtime:
    """Runs the first subgraph of models, each from a fresh state, on one thread."""

    name: str
    timeout: float = RUNTIME_SECONDS
    """The seconds allowed for loading a model and for each call."""
    is_isolated: bool = True
    """Whether each model gets a fork of the child. That takes some milliseconds, but a kernel that
    overruns its buffer cannot harm the next model, and a crash needs no restart."""

    def __post_init__(self) -> None:
        if self.name == "gpu":
            raise error(
                "cannot run on gpu: LiteRT's Python interpreter comes without that delegate; "
                "tfl-check-target{target=gpu} says what it would take"
            )
        if self.name not in worker.MODULES:
            hint = did_you_mean(self.name, worker.MODULES)
            names = ", ".join(worker.MODULES)
            raise error(f"unknown runtime '{self.name}' (there are {names}){hint}")
        if self.name == "micro" and find_spec("tflite_micro") is None:
            raise error("cannot run on micro: it needs a package; pip install tflite-micro")

    def run(self, model: bytes, input_sets: Sequence[Sequence[Array]]) -> list[list[Array]]:
        """The outputs of calls in a row, between which the model keeps its state."""
        return list(self._ask("run", model, input_sets))

    def partitions(self, model: bytes) -> int:
        """How many parts of the model a delegate takes. Micro cannot be asked."""
        return int(self._ask("partitions", model))

    def time(self, calls: Sequence[tuple[bytes, Sequence[Array]]]) -> list[list[float]]:
        """Call models on their inputs in turns, after a warm-up. A row has one turn's seconds."""
        return list(self._ask("time", calls))

    def _ask(self, job: str, *arguments: object) -> Any:
        child = _child(self.name, self.is_isolated, os.getpid())
        outcome, answer, log = child.ask((job, self.timeout, arguments))
        if outcome == "done":
            return answer
        if outcome == "refused":
            what, log = "refuses the model", f"{log}\n{answer}"
        elif re.search(r"^Timeout \(", log, re.MULTILINE):  # from the worker's watchdog
            what, log = f"does not finish within {self.timeout:g} seconds", ""
        else:
            what = f"crashes ({signal.strsignal(-answer) if answer < 0 else f'status {answer}'})"
        raise RuntimeFailure(Diagnostic(f"{self.name} {what}{_cause(log)}"))


def _cause(log: str) -> str:
    """What a runtime has said. It starts with the cause, and goes on to the consequences."""
    lines = (line.strip().removeprefix("ERROR: ").rstrip(".") for line in log.splitlines())
    said = list(dict.fromkeys(x for x in lines if x and not x.startswith(("INFO:", "WARNING:"))))
    return f": {'; '.join(said[:_SHOWN_LINES])}" if said else ""


class _Child:
    """The process that serves one runtime. It starts on demand, and again if it has died."""

    def __init__(self, runtime: str, is_isolated: bool) -> None:
        self._runtime, self._mode = runtime, "isolated" if is_isolated else "shared"
        self._process: subprocess.Popen[bytes] | None = None
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115, as it is closed at exit
        self._lock = Lock()
        atexit.register(self._log.close)
        atexit.register(self._stop)

    def ask(self, job: object) -> tuple[str, Any, str]:
        """The outcome, the answer, and what the runtime has printed."""
        with self._lock:
            try:
                if self._process is None or self._process.poll() is not None:
                    self._start()
                self._read_log()
                return *self._exchange(pickle.dumps(job)), self._read_log()
            except BaseException:
                self._stop()  # Its late answer must not be taken for that of the next job.
                raise

    def _start(self) -> None:
        self._stop()
        self._process = subprocess.Popen(
            [sys.executable, "-P", worker.__file__, self._runtime, self._mode],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Threads and forks do not mix.
        )
        if self._exchange(b"")[0] != "ready":
            last_line = self._read_log().strip().rpartition("\n")[2]
            raise error(f"cannot start {self._runtime}{_cause(last_line)}")

    def _exchange(self, request: bytes) -> tuple[str, Any]:
        process = self._process
        assert process and process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            outcome, answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            return "died", process.returncode
        return outcome, answer

    def _read_log(self) -> str:
        self._log.seek(0)
        text = self._log.read().decode(errors="replace")
        self._log.seek(0)
        self._log.truncate()
        return text

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:  # which closes the pipes, and waits
                process.kill()


@cache
def _child(runtime: str, is_isolated: bool, parent: int) -> _Child:
    """A fork of this process must not share its pipes, so each parent has its own."""
    return _Child(runtime, is_isolated)
