"""A line on the terminal that says what a command is busy with, once it has taken a while."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text

_QUIET_SECONDS = 1.5


class Progress:
    def __init__(self) -> None:
        self.activity = ""
        self._start = monotonic()

    @contextmanager
    def showing(self, activity: str) -> Iterator[None]:
        """Show a progress line during work that writes nothing to a terminal through stdout."""
        self.activity = activity
        if not sys.stderr.isatty():
            yield
            return
        with ExitStack() as display:
            timer = Timer(self._start + _QUIET_SECONDS - monotonic(), self._appear, [display])
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()

    def _appear(self, display: ExitStack) -> None:
        if "pdb" in sys.modules:  # someone is stepping through a pattern
            return
        from rich.console import Console  # slow to import, and most runs end before this
        from rich.live import Live

        console = Console(stderr=True, soft_wrap=True)
        live = Live(
            get_renderable=self._line, console=console, transient=True, redirect_stdout=False
        )
        display.enter_context(live).refresh()

    def _line(self) -> Text:
        from rich.text import Text

        line = f"[{monotonic() - self._start:.0f} s] {self.activity}"
        return Text(line, no_wrap=True, overflow="ellipsis")
