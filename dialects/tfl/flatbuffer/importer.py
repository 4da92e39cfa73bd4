"""A model as a module."""

from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.diagnostics import Diagnostic, note, report
from edgeir.dialects.core.limits import MAX_MODEL_NESTING
from edgeir.dialects.core.locations import read_at
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.symbols import MAIN
from edgeir.dialects.core.verify import is_valid
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import control_edges, keys
from edgeir.dialects.tfl.flatbuffer.buffers import BufferReader
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package, Segment
from edgeir.dialects.tfl.flatbuffer.control_edges import Edges
from edgeir.dialects.tfl.flatbuffer.fields import is_reference
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.loops import loses_an_output, repeats_a_result
from edgeir.dialects.tfl.flatbuffer.metadata import TENSOR_TABLES, record_as_read
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.operator_importer import OperatorImporter
from edgeir.dialects.tfl.flatbuffer.options import UNIONS
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, entry
from edgeir.dialects.tfl.flatbuffer.schema import (
    Schema,
    Table,
    as_list,
    decode_text,
    encode_text,
    table_name,
)
from edgeir.dialects.tfl.flatbuffer.signatures import read_signature
from edgeir.dialects.tfl.flatbuffer.subgraph_importer import ModelState, SubgraphImporter
from edgeir.dialects.tfl.flatbuffer.tensor_importer import TensorImporter
from edgeir.dialects.tfl.versions import required_version


def import_package(schema: Schema, package: Package, name: str) -> tuple[ModuleOp, bool]:
    """The module, and whether it is known to be valid.

    Both the search for stale shapes and the verifier ask the rule of each op. Few files have a
    stale shape, so that search is made only if the verifier objects.
    """
    importer = _ModelImporter(schema, package, name, trusts_shapes=True)
    module = importer.build()
    if not (is_verified := is_valid(module)):
        importer = _ModelImporter(schema, package, name, trusts_shapes=False)
        module = importer.build()
    importer.finish(module)
    return module, is_verified


