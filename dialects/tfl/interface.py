"""What an application sees of a function: its signatures, and its input and output names.

These belong to the function, so they stay whatever becomes of the values inside it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core.bookkeeping import PREFIX
from edgeir.dialects.core.constraints import DICTIONARY, I64, STRING, Property, array_of
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.symbols import is_public

Side = Literal["inputs", "outputs"]
SIDES: tuple[Side, Side] = ("inputs", "outputs")

NAME = f"{PREFIX}name"
"""A name that has no place in Google's spelling."""

_ENTRY_FUNCTION = "tf.entry_function"
_EXPORTED_NAMES = "tf_saved_model.exported_names"
_INDEX_PATH = "tf_saved_model.index_path"
_SIGNATURE_ORDER = f"{PREFIX}signature_order"
"""The order of a signature's names, for each side that is not sorted by name."""
_SIGNATURES = f"{PREFIX}signatures"
"""The signatures in full, where one name for each argument and result cannot express them."""

_IO_PROPERTY = {"inputs": "arg_attrs", "outputs": "res_attrs"}
_STRINGS = array_of(STRING, "an array of strings")
_DICTIONARIES = array_of(DICTIONARY, "an array of dictionaries")


@dataclass(frozen=True)
class Signature:
    """A way to call a function by `key`. Each side pairs names with their positions."""

    key: str
    inputs: tuple[tuple[str, int], ...]
    outputs: tuple[tuple[str, int], ...]


def io_attributes(function: FuncOp, side: Side) -> list[Mapping[str, Attribute]]:
    """The attributes of each argument, or of each result."""
    stored = _read(function, function.properties, _IO_PROPERTY[side], _DICTIONARIES) or ()
    count = len(getattr(function.function_type, side))
    return [*stored, *[{}] * count][:count]


def without_names(attributes: Mapping[str, Attribute]) -> dict[str, Attribute]:
    """The attributes of an argument or a result, without those that name it."""
    return {key: value for key, value in attributes.items() if key not in (NAME, _INDEX_PATH)}


def add_io_attribute(
    function: FuncOp, side: Side, name: str, values: Sequence[Attribute | None]
) -> None:
    """Give each argument, or each result, its value of an attribute."""
    if any(value is not None for value in values):
        function.properties[_IO_PROPERTY[side]] = ArrayAttr(
            DictionaryAttr(others if value is None else {**others, name: value})
            for others, value in zip(io_attributes(function, side), values, strict=True)
        )


def input_names(function: FuncOp) -> list[str]:
    """The name of each argument: the stated one, or else that in its location, or ""."""
    return io_names(function, "inputs")


def output_names(function: FuncOp) -> list[str]:
    """The name of each result: the stated one, or else that of the value returned, or ""."""
    return io_names(function, "outputs")


def io_values(function: FuncOp, side: Side) -> Sequence[SSAValue]:
    """The arguments, or the values that are returned."""
    if side == "inputs":
        return function.args
    terminator = function.get_return_op()
    return tuple(terminator.operands) if terminator else ()


def io_names(function: FuncOp, side: Side) -> list[str]:
    stated = zip(stated_names(function, side), io_values(function, side), strict=False)
    return [tensor_name(value) if name is None else name for name, value in stated]


def io_aliases(function: FuncOp, side: Side) -> list[list[str]]:
    """All names of each argument or result: its tensor's, then those in signatures."""
    names = [[name] for name in io_names(function, side)]
    for signature in signatures(function):
        for name, position in getattr(signature, side):
            names[position].append(name)
    return names


def stated_names(function: FuncOp, side: Side) -> list[str | None]:
    """The names that the function gives to its inputs or outputs; None where it gives none."""
    ports = io_attributes(function, side)
    entry = _read(function, function.attributes, _ENTRY_FUNCTION, DICTIONARY) or {}
    if not (joined := _read(function, entry, side, STRING)):
        return [_read(function, port, NAME, STRING) for port in ports]
    names: list[str | None] = [name.strip() for name in joined.split(",")]
    if len(names) != len(ports):
        raise op_error(
            function, f"has {len(ports)} {side}, but '{_ENTRY_FUNCTION}' names {len(names)}"
        )
    return names


