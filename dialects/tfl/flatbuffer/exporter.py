"""A module as a model."""

from collections.abc import Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.symbols import check_copied_ops, entry_function, find_callee, is_public
from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import control_edges, keys
from edgeir.dialects.tfl.flatbuffer.buffers import BufferWriter
from edgeir.dialects.tfl.flatbuffer.bytecode import recover_bytecode
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package, Segment
from edgeir.dialects.tfl.flatbuffer.metadata import TENSOR_TABLES
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.operator_exporter import OperatorExporter
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, encode_text
from edgeir.dialects.tfl.flatbuffer.signatures import write_signature
from edgeir.dialects.tfl.flatbuffer.stale_metadata import MetadataAudit
from edgeir.dialects.tfl.flatbuffer.subgraph_exporter import SubgraphExporter
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import Renumbered, TensorExporter
from edgeir.dialects.tfl.ops.opaque import CustomOp


def _inlined_calls(parent: Operation) -> list[CallOp]:
    """A model has no calls. All are inlined but those that stand for a region's subgraph."""
    ops = ops_inside(parent)
    forwarded = {call for op in ops if op.regions for call in forwarded_calls(op)}
    return [op for op in ops if type(op) is CallOp and op not in forwarded]


def _inlined_callees(function: FuncOp) -> list[FuncOp]:
    callees = (find_callee(call, call.callee) for call in _inlined_calls(function))
    return [callee for callee in callees if callee is not None]


def package_of(schema: Schema, module: ModuleOp, audit: MetadataAudit) -> Package:
    """The model, with the metadata that still holds."""
    package = _checked_package(schema, module, audit)
    model = package.model
    used = {operator.opcodeIndex for graph in model.subgraphs for operator in graph.operators}
    audit.check_runtime_version(Opcode.of(schema, model.operatorCodes[index]) for index in used)
    return package


def _checked_package(schema: Schema, module: ModuleOp, audit: MetadataAudit) -> Package:
    """It is made a second time if metadata that numbers its tensors proves stale."""
    check_copied_ops((op for op in module.ops if isinstance(op, FuncOp)), _inlined_callees)
    try:
        package = ModelExporter(schema, module, audit.kept).run()
        if not audit.drop_plan_unless_true(schema, package.model):
            return package
    except Renumbered:
        audit.drop_tensor_tables()
    return ModelExporter(schema, module, audit.kept).run()


