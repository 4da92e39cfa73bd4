"""One subgraph as a function."""

from dataclasses import dataclass, field

from xdsl.dialects.builtin import DictionaryAttr, NoneType
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, BlockArgument, Operation, OpResult, Region, SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.bookkeeping import TENSOR_METADATA, result_metadata, set_result_metadata
from edgeir.dialects.core.diagnostics import Diagnostic, error
from edgeir.dialects.core.locations import location_naming, read_at
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import compatible, format_shape, shape_of
from edgeir.dialects.core.verify import surely_fits_definition
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.control_edges import Edges
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.operator_importer import OperatorImporter
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, entry, located
from edgeir.dialects.tfl.flatbuffer.schema import ABSENT, Table, as_list
from edgeir.dialects.tfl.flatbuffer.tensor_importer import Described, TensorImporter
from edgeir.dialects.tfl.flatbuffer.tensor_quantization import axis_fault
from edgeir.dialects.tfl.ops.constants import NoValueOp
from edgeir.dialects.tfl.ops.control_flow import ControlNodeOp, ControlType, YieldOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp


@dataclass
class ModelState:
    """What the subgraphs of one model share."""

    opcodes: list[Opcode]
    operators: OperatorImporter
    trusts_shapes: bool
    """Whether to leave the shape rules to the verifier, which will refuse a stale shape."""
    versions: list[tuple[TensorOp, int]] = field(default_factory=list)
    """The ops that are not known to be invalid, and the versions of their operators."""
    used_opcodes: set[Opcode] = field(default_factory=set)
    stale_shapes: list[Diagnostic] = field(default_factory=list)
    stale_axes: list[Diagnostic] = field(default_factory=list)