class _ModelImporter:
    def __init__(self, schema: Schema, package: Package, name: str, trusts_shapes: bool) -> None:
        model = package.model
        if getattr(model, "externalBuffers", None) or getattr(model, "externalBufferGroups", None):
            raise Refusal("external buffers are not supported")
        if not model.subgraphs:
            raise Refusal("the model has no subgraph")
        self._schema = schema
        self._package = package
        self._name = name
        self._graphs: list[Table] = model.subgraphs
        self._buffers = BufferReader(model.buffers)
        opcodes = [Opcode.of(schema, code) for code in model.operatorCodes or ()]
        self._state = ModelState(opcodes, OperatorImporter(schema, package, self), trusts_shapes)
        self._metadata, self._extra_metadata = self._read_metadata()
        if "COMPRESSION_METADATA" in self._metadata:
            raise Refusal(
                "weights compressed for TFLite Micro (COMPRESSION_METADATA) are not supported; "
                "edit the model first, and compress it afterwards"
            )
        self._edges = self._take_control_edges()
        self._signatures: list[list[interface.Signature]] = [[] for _ in self._graphs]
        for definition in model.signatureDefs or ():
            graph = entry(self._graphs, definition.subgraphIndex, "subgraph")
            self._signatures[definition.subgraphIndex].append(read_signature(definition, graph))
        self._private = {i for i in self._called() if 0 < i < len(self._graphs)}
        self._private -= {index for index, found in enumerate(self._signatures) if found}
        self._symbols = self._choose_symbols()
        self._functions: dict[int, FuncOp] = {}
        self._in_progress: set[int] = set()

    def build(self) -> ModuleOp:
        functions = [self._function(index) for index in range(len(self._graphs))]
        module = ModuleOp(list(functions), self._attributes())
        module.location = read_at(self._name)
        return module

    def finish(self, module: ModuleOp) -> None:
        """Add the bookkeeping that relies on valid ops, and warn of what the file has wrong."""
        for op, version in self._state.versions:
            _record_version(op, version)
        record_as_read(module, self._state.used_opcodes)
        _warn_once(self._state.stale_shapes, "results have a stale shape", "tfl-infer-shapes")
        _warn_once(
            self._state.stale_axes, "tensors have such an axis", "tfl-repair-quantized-dimensions"
        )

    def symbol(self, subgraph: int) -> SymbolRefAttr:
        return SymbolRefAttr(entry(self._symbols, subgraph, "subgraph"))

    def loop_part(self, subgraph: int, *, is_body: bool) -> FuncOp:
        graph = entry(self._graphs, subgraph, "subgraph")
        if subgraph in self._in_progress:
            raise Refusal(f"the loop runs subgraph {subgraph}, which contains it")
        if len(self._in_progress) > MAX_MODEL_NESTING:
            raise Refusal(f"loops are nested more than {MAX_MODEL_NESTING} deep")
        function = self._function(subgraph)
        if is_body and loses_an_output(as_list(graph.inputs), as_list(graph.outputs)):
            keys.OVERWRITES_ARGUMENTS.put(function.attributes)
        return function

    def _function(self, index: int) -> FuncOp:
        if index not in self._functions:
            self._in_progress.add(index)
            self._functions[index] = self._import_subgraph(index)
            self._in_progress.remove(index)
        return self._functions[index]

    def _import_subgraph(self, index: int) -> FuncOp:
        graph, symbol = self._graphs[index], self._symbols[index]
        keep_numbers = any(table in self._metadata for table in TENSOR_TABLES)
        tensors = TensorImporter(self._schema, graph.tensors or [], self._buffers, keep_numbers)
        place = f"{self._name}: subgraph {index}"
        function = SubgraphImporter(self._state, graph, tensors, self._edges[index], place).run(
            symbol
        )
        if index in self._private:
            function.sym_visibility = StringAttr("private")
            if repeats_a_result(as_list(graph.inputs), as_list(graph.outputs)):
                keys.REPEATS_RESULTS.put(function.attributes)
        if (name := decode_text(graph.name)) != symbol:
            keys.SUBGRAPH_NAME.put(function.attributes, name)
        names = ([tensors.name(i) for i in as_list(side)] for side in (graph.inputs, graph.outputs))
        interface.set_io_names(function, *names)
        interface.set_signatures(function, self._signatures[index])
        return function

    def _called(self) -> set[int]:
        called: set[int] = set()
        if len(self._graphs) == 1:
            return called
        operators = (operator for graph in self._graphs for operator in graph.operators or ())
        for table in filter(None, (getattr(op, union) for op in operators for union in UNIONS)):
            for field in filter(
                is_reference, self._schema.layout(table_name(table)).fields.values()
            ):
                value = getattr(table, field.name)
                called.update(as_list(value) if field.is_vector else [value])
        return called

    def _choose_symbols(self) -> list[str]:
        """Each subgraph's name where it can serve. Only subgraph 0 may be @main."""
        first = decode_text(self._graphs[0].name)
        is_lone = len(self._graphs) - len(self._private) == 1
        symbols = {first if _can_be_symbol(first) and not is_lone else MAIN: None}
        for index, graph in enumerate(self._graphs[1:], start=1):
            name = decode_text(graph.name)
            symbol = name if _can_be_symbol(name) else f"subgraph_{index}"
            while symbol in symbols or symbol == MAIN:
                symbol += f"_{index}"
            symbols[symbol] = None
        return list(symbols)

    def _read_metadata(self) -> tuple[dict[str, Bytes], list[tuple[str, Bytes]]]:
        """The entries that a dictionary can hold, and those that are unnamed or overridden."""
        named: dict[str, Bytes] = {}
        extra: list[tuple[str, Bytes]] = []
        for table in self._package.model.metadata or ():
            name, data = decode_text(table.name), self._buffers.data(table.buffer)
            if not _can_be_symbol(name):
                extra.append((name, data))
                continue
            if name in named:
                extra.append((name, named[name]))
            named[name] = data
        return named, extra

    def _take_control_edges(self) -> list[Edges]:
        data = self._metadata.get(control_edges.METADATA_NAME, b"")
        edges = control_edges.decode_edges(data, [len(g.operators or ()) for g in self._graphs])
        if edges is None:
            return [[] for _ in self._graphs]
        del self._metadata[control_edges.METADATA_NAME]
        return edges

    def _attributes(self) -> Attributes:
        package, model, state = self._package, self._package.model, self._state
        attributes: Attributes = {}
        keys.SAVED_MODEL.put_any(attributes, model.signatureDefs)
        keys.DESCRIPTION.put_any(attributes, model.description)
        metadata = {name: keys.TEXT.encode(data) for name, data in self._metadata.items()}
        keys.METADATA.put_any(attributes, metadata)
        keys.schema_version(self._schema).put(attributes, model.version)

        extra = [
            {
                keys.NAME.name: keys.TEXT.encode(encode_text(name)),
                keys.DATA.name: keys.DATA.constr.encode(data),
            }
            for name, data in self._extra_metadata
        ]
        keys.EXTRA_METADATA.put_any(attributes, extra)
        unnamed = [self._buffers.data(index) for index in as_list(model.metadataBuffer)]
        keys.METADATA_BUFFERS.put_any(attributes, unnamed)
        keys.ORPHAN_BUFFERS.put_any(attributes, self._buffers.orphans())
        keys.OFFSET_BUFFERS.put_any(
            attributes, not package.by_offset.isdisjoint(model.buffers or ())
        )
        unused = [code for code in dict.fromkeys(state.opcodes) if code not in state.used_opcodes]
        keys.UNUSED_OPCODES.put_any(attributes, [code.record() for code in unused])
        order = [decode_text(definition.signatureKey) for definition in model.signatureDefs or ()]
        if order != [signature.key for found in self._signatures for signature in found]:
            keys.SIGNATURE_KEYS.put(attributes, order)
        keys.BYTECODE.put_any(attributes, [_record(segment) for segment in package.bytecode])
        keys.TRAILING_BYTES.put_any(attributes, package.trailing)
        keys.TRAILING_OFFSET.put_any(attributes, package.trailing_offset)
        keys.PACKED_FILES.put_any(attributes, package.archive)
        return attributes


def _record_version(op: TensorOp, stored: int) -> None:
    if stored != (needed := required_version(op)):
        versions: Attributes = {}
        keys.NEEDED.put(versions, needed)
        keys.STORED.put(versions, stored)
        keys.VERSION.put(op.attributes, versions)


def _record(segment: Segment) -> Attributes:
    record: Attributes = {}
    keys.OFFSET.put(record, segment.offset)
    keys.DATA.put(record, segment.data)
    return record


def _warn_once(warnings: list[Diagnostic], others: str, repair: str) -> None:
    if warnings:
        more = [note(f"{len(warnings) - 1} more {others}")] if warnings[1:] else []
        report(replace(warnings[0], notes=(*more, note(f"the pass '{repair}' mends that"))))


def _can_be_symbol(name: str) -> bool:
    return bool(name) and name.isprintable()
