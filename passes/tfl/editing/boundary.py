"""A function's inputs, outputs and signatures as plain lists, to edit and then write back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from xdsl.dialects.builtin import DictionaryAttr, FunctionType, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, OpResult, SSAValue

from edgeir.dialects.core.bookkeeping import TENSOR_METADATA, Metadata, tensor_metadata
from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.locations import renamed, result_names, tensor_name
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.interface import SIDES, Side, Signature
from edgeir.passes.analysis.layers import uncontrolled

_PORTABLE_KEYS = [key.name for key in (keys.DEFAULT_SHAPE, keys.HAS_RANK, keys.MIN, keys.MAX)]


@dataclass(eq=False)
class Port:
    """An input or an output."""

    value: SSAValue
    name: str
    attributes: dict[str, Attribute] = field(default_factory=dict)
    """Its attributes, without those that name it."""

    @staticmethod
    def input_for(value: SSAValue, name: str) -> Port:
        """An input that takes the place of a computed value."""
        metadata = portable_metadata(value)
        return Port(value, name, {TENSOR_METADATA: DictionaryAttr(metadata)} if metadata else {})


@dataclass
class Boundary:
    function: FuncOp
    ports: dict[Side, list[Port]]
    signatures: list[Signature]

    @staticmethod
    def of(function: FuncOp) -> Boundary:
        def ports(side: Side) -> list[Port]:
            values = interface.io_values(function, side)
            attributes = map(interface.without_names, interface.io_attributes(function, side))
            return list(map(Port, values, interface.io_names(function, side), attributes))

        if len(function.body.blocks) != 1:
            raise error("only a function of one block can be edited", function)
        return Boundary(function, {s: ports(s) for s in SIDES}, interface.signatures(function))

    def values(self, side: Side) -> list[SSAValue]:
        return [port.value for port in self.ports[side]]

    def set_ports(self, side: Side, ports: Sequence[Port]) -> None:
        """Signatures keep their names for the old ports, and call the new ones as their tensors."""
        old = self.ports[side]
        if list(ports) != old:
            self.signatures = [_rearranged(each, side, old, ports) for each in self.signatures]
            self.ports[side] = list(ports)

    def rewire(self) -> None:
        """Make the outputs' values be returned, and put arguments in the place of the inputs'.

        Old arguments that are no longer inputs stay, ahead of the others, until `write`.
        """
        block, terminator = self.function.body.block, self.function.get_return_op()
        assert terminator is not None
        terminator.operands = self.values("outputs")
        if self.values("inputs") != list(block.args):
            for port in self.ports["inputs"]:
                argument = block.insert_arg(port.value.type, len(block.args))
                port.value.replace_all_uses_with(argument)
                port.value = argument

    def write(self) -> None:
        """Set the function's type, names and signatures. Arguments that go must be unused."""
        function, block = self.function, self.function.body.block
        for argument in block.args[: len(block.args) - len(self.ports["inputs"])]:
            block.erase_arg(argument)
        for argument in block.args:
            argument.name_hint = argument.name_hint or f"arg{argument.index}"
        outputs = [value.type for value in interface.io_values(function, "outputs")]
        function.function_type = FunctionType.from_lists(block.arg_types, outputs)
        interface.forget_interface(function)
        for side, ports in self.ports.items():
            for name in dict.fromkeys(name for port in ports for name in port.attributes):
                values = [port.attributes.get(name) for port in ports]
                interface.add_io_attribute(function, side, name, values)
        interface.set_io_names(function, *([p.name for p in self.ports[s]] for s in SIDES))
        interface.set_signatures(function, self.signatures)


def _rearranged(
    signature: Signature, side: Side, old: Sequence[Port], new: Sequence[Port]
) -> Signature:
    names: dict[Port, list[str]] = {port: [] for port in old}
    for name, position in getattr(signature, side):
        names[old[position]].append(name)
    taken = {name for port in new for name in names.get(port, ())}
    for position, port in enumerate(new):
        if port not in names:
            name = port.name or f"{side.removesuffix('s')}_{position}"
            while name in taken:
                name += f"_{position}"
            taken.add(name)
            names[port] = [name]
    pairs = [(name, position) for position, port in enumerate(new) for name in names[port]]
    return with_side(signature, side, pairs)


def with_side(signature: Signature, side: Side, pairs: Sequence[tuple[str, int]]) -> Signature:
    if side == "inputs":
        return replace(signature, inputs=tuple(pairs))
    return replace(signature, outputs=tuple(pairs))


def require_uncalled(module: ModuleOp, *functions: FuncOp) -> None:
    called = SymbolUses(module).reachable(module.ops)
    if function := next((each for each in functions if each in called), None):
        name = function.sym_name.data
        raise error(f"the interface of @{name} cannot change, since an op calls it", function)


def own_name(value: SSAValue) -> str:
    return tensor_name(uncontrolled(value))


def set_own_name(value: SSAValue, name: str) -> None:
    if isinstance(result := uncontrolled(value), OpResult):
        names = result_names(result.op)
        names[result.index] = name
        result.op.location = renamed(result.op.location, names)
    elif isinstance(value, BlockArgument) and tensor_name(value):
        value.location = renamed(value.location, [name])


def portable_metadata(value: SSAValue) -> Metadata:
    """The metadata of a tensor that also holds for a copy of it, whatever its element type."""
    metadata = tensor_metadata(uncontrolled(value))
    return {name: metadata[name] for name in _PORTABLE_KEYS if name in metadata}
