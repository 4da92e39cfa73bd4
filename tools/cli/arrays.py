"""Arrays in NumPy's .npy and .npz files, as the inputs and outputs of a function."""

import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import IntegerType, NoneType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from edgeir.dialects.core import DiagnosticError, element_of, shape_of
from edgeir.dialects.core.diagnostics import did_you_mean, error, note
from edgeir.dialects.core.elements import Array, QuantizedType, dtype_of, is_float, storage_of
from edgeir.dialects.core.limits import MAX_UNZIPPED_BYTES
from edgeir.dialects.core.shapes import SymbolicType, compatible, format_shape, is_shaped
from edgeir.dialects.tfl.interface import input_names, io_aliases, signatures
from edgeir.passes.tfl.editing.names import indexed_tensor
from edgeir.tools.formats import HEAD_SIZE, refuse_foreign
from edgeir.tools.outputs import open_output

_POSITIONAL = re.compile(r"arr_([0-9]{1,9})")
"""The key that `np.savez` gives an array without a name."""
# A header may state any shape, and NumPy reserves the memory before it finds the data missing.
_DAMAGE = (
    ValueError,
    EOFError,
    RuntimeError,
    TokenError,
    OverflowError,
    MemoryError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
_MAX_KEY = 1000


def load_inputs(paths: Sequence[str], function: FuncOp) -> list[Array]:
    """An array for each argument, of its type.

    Arrays go by name where their keys are tensor names or a signature's; the others fill the
    remaining arguments in order. Nothing is unpickled.
    """
    entries = [(path, key, array) for path in paths for key, array in _read(path)]
    return _matched(entries, ", ".join(paths), function)


def match_inputs(
    arrays: Array | Sequence[ArrayLike] | Mapping[str, ArrayLike], function: FuncOp
) -> list[Array]:
    """Match arrays that are at hand to a function's inputs, as `load_inputs` does."""
    if isinstance(arrays, np.ndarray):
        arrays = [arrays]
    pairs = arrays.items() if isinstance(arrays, Mapping) else (("", array) for array in arrays)
    return _matched([(None, key, np.asarray(array)) for key, array in pairs], None, function)


def _matched(
    entries: Sequence[tuple[str | None, str, Array]], paths: str | None, function: FuncOp
) -> list[Array]:
    """Each entry has the path that it was read from, its name or "", and an array."""
    positions = _positions(function, [key for _, key, _ in entries if key])
    given: dict[int, tuple[str | None, Array]] = {}
    unnamed: list[tuple[str | None, Array]] = []
    for path, key, array in entries:
        if not key or not positions:
            unnamed.append((path, array))
        elif key not in positions:
            raise _refusal(
                f"no input is named '{key}'{did_you_mean(key, positions)}", path, function
            )
        elif positions[key] in given:
            raise _refusal(f"the input '{key}' is given twice", path, function)
        else:
            given[positions[key]] = path, array
    if len(entries) != len(function.args):
        count = len(function.args)
        message = f"expected {count} array{'s' * (count != 1)}, but got {len(entries)}"
        raise _refusal(message, paths, function)
    given |= zip((i for i in range(len(entries)) if i not in given), unnamed, strict=True)
    return [_as_input(function, position, *given[position]) for position in range(len(entries))]


def save_arrays(path: str, names: Sequence[str], arrays: Sequence[Array | None]) -> None:
    """Write an .npz file, in order. An array whose name cannot be a key gets NumPy's `arr_N`.

    A path that ends in .npy takes a single array.
    """
    if path.endswith(".npy"):
        if len(arrays) != 1:
            raise error(f"a .npy file holds one array, not {len(arrays)}; name a .npz file", path)
        with open_output(path, "npz") as stream:
            np.save(stream, _portable(arrays[0]), allow_pickle=False)
        return
    keys = [name if _is_usable(name) else "" for name in names]
    counts = Counter(keys)
    with open_output(path, "npz") as stream, zipfile.ZipFile(stream, "w") as archive:
        for position, (key, array) in enumerate(zip(keys, arrays, strict=True)):
            member = f"{key if key and counts[key] == 1 else f'arr_{position}'}.npy"
            with archive.open(member, "w", force_zip64=True) as file:
                np.lib.format.write_array(file, _portable(array), allow_pickle=False)


def _is_usable(name: str) -> bool:
    """Whether NumPy finds the name again, and unpacking the archive stays within its folder."""
    climbs = name.startswith("/") or ".." in name.split("/") or re.match(r".:|.*\\", name)
    clashes = name.endswith(".npy") or _POSITIONAL.fullmatch(name)
    return name.isprintable() and len(name) <= _MAX_KEY and not (climbs or clashes)


def _portable(array: Array | None) -> Array:
    """An array of a type that .npy files can hold without a pickle. A `none` is empty."""
    if array is None:
        return np.empty(0)
    if array.dtype.kind == "O":
        return array.astype("S")
    return array if array.dtype.isbuiltin < 2 else array.astype(np.float32)  # such as bfloat16


def _read(path: str) -> list[tuple[str, Array]]:
    """A file's arrays with their names; "" stands for none."""
    try:
        with Path(path).open("rb") as file:
            head = file.peek()[:HEAD_SIZE]
            if not head.startswith((np.lib.format.MAGIC_PREFIX, b"PK")):
                refuse_foreign(head, path)
                raise error("this is neither a .npy nor a .npz file", path)
            loaded = np.load(file, allow_pickle=False)
            arrays = {"": loaded} if isinstance(loaded, np.ndarray) else _unzipped(loaded)
    except OSError as failure:
        raise error(f"cannot read the file: {failure.strerror or failure}", path) from None
    except _DAMAGE as fault:
        raise error(f"cannot read the arrays: {fault}", path) from None
    if strays := [key for key, array in arrays.items() if not isinstance(array, np.ndarray)]:
        raise error(f"'{strays[0]}' in the archive is not an array", path)
    numbered = {int(m[1]): arrays[key] for key in arrays if (m := _POSITIONAL.fullmatch(key))}
    named = [(key, array) for key, array in arrays.items() if not _POSITIONAL.fullmatch(key)]
    return named + [("", numbered[number]) for number in sorted(numbered)]


def _unzipped(archive: NpzFile) -> dict[str, Array]:
    """`zipfile` gives no member more bytes than the directory states."""
    assert archive.zip is not None  # until it is closed
    if (size := sum(member.file_size for member in archive.zip.infolist())) > MAX_UNZIPPED_BYTES:
        raise ValueError(f"they unpack to {size} bytes; the limit is {MAX_UNZIPPED_BYTES}")
    return dict(archive)


def _positions(function: FuncOp, keys: Sequence[str]) -> Mapping[str, int]:
    """The arguments' positions by name. Where namings clash, that with most of the keys wins."""
    namings = [dict(signature.inputs) for signature in signatures(function)]
    namings.append({name: i for i, name in enumerate(input_names(function)) if name})
    namings.sort(key=lambda naming: len(naming.keys() & keys))
    tensors = ((key, indexed_tensor(function, key)) for key in keys)
    namings.insert(0, {key: function.args.index(v) for key, v in tensors if v in function.args})
    return {name: position for naming in namings for name, position in naming.items()}


def _as_input(function: FuncOp, position: int, path: str | None, array: Array) -> Array:
    type = function.args[position].type
    subject = f"the array for input #{position}"
    if isinstance(type, SymbolicType) and element_of(type) in (type, NoneType()):
        return array  # it has no element type to convert to; the call checks it
    if not compatible(array.shape, shape_of(type) if is_shaped(type) else ()):
        message = f"{subject} has shape {list(array.shape)}, not {format_shape(shape_of(type))}"
        raise _refusal(message, path, function)
    try:
        return in_width_of(array, element_of(type))
    except ValueError as fault:
        raise _refusal(f"{subject} does not fit: {fault}", path, function) from None


def in_width_of(array: Array, element: Attribute) -> Array:
    """Cast an array to the element type's width. A float is never taken for an integer."""
    dtype = dtype_of(element)
    kind = "f" if is_float(element) else dtype.kind
    if kind == "O" and array.dtype.kind in "SU":
        return (np.char.encode(array) if array.dtype.kind == "U" else array).astype(object)
    if kind in "iu" and array.dtype.kind in "iu":
        storage = storage_of(element)
        bits = storage.bitwidth if isinstance(storage, IntegerType) else 8 * dtype.itemsize
        least = -(2 ** (bits - 1)) if kind == "i" else 0
        if array.size and not least <= int(array.min()) <= int(array.max()) < least + 2**bits:
            raise ValueError(f"it has values beyond the range of {'u' * (kind == 'u')}int{bits}")
        return array.astype(dtype, copy=False)
    if kind != array.dtype.kind:
        stored = "; give the stored integers" if isinstance(element, QuantizedType) else ""
        raise ValueError(
            f"it holds {array.dtype}, not {'strings' if kind == 'O' else dtype}{stored}"
        )
    with np.errstate(over="ignore"):
        narrowed = array.astype(dtype, copy=False)
    if narrowed is not array and np.any(np.isfinite(array) & ~np.isfinite(narrowed)):
        raise ValueError(f"it has values beyond the range of {dtype}")
    return narrowed


def _refusal(message: str, path: str | None, function: FuncOp) -> DiagnosticError:
    """An error that lists the inputs which the function expects."""
    notes = []
    for argument, names in zip(function.args, io_aliases(function, "inputs"), strict=True):
        quoted = " or ".join(f"'{name}'" for name in dict.fromkeys(names) if name)
        notes.append(note(f"input #{argument.index} {quoted}".rstrip() + f" is {argument.type}"))
    return error(message, path, *notes)
