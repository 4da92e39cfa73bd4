"""A module as a model."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.symbols import entry_function, is_public
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import control_edges, keys
from edgeir.dialects.tfl.flatbuffer.buffers import BufferWriter
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.operator_exporter import OperatorExporter
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, encode_text
from edgeir.dialects.tfl.flatbuffer.signatures import write_signature
from edgeir.dialects.tfl.flatbuffer.subgraph_exporter import SubgraphExporter
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import NUMBERED_METADATA, TensorExporter


class ModelExporter:
    def __init__(self, schema: Schema, module: ModuleOp) -> None:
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
        model.signatureDefs = self._signatures()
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
        package.trailing = keys.TRAILING_BYTES.get(attributes, b"")
        package.archive = keys.PACKED_FILES.get(attributes, b"")
        return package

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
        keep_numbers = NUMBERED_METADATA in keys.METADATA.get(self._attributes, {})
        tensors = TensorExporter(self.schema, self._buffers, keep_numbers)
        self._subgraphs.append(SubgraphExporter(self, tensors, len(self._subgraphs), name, owner))
        return self._subgraphs[-1]

    def _roots(self) -> list[str]:
        """The functions that are subgraphs, in order: all but the private ones that are inlined."""
        inlined: set[str] = set()
        if not all(map(is_public, self._functions.values())):
            ops = list(self._module.walk())
            forwarded = {call for op in ops if op.regions for call in forwarded_calls(op)}
            calls = (op for op in ops if isinstance(op, CallOp) and op not in forwarded)
            inlined = {call.callee.root_reference.data for call in calls}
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
        entries = keys.METADATA.get(self._attributes, {})
        named = {name: keys.Key(name, keys.TEXT).get(entries) for name in entries}
        edges = [subgraph.control_edges for subgraph in self._subgraphs]
        if any(edges):
            named[control_edges.METADATA_NAME] = control_edges.encode_edges(edges)
        # Of entries with one name, readers take the last.
        extra = keys.EXTRA_METADATA.get(self._attributes, ())
        return [
            *((keys.NAME.require(record), keys.DATA.require(record)) for record in extra),
            *((encode_text(name), data) for name, data in named.items()),
        ]
