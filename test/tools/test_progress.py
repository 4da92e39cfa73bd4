"""The line that long work shows on a terminal."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

OPT = Path(sysconfig.get_path("scripts"), "edgeir-opt")
EXAMPLE = Path(__file__).parents[2] / "docs/examples/reduce_mean.mlir"
WAITING_PASS = """
import sys
from dataclasses import dataclass
from edgeir.passes import Pass, register_pass

@register_pass
@dataclass(frozen=True)
class Wait(Pass):
    name = "wait"

    def run(self, op, shared):
        sys.stdin.read()
        print("[bold]as typed", file=sys.stderr)
"""
ERASE_LINE = b"\x1b[2K"


def test_long_pass_is_named_until_it_ends(tmp_path):
    (tmp_path / "wait.py").write_text(WAITING_PASS)
    screen, terminal = pty.openpty()
    command = [OPT, EXAMPLE, "--load", tmp_path / "wait.py", "-p", "cse,wait"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **pipes) as process:
        os.close(terminal)
        shown = b""
        while b"Pass 2: wait" not in shown:
            shown += os.read(screen, 4096)
        program, _ = process.communicate()
    with pytest.raises(OSError):  # how a terminal without a writer ends
        while True:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode == 0
    assert program.startswith(b"builtin.module {")
    assert b"[bold]as typed\r\n" in shown
    assert shown.endswith(ERASE_LINE)
