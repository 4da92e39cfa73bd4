"""Finding what a user names.

A tensor goes by its own name, and by its names in signatures. Where that is not enough, `NAME@2`
is the third tensor of the whole model with that name, in every command and call. A tensor that is
called just that comes first.

Two older spellings count differently, and stay for those who use them. In a pass's options,
`NAME#2` is the third with that name among those that the option can mean, and `#2` the third of
them all. In `Weights`, `NAME#2` is the second constant with that name and data of its own.
"""

import difflib
import re
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Generic, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, error, note
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.core.symbols import entry_function, fresh_names
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.interface import SIDES, Side
from edgeir.passes.analysis.layers import uncontrolled
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.options import format_value
from edgeir.passes.tfl.editing.boundary import own_name
from edgeir.passes.tfl.editing.signature_order import signatures_in_order

T = TypeVar("T", bound=Hashable)

_NUMBERED = re.compile(r"(.*)#([0-9]{1,9})", re.DOTALL)
_INDEXED = re.compile(r"(.+)@([0-9]{1,9})", re.DOTALL)
_MAX_SUGGESTIONS = 5


class Directory(Generic[T]):
    """Things of one kind, in order, each with any number of names."""

    def __init__(
        self,
        kind: str,
        names: Mapping[T, Iterable[str]],
        at: Operation,
        values: Iterable[SSAValue] = (),
    ) -> None:
        """`values` has the tensor of each thing, if things are tensors."""
        self._kind, self._at = kind, at
        self._values = dict(zip(names, map(uncontrolled, values), strict=False))
        self._all = list(names)
        self._called: dict[str, list[T]] = {}
        for thing, aliases in names.items():
            for name in dict.fromkeys(filter(None, aliases)):
                self._called.setdefault(name, []).append(thing)

    def find(self, name: str) -> T:
        """The one thing that has this name, or else an error that helps to spell it."""
        found = self._called.get(name) or self._indexed(name) or self._numbered(name)
        if not found:
            raise self._unknown(name)
        if len(found) > 1:
            raise error(ambiguous(self._kind, name, self._spellings(name, found)), self._at)
        return found[0]

    def find_each(self, names: Iterable[str]) -> list[T]:
        """Find each name. Nothing may be named twice."""
        found: dict[T, str] = {}
        for name in names:
            if (thing := self.find(name)) in found:
                raise error(f"'{found[thing]}' and '{name}' are the same {self._kind}", self._at)
            found[thing] = name
        return list(found)

    def _indexed(self, name: str) -> list[T]:
        value = indexed_tensor(self._at, name)
        return [thing for thing, each in self._values.items() if each is value]

    def _spellings(self, name: str, things: Sequence[T]) -> list[str]:
        """Positions serve for signatures, and for outputs that are one tensor."""
        indexed = indexed_names(self._at, name)
        spellings = {indexed.get(self._values[t]): t for t in things if t in self._values}
        if len(spellings) == len(things):
            return [spelling for spelling in spellings if spelling]
        chosen = set(things)
        return [f"#{position}" for position, thing in enumerate(self._all) if thing in chosen]

    def _numbered(self, name: str) -> list[T]:
        if not (match := _NUMBERED.fullmatch(name)):
            return []
        candidates = self._called.get(match[1], []) if match[1] else self._all
        return candidates[int(match[2]) :][:1]

    def _is_weight(self, name: str) -> bool:
        thing, *_ = self._called.get(name, [None])
        return isinstance(thing, SSAValue) and is_constant(thing)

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


def ambiguous(kind: str, name: str, spellings: Sequence[str]) -> str:
    """The message for a name that several things have."""
    choices = [f"'{spelling}'" for spelling in spellings]
    if len(choices) > _MAX_SUGGESTIONS:
        choices[_MAX_SUGGESTIONS - 1 : -1] = ["..."]
    return f"{len(spellings)} {kind}s are called '{name}'; choose from {', '.join(choices)}"


def indexed_names(within: Operation, name: str) -> dict[SSAValue, str]:
    """`NAME@0`, `NAME@1`, ... for the tensors with this name, in the order of the model's text."""
    aliases: dict[SSAValue, list[str]] = {}
    values: list[SSAValue] = []
    for op in top_level(within).walk():
        if isinstance(op, FuncOp) and op.body.blocks:
            aliases |= {uncontrolled(value): names for value, names in _io_names(op).items()}
            values += op.args
        values += map(uncontrolled, op.results)
    called = (v for v in dict.fromkeys(values) if name in (tensor_name(v), *aliases.get(v, ())))
    return {value: f"{name}@{index}" for index, value in enumerate(called)}


def indexed_tensor(within: Operation, spelling: str) -> SSAValue | None:
    """The tensor that `NAME@N` means, anywhere in the model around an op."""
    if not (match := _INDEXED.fullmatch(spelling)):
        return None
    return next(islice(indexed_names(within, match[1]), int(match[2]), None), None)


def weight_keys(name: str, variants: int, taken: Container[str]) -> list[str]:
    """The keys under which `Weights` lists the different constants that have one name."""
    numbered = fresh_names(f"{name}#", taken, 1)
    return [name] if name and variants == 1 else list(islice(numbered, variants))


def signature_keys(module: ModuleOp) -> Directory[tuple[str, FuncOp]]:
    """Each signature, as its key and its function."""
    return Directory("signature", {pair: pair[:1] for pair in signatures_in_order(module)}, module)


def find_function(module: ModuleOp, signature: str | None) -> FuncOp:
    """The function of a signature; without one, the function that the model runs by default."""
    if signature is None:
        return entry_function(module)
    return signature_keys(module).find(signature)[1]


def io_positions(function: FuncOp, side: Side) -> Directory[int]:
    """The positions of a function's inputs, or of its outputs."""
    names = dict(enumerate(interface.io_aliases(function, side)))
    return Directory(side.removesuffix("s"), names, function, interface.io_values(function, side))


def tensors(function: FuncOp) -> Directory[SSAValue]:
    names = _tensor_names(function)
    return Directory("tensor", names, function, names)


def tensor_values(function: FuncOp) -> list[SSAValue]:
    """A function's inputs and the results of its ops, without those inside regions."""
    results = (result for op in function.body.ops for result in op.results)
    return [*function.args, *(result for result in results if is_tensor(result.type))]


def _tensor_names(function: FuncOp) -> dict[SSAValue, list[str]]:
    names = {value: [own_name(value)] for value in tensor_values(function)}
    return names | {v: [*names.get(v, ()), *more] for v, more in _io_names(function).items()}


def _io_names(function: FuncOp) -> dict[SSAValue, list[str]]:
    names: dict[SSAValue, list[str]] = {}
    for side in SIDES:
        values = interface.io_values(function, side)
        for value, aliases in zip(values, interface.io_aliases(function, side), strict=True):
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
