"""Cutting a part out of a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.diagnostics import Diagnostic, error, note, op_name, op_position, warn
from edgeir.dialects.core.symbols import SymbolUses, public_functions
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.interface import SIDES, Side
from edgeir.dialects.tfl.ops.control_flow import CallOnceOp
from edgeir.passes import Pass, PassContext, SameValues
from edgeir.passes.tfl.editing import names
from edgeir.passes.tfl.editing.boundary import (
    Boundary,
    Port,
    own_name,
    require_uncalled,
    set_own_name,
)
from edgeir.passes.tfl.editing.signature_order import set_signature_order, signatures_in_order
from edgeir.passes.tfl.editing.slicing import Slice
from edgeir.passes.tfl.editing.state import OPAQUE, StateUses, is_handle


@dataclass(frozen=True)
class Extract(Pass):
    """Keeps the part of a model between some tensors, or one signature. The rest is erased.

    The ops that update the variables which that part reads stay too.
    """

    name = "tfl-extract"
    anchor = ModuleOp.name

    inputs: tuple[str, ...] = ()
    """All the new inputs; by default, the old ones that are still needed."""
    outputs: tuple[str, ...] = ()
    """All the new outputs; by default, the old ones."""
    extra_outputs: tuple[str, ...] = ()
    """Tensors to return after those."""
    signature: str | None = None
    """The one signature to keep. Without it, the default function is cut and the others stay."""

    def __post_init__(self) -> None:
        if not (self.inputs or self.outputs or self.extra_outputs) and self.signature is None:
            options = "inputs, outputs, extra-outputs and signature"
            raise ValueError(f"'{self.name}' needs one of the options {options}")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        function = names.find_function(op, self.signature)
        boundary, state = Boundary.of(function), StateUses(op)
        others = [other for other in public_functions(op) if other is not function]
        staying, leaving = (others, []) if self.signature is None else ([], others)
        if self.inputs or self.outputs or self.extra_outputs:
            require_uncalled(op, function)
            self._choose_ports(boundary)
        part = self._slice(boundary, state, staying) if self.inputs or self.outputs else None
        if self.signature is not None:
            key, _ = names.signature_keys(op).find(self.signature)
            boundary.signatures = [each for each in boundary.signatures if each.key == key]

        shared.expect(function, SameValues(boundary.values("inputs"), boundary.values("outputs")))
        for port in boundary.ports["inputs"]:
            set_own_name(port.value, "")  # its op may stay, for another of its results
        boundary.rewire()
        if part is not None:
            part.erase_the_rest()
        boundary.write()
        _warn_of_lost_updates(function, leaving, state)
        for other in leaving:
            shared.expect(other, None)
        _erase_unused(op, leaving)

    def _choose_ports(self, boundary: Boundary) -> None:
        tensors = names.tensors(boundary.function)
        chosen: dict[Side, list[Port]] = {}
        for side, listed in zip(SIDES, (self.inputs, self.outputs), strict=True):
            extra = self.extra_outputs if side == "outputs" else ()
            pairs = zip(tensors.find_each(listed + extra), listed + extra, strict=True)
            chosen[side] = [] if listed else list(boundary.ports[side])
            for value, name in pairs:
                if (port := _port_for(boundary, side, value, name)) in chosen[side]:
                    raise error(f"'{name}' is an output already", boundary.function)
                chosen[side].append(port)
        for side in SIDES:
            boundary.set_ports(side, chosen[side])

    def _slice(self, boundary: Boundary, state: StateUses, staying: Sequence[FuncOp]) -> Slice:
        """The ops to keep. The boundary loses the old inputs that they do not read."""
        function, inputs = boundary.function, boundary.ports["inputs"]
        part = Slice(function, state, boundary.values("inputs"))
        for position, port in enumerate(boundary.ports["outputs"]):
            part.add_value(port.value, f"the output '{port.name or f'#{position}'}'")
        part.add_state(state.of_calls(staying))
        if missing := list(_missing_inputs(boundary, part)):
            raise DiagnosticError(*missing)
        if not self.inputs:
            boundary.set_ports("inputs", [port for port in inputs if port.value in part.sources])
        for name, port in zip(self.inputs, inputs, strict=False):
            if port.value not in part.sources:
                warn(f"no output depends on the input '{name}'", function)
        return part


class KeepEntry(Pass):
    """Keeps only the function that the model runs by default, and those that it calls."""

    name = "tfl-keep-entry"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        function = names.find_function(op, None)
        if leaving := [other for other in public_functions(op) if other is not function]:
            _warn_of_lost_updates(function, leaving, StateUses(op))
            for other in leaving:
                shared.expect(other, None)
            _erase_unused(op, leaving)


def _port_for(boundary: Boundary, side: Side, value: SSAValue, name: str) -> Port:
    """The port that a value has on this side, or else a new one."""
    if existing := [port for port in boundary.ports[side] if port.value is value]:
        return next((port for port in existing if port.name == name), existing[0])
    if is_handle(value) or (side == "inputs" and is_variable(value)):
        message = f"'{name}' is state that the runtime keeps, and cannot be among the {side}"
        raise error(message, boundary.function)
    stated = (p.name for ports in boundary.ports.values() for p in ports if p.value is value)
    tensor_name = next(stated, own_name(value))
    return Port.input_for(value, tensor_name) if side == "inputs" else Port(value, tensor_name)


def _missing_inputs(boundary: Boundary, part: Slice) -> Iterator[Diagnostic]:
    function, listed = boundary.function, set(boundary.values("inputs"))
    for argument, name in zip(function.args, interface.input_names(function), strict=True):
        if argument not in listed and (need := part.sources.get(argument)):
            message = (
                f"{need.purpose} still needs the input '{name or f'#{argument.index}'}'; "
                "add it to 'inputs', or cut every path from it"
            )
            reader = note(f"this '{op_name(need.reader)}' reads it", need.reader)
            yield Diagnostic(message, op_position(function), notes=(reader,))


def _warn_of_lost_updates(function: FuncOp, leaving: Sequence[FuncOp], state: StateUses) -> None:
    used = state.of_calls([function]) if leaving else set()
    for other in leaving:
        ops = (op for op in other.body.ops if not isinstance(op, tfl.CallOnceOp))
        lost = {resource.description for op in ops for resource in state.updated_by(op) & used}
        for description in sorted(lost):
            warn(f"@{other.sym_name.data} is left out, but may update {description}", other)


def _erase_unused(module: ModuleOp, unwanted: Sequence[FuncOp]) -> None:
    """Erase what the cut left unused, and the `unwanted` functions; a called one turns private."""
    for function in unwanted:
        boundary = Boundary.of(function)
        function.sym_visibility, boundary.signatures = StringAttr("private"), []
        boundary.write()
    _trim_initializers(module)
    for symbol in SymbolUses(module).unused():
        Rewriter.erase_op(symbol)
    set_signature_order(module, [key for key, _ in signatures_in_order(module)])
    for key in (keys.ORPHAN_BUFFERS, keys.UNUSED_OPCODES):
        module.attributes.pop(key.name, None)


def _trim_initializers(module: ModuleOp) -> None:
    """Erase the first values of the variables and tables that nothing uses any more."""
    functions = public_functions(module)
    calls = [op for function in functions for op in function.body.ops if isinstance(op, CallOnceOp)]
    if not calls:
        return
    state, symbols = StateUses(module), SymbolUses(module)
    used = state.of_calls(functions)
    for call in calls:
        initializer = symbols.symbols[call.option("session_init_function")]
        assert isinstance(initializer, FuncOp)
        if len(initializer.body.blocks) == 1 and OPAQUE not in state.of(initializer):
            part = Slice(initializer, state, ())
            part.add_state(used)
            part.erase_the_rest()
            if len(initializer.body.ops) == 1:
                Rewriter.erase_op(call)