def set_io_names(function: FuncOp, inputs: Sequence[str], outputs: Sequence[str]) -> None:
    """Name the inputs and outputs of a function that states no names yet."""
    joinable = all(
        name and name == name.strip() and "," not in name for name in (*inputs, *outputs)
    )
    if joinable and is_public(function):
        sides = zip(SIDES, (inputs, outputs), strict=True)
        joined: dict[str, Attribute] = {
            side: STRING.encode(",".join(names)) for side, names in sides
        }
        function.attributes[_ENTRY_FUNCTION] = DictionaryAttr(joined)
    else:
        add_io_attribute(
            function, "inputs", NAME, [STRING.encode(n) if n else None for n in inputs]
        )
        add_io_attribute(function, "outputs", NAME, [STRING.encode(name) for name in outputs])


def signatures(function: FuncOp) -> list[Signature]:
    if spelled_out := _read(function, function.attributes, _SIGNATURES, _DICTIONARIES):
        return [_read_signature(function, entry) for entry in spelled_out]
    keys = _read(function, function.attributes, _EXPORTED_NAMES, _STRINGS) or ()
    return [Signature(key, *(_indexed_side(function, side) for side in SIDES)) for key in keys]


def set_signatures(function: FuncOp, entries: Sequence[Signature]) -> None:
    """Give signatures to a function that has none yet."""
    if not entries:
        return
    function.attributes[_EXPORTED_NAMES] = _STRINGS.encode([entry.key for entry in entries])
    orders: dict[str, Attribute] = {}
    for side in SIDES:
        pairs = getattr(entries[0], side)
        paths = {position: _STRINGS.encode([name]) for name, position in pairs}
        count = len(getattr(function.function_type, side))
        add_io_attribute(function, side, _INDEX_PATH, [paths.get(i) for i in range(count)])
        if list(pairs) != sorted(pairs):
            orders[side] = _STRINGS.encode([name for name, _ in pairs])
    if orders:
        function.attributes[_SIGNATURE_ORDER] = DictionaryAttr(orders)
    if signatures(function) != list(entries):
        function.attributes[_SIGNATURES] = _DICTIONARIES.encode(map(_spell_out, entries))


def forget_interface(function: FuncOp) -> None:
    """Remove a function's signatures and all that it states about its arguments and results."""
    for name in (_ENTRY_FUNCTION, _EXPORTED_NAMES, _SIGNATURE_ORDER, _SIGNATURES):
        function.attributes.pop(name, None)
    for name in _IO_PROPERTY.values():
        function.properties.pop(name, None)


def _indexed_side(function: FuncOp, side: Side) -> tuple[tuple[str, int], ...]:
    paths = (_read(function, e, _INDEX_PATH, _STRINGS) for e in io_attributes(function, side))
    pairs = [(".".join(path), position) for position, path in enumerate(paths) if path]
    orders = _read(function, function.attributes, _SIGNATURE_ORDER, DICTIONARY) or {}
    rank = {name: i for i, name in enumerate(_read(function, orders, side, _STRINGS) or ())}
    return tuple(sorted(pairs, key=lambda pair: (rank.get(pair[0], len(rank)), pair)))


def _spell_out(signature: Signature) -> dict[str, Attribute]:
    sides: dict[str, Attribute] = {
        side: _DICTIONARIES.encode(
            {"name": STRING.encode(name), "position": I64.encode(position)}
            for name, position in getattr(signature, side)
        )
        for side in SIDES
    }
    return {"key": STRING.encode(signature.key), **sides}


def _read_signature(function: FuncOp, entry: Mapping[str, Attribute]) -> Signature:
    def pair(side: Side, port: Mapping[str, Attribute]) -> tuple[str, int]:
        position = _read(function, port, "position", I64)
        if position not in range(len(getattr(function.function_type, side))):
            raise op_error(function, f"has a position in '{_SIGNATURES}' beyond its {side}")
        return _read(function, port, "name", STRING) or "", position

    sides = (
        tuple(pair(side, port) for port in _read(function, entry, side, _DICTIONARIES) or ())
        for side in SIDES
    )
    return Signature(_read(function, entry, "key", STRING) or "", *sides)


def _read(
    function: FuncOp, attrs: Mapping[str, Attribute], name: str, constr: Property[Any]
) -> Any:
    attr = attrs.get(name)
    if attr is not None and not constr.accepts(attr):
        raise op_error(function, f"needs '{name}' to be {constr.description}, but it is {attr}")
    return None if attr is None else constr.decode(attr)
