"""Finding what a user names in a pass's options.

A tensor goes by its own name, and by its names in signatures. Where that is not enough, `NAME#2`
is the third with that name and `#2` the third of all, unless a tensor is called just that.
"""

import difflib
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, error, note
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.interface import SIDES, Side
from edgeir.passes.manager.options import format_value
from edgeir.passes.tfl.editing.boundary import own_name
from edgeir.passes.tfl.editing.signature_order import signatures_in_order

T = TypeVar("T", bound=Hashable)

_NUMBERED = re.compile(r"(.*)#([0-9]{1,9})", re.DOTALL)
_MAX_SUGGESTIONS = 5


class Directory(Generic[T]):
    """Things of one kind, in order, each with any number of names."""

    def __init__(self, kind: str, names: Mapping[T, Iterable[str]], at: Operation) -> None:
        self._kind, self._at = kind, at
        self._all = list(names)
        self._called: dict[str, list[T]] = {}
        for thing, aliases in names.items():
            for name in dict.fromkeys(filter(None, aliases)):
                self._called.setdefault(name, []).append(thing)

    def find(self, name: str) -> T:
        """The one thing that has this name, or else an error that helps to spell it."""
        found = self._called.get(name) or self._numbered(name)
        if not found:
            raise self._unknown(name)
        if len(found) > 1:
            choice = f"choose from '{name}#0' to '{name}#{len(found) - 1}'"
            raise error(f"{len(found)} {self._kind}s are called '{name}'; {choice}", self._at)
        return found[0]

    def find_each(self, names: Iterable[str]) -> list[T]:
        """As `find`, but nothing may be named twice."""
        found: dict[T, str] = {}
        for name in names:
            if (thing := self.find(name)) in found:
                raise error(f"'{found[thing]}' and '{name}' are the same {self._kind}", self._at)
            found[thing] = name
        return list(found)

    def _numbered(self, name: str) -> list[T]:
        if not (match := _NUMBERED.fullmatch(name)):
            return []
        candidates = self._called.get(match[1], []) if match[1] else self._all
        return candidates[int(match[2]) :][:1]

    def _is_weight(self, name: str) -> bool:
        thing, *_ = self._called.get(name, [None])
        return isinstance(thing, SSAValue) and constant_attr(thing) is not None

    def _unknown(self, name: str) -> DiagnosticError:
        # A converter joins the names of fused ops, and users know only one part.
        around = sorted((known for known in self._called if name in known), key=len)
        around.sort(key=self._is_weight)  # a layer's bias often has nearly the layer's name
        similar = difflib.get_close_matches(name, self._called, _MAX_SUGGESTIONS, cutoff=0.3)
        few = list(self._called) if len(self._called) <= _MAX_SUGGESTIONS else []
        nearest = list(dict.fromkeys([*around, *similar, *few]))[:_MAX_SUGGESTIONS]
        if self._numbered(f"#{name}"):
            nearest.insert(0, f"#{name}")
        hints = [
            note(f"did you mean {'the constant ' * self._is_weight(known)}'{known}'?")
            for known in nearest
        ]
        if isinstance(self._at, FuncOp):
            hints[:0] = _elsewhere(self._at, name)
        if self._all and not self._called:
            hints.append(note(f"none has a name; choose from '#0' to '#{len(self._all) - 1}'"))
        return error(f"there is no {self._kind} called '{name}'", self._at, *hints)


def signature_keys(module: ModuleOp) -> Directory[tuple[str, FuncOp]]:
    """Each signature, as its key and its function."""
    return Directory("signature", {pair: pair[:1] for pair in signatures_in_order(module)}, module)


def find_function(module: ModuleOp, signature: str | None) -> FuncOp:
    """The function of a signature; without one, the function that the model runs by default."""
    if signature is None:
        return entry_function(module)
    return signature_keys(module).find(signature)[1]


def edges(function: FuncOp, side: Side) -> Directory[int]:
    """The positions of a function's inputs, or of its outputs."""
    return Directory(side.removesuffix("s"), dict(enumerate(_edge_names(function, side))), function)


def tensors(function: FuncOp) -> Directory[SSAValue]:
    return Directory("tensor", _tensor_names(function), function)


def tensor_values(function: FuncOp) -> list[SSAValue]:
    """A function's inputs and the results of its ops, without those inside regions."""
    results = (result for op in function.body.ops for result in op.results)
    return [*function.args, *(result for result in results if is_tensor(result.type))]


def _tensor_names(function: FuncOp) -> dict[SSAValue, list[str]]:
    names = {value: [own_name(value)] for value in tensor_values(function)}
    for side in SIDES:
        values = interface.edge_values(function, side)
        for value, aliases in zip(values, _edge_names(function, side), strict=True):
            names.setdefault(value, []).extend(aliases)
    return names


def _elsewhere(function: FuncOp, name: str) -> Iterator[Diagnostic]:
    """Notes on the other functions that have a tensor of this name."""
    for other in function.parent.ops if function.parent else ():
        if other is function or not isinstance(other, FuncOp) or len(other.body.blocks) != 1:
            continue
        if any(name in aliases for aliases in _tensor_names(other).values()):
            keys = [signature.key for signature in interface.signatures(other)]
            way = f"add signature={format_value(keys[0])}" if keys else "no signature runs it"
            yield note(f"@{other.sym_name.data} has such a tensor; {way}", other)


def _edge_names(function: FuncOp, side: Side) -> list[list[str]]:
    names = [[name] for name in interface.edge_names(function, side)]
    for signature in interface.signatures(function):
        for name, position in getattr(signature, side):
            names[position].append(name)
    return names
