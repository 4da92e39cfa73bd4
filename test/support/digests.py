"""Prints a digest of all that edgeir-opt writes for each file: python -m support.digests FILE...

A lit test gets its first RUN line. Any other file is taken to .tflite and .circle, and offloaded.
"""

import hashlib
import io
import re
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from edgeir.tools import opt

_RUN_LINE = re.compile(rb"// RUN: edgeir-opt %s ([^|%>\\\n]*)(?:2>&1 )?(\||$)", re.MULTILINE)
_STOCK = (
    "-p exo,tfl-optimize --emit=tflite",
    "-p exo,circle-fuse-instance-norm --emit=circle",
    "-p exo,tfl-optimize,tfl-to-ethosu,ethosu-optimize-layout",
)


def digest(path, flags):
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = opt.main([str(path), *shlex.split(flags)])
    out.flush()
    return status, hashlib.sha256(
        out.buffer.getvalue() + ascii(err.getvalue()).encode()
    ).hexdigest()


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        line = _RUN_LINE.search(path.read_bytes())
        for flags in [line[1].decode().replace("--verify-numerics", "")] if line else _STOCK:
            print(*digest(path, flags), path.name, flags)