class SubgraphImporter:
    def __init__(
        self, model: ModelState, graph: Table, tensors: TensorImporter, edges: Edges, place: str
    ) -> None:
        self._model = model
        self._graph = graph
        self._tensors = tensors
        self._place = place
        self._block = Block()
        self._values: dict[int, SSAValue] = {}
        self._argument_metadata: list[Attributes] = []
        self._after: dict[int, list[int]] = {end: [] for edge in edges for end in edge}
        for before, after in edges:
            self._after[after].append(before)
        self._tokens: dict[int, SSAValue] = {}

    def run(self, symbol: str) -> FuncOp:
        """The function, with neither a visibility nor names for its inputs and outputs."""
        with located(self._place):
            self._add_arguments(as_list(self._graph.inputs))
            for number, operator in enumerate(self._graph.operators or ()):
                self._add_operator(number, operator)
            if ABSENT in (outputs := as_list(self._graph.outputs)):
                raise Refusal("one of its outputs is absent")
            results = [self._value(index) for index in outputs]
            for index in self._tensors.unseen():
                self._value(index)
        for index, tensor in enumerate(self._graph.tensors or ()):
            if fault := axis_fault(tensor):
                place = self._tensor_place(self._place, index)
                self._model.stale_axes.append(Diagnostic(fault, place, "warning"))
        self._block.add_op(ReturnOp(*results))
        type = self._block.arg_types, [result.type for result in results]
        function = FuncOp(symbol, type, Region(self._block))
        function.location = read_at(self._place)
        metadata = [DictionaryAttr(each) if each else None for each in self._argument_metadata]
        interface.add_io_attribute(function, "inputs", TENSOR_METADATA, metadata)
        if self._graph.debugMetadataIndex != -1:
            keys.DEBUG_METADATA_INDEX.put(function.attributes, self._graph.debugMetadataIndex)
        return function

    def _tensor_place(self, place: str, index: int) -> str:
        name = self._tensors.name(index)
        return f"{place}, tensor '{name}'" if name else f"{place}, tensor {index}"

    def _add_arguments(self, indices: list[int]) -> None:
        inputs: dict[int, Described] = {}
        for index in indices:
            with located(self._tensor_place(self._place, index)):
                if index in inputs:
                    raise Refusal("it is listed twice as an input")
                inputs[index] = self._tensors.computed(index)
        self._block = Block(arg_types=[described.type for described in inputs.values()])
        self._argument_metadata = [described.metadata for described in inputs.values()]
        for index, argument in zip(indices, self._block.args, strict=True):
            argument.name_hint = f"arg{argument.index}"
            self._values[index] = argument

    def _value(self, index: int) -> SSAValue:
        """A tensor's value. One that no operator has computed gets an op here."""
        if index not in self._values:
            op: Operation
            if index == ABSENT:
                op = NoValueOp.absent()
            else:
                place = self._tensor_place(self._place, index)
                with located(place):
                    op = self._tensors.source(index)
                op.location = read_at(place, location_naming([self._tensors.name(index)]))
            self._block.add_op(op)
            self._values[index] = op.results[0]
        return self._values[index]

    def _add_operator(self, number: int, operator: Table) -> None:
        place = f"{self._place}, operator {number}"
        inputs, outputs = as_list(operator.inputs), as_list(operator.outputs)
        try:
            names = ["" if index == ABSENT else self._tensors.name(index) for index in outputs]
            if any(names):
                place = f"{place}, tensor '{next(filter(None, names))}'"
            code = entry(self._model.opcodes, operator.opcodeIndex, "operator code")
            self._model.used_opcodes.add(code)
            operands = [self._value(index) for index in inputs]
            results = self._results(outputs)
            types = [NoneType() if result is None else result.type for result in results]
            op = self._model.operators.run(operator, code, operands, types)
            op.location = read_at(place, location_naming(names))
            self._add_intermediates(op, as_list(operator.intermediates))
            if isinstance(op, RecurrentOp):
                self._record_unmarked_state(op, inputs)
            is_trusted = self._model.trusts_shapes and type(op).verify_rules is TensorOp.verify_
            if is_trusted or self._apply_rule(op, outputs, results, place):
                self._model.versions.append((op, code.version))
        except Refusal as refusal:
            raise error(str(refusal), place) from None
        if any(metadata := [{} if result is None else result.metadata for result in results]):
            set_result_metadata(op, metadata)
        placed = self._controlled(op, number) if number in self._after else op
        self._block.add_op(placed)
        pairs = zip(outputs, placed.results, strict=False)
        self._values |= {index: value for index, value in pairs if index != ABSENT}

    def _results(self, outputs: list[int]) -> list[Described | None]:
        written: set[int] = set()
        for index in outputs:
            if index != ABSENT and (index in self._values or index in written):
                raise Refusal(f"it writes tensor {index}, which has been read or written before")
            written.add(index)
        return [None if index == ABSENT else self._tensors.computed(index) for index in outputs]

    def _add_intermediates(self, op: TensorOp, indices: list[int]) -> None:
        records = [self._tensors.record(index) for index in indices]
        properties = getattr(op, "INTERMEDIATES", ())
        if len(records) == len(properties):
            for name, record in zip(properties, records, strict=True):
                op.properties[name] = record.pop(keys.TENSOR_TYPE.name)
        if any(records):
            keys.INTERMEDIATES.put(op.attributes, records)

    def _record_unmarked_state(self, op: RecurrentOp, inputs: list[int]) -> None:
        """Export marks state as variable, unless its metadata says that the file did not."""
        for position, (index, value) in enumerate(zip(inputs, op.operands, strict=True)):
            if position not in op.STATE or index == ABSENT or self._tensors.table(index).isVariable:
                continue
            if isinstance(value, BlockArgument):
                keys.IS_VARIABLE.put(self._argument_metadata[value.index], False)
            elif isinstance(value, OpResult):
                metadata = [dict(metadata) for metadata in result_metadata(value.op)]
                keys.IS_VARIABLE.put(metadata[value.index], False)
                set_result_metadata(value.op, metadata)

    def _apply_rule(
        self, op: TensorOp, outputs: list[int], results: list[Described | None], place: str
    ) -> bool:
        """Replace stale result shapes, as LiteRT does. False if the op will fail to verify."""
        try:
            if not surely_fits_definition(op):
                op.verify_inputs()
            shapes = op.infer_shapes()
        except VerifyException:
            return False
        if shapes is None or len(shapes) != len(results):
            return shapes is None
        for position, (shape, result) in enumerate(zip(shapes, results, strict=True)):
            if result is not None and not compatible(shape, stored := shape_of(result.type)):
                fault = f"has shape {format_shape(shape)}, not {format_shape(stored)} as stored"
                warning = Diagnostic(f"a result of '{op.name}' {fault}", place, "warning")
                self._model.stale_shapes.append(warning)
                results[position] = fresh = self._tensors.computed_as(outputs[position], shape)
                op.retype(position, fresh.type)
        return True

    def _controlled(self, op: Operation, number: int) -> Operation:
        node = ControlNodeOp.create(
            operands=[self._tokens[before] for before in self._after[number]],
            result_types=[*op.result_types, ControlType()],
            regions=[Region(Block([op, YieldOp.create(operands=op.results)]))],
        )
        self._tokens[number] = node.control
        return node
