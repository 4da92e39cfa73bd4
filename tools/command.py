"""What every command does around its job: plain messages, and the usual exit statuses."""

import gc
import os
import signal
import sys
from pkgutil import resolve_name
from typing import NoReturn

_SIGNALLED = 128
_SIGPIPE = 13  # Windows has no name for it
# Programs are large graphs of long-lived objects, which the collector would scan again and again.
_ALLOCATIONS_PER_COLLECTION = 1_000_000


def _run(command: str) -> NoReturn:
    """Import a command, run it on the process's arguments, and exit."""
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    if sys.stdin is None or sys.stdout is None:
        sys.exit("error: standard input and output must be open")
    try:
        status = resolve_name(f"edgeir.tools.{command}:main")(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        status = _SIGNALLED + signal.SIGINT
    except BrokenPipeError:
        _discard_stdout()
        status = _SIGNALLED + _SIGPIPE
    except OSError as failure:
        print(f"error: {failure}", file=sys.stderr)
        _discard_stdout()
        status = 1
    except MemoryError:
        print("error: out of memory", file=sys.stderr)
        status = 1
    gc.freeze()  # spares the collection of everything at exit
    sys.exit(status)


def _discard_stdout() -> None:
    """Python flushes it once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def opt() -> NoReturn:
    _run("opt")


def run() -> NoReturn:
    _run("run")


def diff() -> NoReturn:
    _run("diff")


def info() -> NoReturn:
    _run("info")


def reduce() -> NoReturn:
    _run("reduce")


def update_checks() -> NoReturn:
    _run("update_checks")
