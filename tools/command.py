"""What every command does around its job: plain messages, and the usual exit statuses.

It imports next to nothing, since Ctrl-C gives a traceback until `_run` has begun.
"""

from __future__ import annotations

import gc
import os
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_SIGNALLED = 128
_SIGPIPE = 13  # Windows has no name for it
# Programs are large graphs of long-lived objects, which the collector would scan again and again.
_ALLOCATIONS_PER_COLLECTION = 1_000_000


class _Terminated(BaseException):
    """SIGTERM came. A `SystemExit` would be blamed on the pass or the pattern that was running."""


def _run(command: str, trouble: int = 1) -> NoReturn:
    """Import a command, run it on the process's arguments, and exit."""
    # An exception in the midst of an import may be printed, swallowed or turned into another.
    _on_interrupt(_exit_at_once)
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    if sys.stdin is None or sys.stdout is None:
        sys.exit("error: standard input and output must be open")
    # A tensor's name may have letters that the locale lacks.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        from importlib import import_module

        main = import_module(f"edgeir.tools.{command}").main
        _on_interrupt(signal.default_int_handler)
        signal.signal(signal.SIGTERM, _unwind)
        try:
            status = main(sys.argv[1:])
        except SystemExit as exit:  # from argparse, whose help is yet to be flushed
            status = exit.code
        sys.stdout.flush()
        _on_interrupt(signal.SIG_IGN)
    except KeyboardInterrupt:
        status = _give_up("interrupted", _SIGNALLED + signal.SIGINT)
    except _Terminated:
        status = _SIGNALLED + signal.SIGTERM
    except BrokenPipeError:
        status = _give_up(
            "error: the pipe was closed before all was written", _SIGNALLED + _SIGPIPE
        )
    except OSError as failure:
        cause = failure if failure.filename else f"cannot write the output: {failure.strerror}"
        status = _give_up(f"error: {cause}", trouble)
    except MemoryError:
        status = _give_up("error: out of memory", trouble)
    gc.freeze()  # spares the collection of everything at exit
    sys.exit(status)


def _on_interrupt(handler: signal._HANDLER) -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as in a shell's background job
        signal.signal(signal.SIGINT, handler)


def _exit_at_once(number: int, _: object) -> NoReturn:
    os._exit(_give_up("interrupted", _SIGNALLED + number))


def _unwind(number: int, _: object) -> NoReturn:
    """Exits through each `with` block, which removes the drafts of files."""
    raise _Terminated


def _give_up(message: str, status: int) -> int:
    """Say why, and discard what Python would flush as it exits."""
    _on_interrupt(signal.SIG_IGN)
    _discard(sys.stdout.fileno())
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr.fileno())
    return status


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def opt() -> NoReturn:
    _run("opt")


def run() -> NoReturn:
    _run("run")


def diff() -> NoReturn:
    _run("diff", trouble=2)  # 1 says that the programs part


def info() -> NoReturn:
    _run("info")


def reduce() -> NoReturn:
    _run("reduce")


def check_patterns() -> NoReturn:
    _run("check_patterns", trouble=2)  # 1 says that a pattern did not hold


def update_checks() -> NoReturn:
    _run("update_checks")