class ModelExporter:
    def __init__(self, schema: Schema, module: ModuleOp, metadata: Mapping[str, Bytes]) -> None:
        self._named_metadata = metadata
        self.schema = schema
        self.inlined_ops = 0
        self._module = module
        self._attributes = module.attributes
        self._package = Package(schema.new("Model"))
        self.operators = OperatorExporter(
            schema, self._package, lambda s: self.subgraph_of(s).index
        )
        self._buffers = BufferWriter(
            schema, self._package, keys.OFFSET_BUFFERS.get(self._attributes, False)
        )
        self._functions: dict[str, FuncOp] = {}
        for op in module.ops:
            if not isinstance(op, FuncOp):
                raise op_error(op, "cannot be exported: it is not inside a function")
            self._functions[op.sym_name.data] = op
        self._subgraphs: list[SubgraphExporter] = []
        self._subgraph_of_function: dict[str, SubgraphExporter] = {}

    def run(self) -> Package:
        for symbol in self._roots():
            self.subgraph_of(symbol)
        for subgraph in self._subgraphs:  # which grows as references are found
            if isinstance(subgraph.owner, FuncOp):
                with located(subgraph.owner):
                    subgraph.add_function(subgraph.owner)
        package, model, attributes = self._package, self._package.model, self._attributes
        model.subgraphs = []
        for subgraph in self._subgraphs:
            with located(subgraph.owner):
                model.subgraphs.append(subgraph.finish())

        model.version = (
            keys.schema_version(self.schema).get(attributes, self.schema.version) % 2**32
        )
        model.description = keys.DESCRIPTION.get(attributes)
        model.signatureDefs = self._signatures() or None
        model.metadata = [
            self.schema.new("Metadata", name=name, buffer=self._buffers.add(data, is_metadata=True))
            for name, data in self._metadata()
        ]
        unnamed = keys.METADATA_BUFFERS.get(attributes, ())
        model.metadataBuffer = [
            self._buffers.add(data, is_metadata=True) for data in unnamed
        ] or None
        for data in keys.ORPHAN_BUFFERS.get(attributes, ()):
            self._buffers.add(data)
        for record in keys.UNUSED_OPCODES.get(attributes, ()):
            self.operators.opcode_index(Opcode.from_record(record))
        self._add_outside_bytes()
        package.archive = keys.PACKED_FILES.get(attributes, b"")
        return package

    def _add_outside_bytes(self) -> None:
        package, attributes = self._package, self._attributes
        package.bytecode = [
            Segment(keys.OFFSET.require(record), keys.DATA.require(record))
            for record in keys.BYTECODE.get(attributes, ())
        ]
        package.trailing = keys.TRAILING_BYTES.get(attributes, b"")
        package.trailing_offset = keys.TRAILING_OFFSET.get(attributes)
        if package.trailing and package.trailing_offset is None and not package.bytecode:
            recover_bytecode(package)

    def function(self, symbol: str) -> FuncOp:
        if symbol not in self._functions:
            raise Refusal(f"there is no function @{symbol}")
        return self._functions[symbol]

    def subgraph_of(self, symbol: str) -> SubgraphExporter:
        if symbol not in self._subgraph_of_function:
            function = self.function(symbol)
            with located(function):
                name = keys.SUBGRAPH_NAME.get(function.attributes, symbol)
            self._subgraph_of_function[symbol] = self.new_subgraph(name, function)
        return self._subgraph_of_function[symbol]

    def new_subgraph(self, name: str, owner: Operation) -> SubgraphExporter:
        keep_numbers = any(table in self._named_metadata for table in TENSOR_TABLES)
        tensors = TensorExporter(self.schema, self._buffers, keep_numbers)
        self._subgraphs.append(SubgraphExporter(self, tensors, len(self._subgraphs), name, owner))
        return self._subgraphs[-1]

    def _roots(self) -> list[str]:
        """The functions that are subgraphs, in order: all but the private ones that are inlined.

        Nor is a custom op's decomposition one, whose operators a runtime would have to have.
        """
        inlined: set[str] = set()
        if not all(map(is_public, self._functions.values())):
            inlined = {call.callee.root_reference.data for call in _inlined_calls(self._module)}
            customs = (op for op in ops_inside(self._module) if isinstance(op, CustomOp))
            inlined |= {op.option("decomposition") for op in customs}
        others = (
            symbol
            for symbol, function in self._functions.items()
            if function.body.blocks and (is_public(function) or symbol not in inlined)
        )
        return [entry_function(self._module).sym_name.data, *others]

    def _signatures(self) -> list[Table]:
        graphs = self._package.model.subgraphs
        found = [
            (signature, subgraph.index)
            for subgraph in self._subgraphs
            if isinstance(subgraph.owner, FuncOp)
            for signature in interface.signatures(subgraph.owner)
        ]
        rank = {key: i for i, key in enumerate(keys.SIGNATURE_KEYS.get(self._attributes, ()))}
        found.sort(key=lambda pair: rank.get(pair[0].key, len(rank)))
        return [write_signature(self.schema, signature, graphs[i], i) for signature, i in found]

    def _metadata(self) -> list[tuple[bytes, Bytes]]:
        named = dict(self._named_metadata)
        edges = [subgraph.control_edges for subgraph in self._subgraphs]
        if any(edges):
            named[control_edges.METADATA_NAME] = control_edges.encode_edges(edges)
        # Of entries with one name, readers take the last.
        records = keys.EXTRA_METADATA.get(self._attributes, ())
        extra = [(keys.NAME.require(record), keys.DATA.require(record)) for record in records]
        dropped = set(
            map(encode_text, keys.METADATA.get(self._attributes, {}).keys() - named.keys())
        )
        return [
            *((name, data) for name, data in extra if name not in dropped),
            *((encode_text(name), data) for name, data in named.items()),
        ]
