"""Putting inputs, outputs and signatures in another order."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.tfl.interface import SIDES
from edgeir.passes import Pass, PassContext, SameValues
from edgeir.passes.tfl.editing import names
from edgeir.passes.tfl.editing.boundary import Boundary, require_uncalled
from edgeir.passes.tfl.editing.signature_order import set_signature_order, signatures_in_order

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Reorder(Pass):
    """Reorders inputs, outputs and signatures. Those named come first, and the others follow."""

    name = "tfl-reorder"
    anchor = ModuleOp.name

    inputs: tuple[str, ...] = ()
    """The inputs, in their new order."""
    outputs: tuple[str, ...] = ()
    """The outputs, in their new order."""
    keys: tuple[str, ...] = ()
    """The signatures' keys, in their new order."""
    signature: str | None = None
    """The signature whose inputs and outputs are meant, if not those of the default function."""

    def __post_init__(self) -> None:
        if not (self.inputs or self.outputs or self.keys):
            raise ValueError(f"'{self.name}' needs one of the options inputs, outputs and keys")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        first_keys = [key for key, _ in names.signature_keys(op).find_each(self.keys)]
        if self.inputs or self.outputs:
            self._reorder_ports(op, shared)
        if first_keys:
            set_signature_order(op, _led_by(first_keys, [k for k, _ in signatures_in_order(op)]))

    def _reorder_ports(self, module: ModuleOp, shared: PassContext) -> None:
        function = names.find_function(module, self.signature)
        require_uncalled(module, function)
        boundary = Boundary.of(function)
        for side in SIDES:
            ports, positions = boundary.ports[side], names.io_positions(function, side)
            first = [ports[position] for position in positions.find_each(getattr(self, side))]
            boundary.set_ports(side, _led_by(first, ports))
        shared.expect(function, SameValues(boundary.values("inputs"), boundary.values("outputs")))
        boundary.rewire()
        boundary.write()


def _led_by(first: Sequence[T], everything: Sequence[T]) -> list[T]:
    return list(dict.fromkeys([*first, *everything]))
