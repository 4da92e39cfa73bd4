"""Renaming inputs, outputs and signatures."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.tfl.interface import SIDES, Side, Signature
from edgeir.passes import Pass, PassContext
from edgeir.passes.manager.options import options_of
from edgeir.passes.tfl.editing import names
from edgeir.passes.tfl.editing.boundary import Boundary, Port, own_name, set_own_name, with_side
from edgeir.passes.tfl.editing.signature_order import set_signature_order, signatures_in_order

T = TypeVar("T")


@dataclass(frozen=True)
class Rename(Pass):
    """Renames inputs, outputs and signatures. Each list holds pairs: `old,new,old,new`.

    All old names are looked up first, so two can be swapped.
    """

    name = "tfl-rename"
    anchor = ModuleOp.name

    inputs: tuple[str, ...] = ()
    """Replaces a name of an input: that of its tensor, that in a signature, or both if equal."""
    outputs: tuple[str, ...] = ()
    """The same for outputs."""
    signature_inputs: tuple[str, ...] = ()
    """Sets what a signature calls an input, given by any name. The tensor's name stays."""
    signature_outputs: tuple[str, ...] = ()
    """The same for outputs."""
    keys: tuple[str, ...] = ()
    """Replaces the keys of signatures."""
    signature: str | None = None
    """The signature whose inputs and outputs are meant, if not those of the default function."""

    def __post_init__(self) -> None:
        options = {key: getattr(self, o.field.name) for key, o in options_of(Rename).items()}
        lists = {key: items for key, items in options.items() if isinstance(items, tuple)}
        if not any(lists.values()):
            raise ValueError(f"'{self.name}' needs one of the options {', '.join(lists)}")
        for key, items in lists.items():
            if len(items) % 2 or not all(items):
                raise ValueError(f"the option '{key}' needs pairs of names, as in {key}=old,new")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        order = signatures_in_order(op)
        renamed_keys = _look_up(names.signature_keys(op), self.keys)
        new_keys = {key: new for (key, _), (_, new) in renamed_keys.items()}
        new_order = [new_keys.get(key, key) for key, _ in order]
        _require_unique(new_order, new_keys.values(), "signatures", op)

        function = names.find_function(op, self.signature)
        boundaries = {f: Boundary.of(f) for f in (function, *(f for _, f in renamed_keys))}
        self._rename_ports(op, boundaries[function])
        for boundary in boundaries.values():
            boundary.signatures = [
                replace(each, key=new_keys.get(each.key, each.key)) for each in boundary.signatures
            ]
            boundary.write()
        set_signature_order(op, new_order)

    def _rename_ports(self, module: ModuleOp, boundary: Boundary) -> None:
        function, tensors = boundary.function, dict[Port, str]()
        key = self.signature and names.signature_keys(module).find(self.signature)[0]
        for side in SIDES:
            directory, ports = names.io_positions(function, side), boundary.ports[side]
            replaced = _look_up(directory, getattr(self, side))
            assigned = _look_up(directory, getattr(self, f"signature_{side}"))
            if assigned and not boundary.signatures:
                raise error(f"there is no signature in which to rename {side}", function)
            in_signatures = {pair for each in boundary.signatures for pair in getattr(each, side)}
            tensors |= {
                ports[position]: new
                for position, (old, new) in replaced.items()
                if old == ports[position].name or (old, position) not in in_signatures
            }
            boundary.signatures = [
                _renamed(each, side, replaced, assigned, function)
                if key in (None, each.key)
                else each
                for each in boundary.signatures
            ]
        _rename_tensors(boundary, tensors)


def _look_up(directory: names.Directory[T], pairs: Sequence[str]) -> dict[T, tuple[str, str]]:
    """The old and the new name of each thing."""
    old, new = pairs[::2], pairs[1::2]
    return dict(zip(directory.find_each(old), zip(old, new, strict=True), strict=True))


def _renamed(
    signature: Signature,
    side: Side,
    replaced: Mapping[int, tuple[str, str]],
    assigned: Mapping[int, tuple[str, str]],
    function: FuncOp,
) -> Signature:
    pairs: list[tuple[str, int]] = list(getattr(signature, side))
    new_names = {(old, position): new for position, (old, new) in replaced.items()}
    first_names = {position: name for name, position in reversed(pairs)}
    for position, (old, new) in assigned.items():
        if position not in first_names:  # a signature may leave a tensor out
            pairs.append((old, position))
        new_names[old if (old, position) in pairs else first_names[position], position] = new
    pairs = [(new_names.get(pair, pair[0]), pair[1]) for pair in pairs]
    what = f"{side} of the signature '{signature.key}'"
    _require_unique((name for name, _ in pairs), new_names.values(), what, function)
    return with_side(signature, side, pairs)


def _rename_tensors(boundary: Boundary, new_names: Mapping[Port, str]) -> None:
    ports = [port for side in SIDES for port in boundary.ports[side]]
    # An input that is returned, or a value that is returned twice, is one tensor.
    of_tensor = {(port.value, port.name): new for port, new in new_names.items()}
    for port in ports:
        port.name = new_names.get(port) or of_tensor.get((port.value, port.name), port.name)
    tensors: dict[tuple[SSAValue, str], None] = {(port.value, port.name): None for port in ports}
    io = {port.value for port in ports}
    inner = (own_name(v) for v in names.tensor_values(boundary.function) if v not in io)
    taken = [*(name for _, name in tensors), *inner]
    _require_unique(taken, new_names.values(), "tensors", boundary.function)
    for port, new in new_names.items():
        set_own_name(port.value, new)


def _require_unique(taken: Iterable[str], new: Iterable[str], what: str, at: Operation) -> None:
    counts = Counter(taken)
    for name in new:
        if counts[name] > 1:
            raise error(f"two {what} would be called '{name}'", at)
