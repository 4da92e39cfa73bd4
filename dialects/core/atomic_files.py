"""Writing a file so that a failure, or a mistake in its path, loses nothing."""

import errno
import io
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.source import Position, TextPosition


def check_writable(path: str, makes_folders: bool = False) -> bool:
    """Raise what opening the path to write would raise, and tell whether a file is replaced.

    Renaming a draft ignores a file's mode, and so does the superuser. We do not.
    """
    try:
        mode = os.stat(path).st_mode  # noqa: PTH116, since Path drops the slash of 'results/'
    except FileNotFoundError:
        if not makes_folders:
            os.stat(os.path.dirname(path) or os.curdir)  # noqa: PTH116, PTH120
            _require_access(Path(path).resolve().parent)
        return False
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):
        return False
    if not mode & stat.S_IWUSR:
        raise OSError(errno.EACCES, f"{os.strerror(errno.EACCES)}, as it is read-only")
    _require_access(Path(path))
    _require_access(Path(path).resolve().parent)
    return True


def _require_access(path: Path) -> None:
    path.stat()
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


class _Device(io.FileIO):
    """A device or a pipe. /dev/null claims to have a position, which misleads `zipfile`."""

    def tell(self) -> int:
        raise io.UnsupportedOperation("a device has no position")


@contextmanager
def open_atomically(path: str) -> Iterator[BinaryIO]:
    """A stream to `path`. A file there is replaced only once the `with` block has succeeded."""
    target = Path(path)
    if not check_writable(path) and target.exists():
        with io.BufferedWriter(_Device(path, "w")) as stream:  # it cannot be replaced
            yield stream
        return
    target = target.resolve()
    # In a folder of its own, the file is created with the user's usual permissions.
    with tempfile.TemporaryDirectory(prefix=".edgeir-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def refuse_to_replace_source(role: str, path: Path, position: Position | None) -> None:
    """Raise an error if `path` is the text that holds `position`."""
    with suppress(OSError):  # either file may be missing
        if isinstance(position, TextPosition) and path.samefile(position.source.name):
            raise error(f"will not write {role} over the input; name another folder", str(path))
