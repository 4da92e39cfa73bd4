"""Models built with the schema's object API, and what a file says whatever its numbering."""

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

OPERATOR_NAMES = {
    code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()
}


def options(table, /, **fields):
    return getattr(schema, f"{table}T")(**fields)


def quantization(**fields):
    if "details" in fields:
        kind = type(fields["details"]).__name__[:-1]
        fields["detailsType"] = getattr(schema.QuantizationDetails, kind)
    return schema.QuantizationParametersT(**fields)


class Model:
    def __init__(self, **fields):
        self.table = schema.ModelT(
            version=3, operatorCodes=[], subgraphs=[], buffers=[schema.BufferT()], **fields
        )

    def graph(self, name="main"):
        return Graph(self, name)

    def buffer(self, data):
        data = data.tobytes() if isinstance(data, np.ndarray | np.generic) else data
        self.table.buffers.append(schema.BufferT(data=np.frombuffer(data, np.uint8)))
        return len(self.table.buffers) - 1

    def opcode(self, name, **fields):
        code = getattr(schema.BuiltinOperator, name)
        fields = {"builtinCode": code, "deprecatedBuiltinCode": min(code, 127)} | fields
        self.table.operatorCodes.append(schema.OperatorCodeT(**fields))
        return len(self.table.operatorCodes) - 1

    def metadata(self, name, data):
        entry = schema.MetadataT(name=name, buffer=self.buffer(data))
        self.table.metadata = [*(self.table.metadata or []), entry]

    def signature(self, key, graph, inputs, outputs):
        sides = ([schema.TensorMapT(*pair) for pair in side.items()] for side in (inputs, outputs))
        entry = schema.SignatureDefT(*sides, signatureKey=key, subgraphIndex=graph.index)
        self.table.signatureDefs = [*(self.table.signatureDefs or []), entry]

    def pack(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.table.Pack(builder), b"TFL3")
        return bytes(builder.Output())


class Graph:
    def __init__(self, model, name):
        self.model, self.index = model, len(model.table.subgraphs)
        self.table = schema.SubGraphT(tensors=[], inputs=[], outputs=[], operators=[], name=name)
        model.table.subgraphs.append(self.table)

    def tensor(self, shape=(2,), type="FLOAT32", data=None, **fields):
        fields = {"name": f"t{len(self.table.tensors)}", "hasRank": True} | fields
        if data is not None:
            fields["buffer"] = self.model.buffer(data)
        code = getattr(schema.TensorType, type)
        self.table.tensors.append(schema.TensorT(shape=list(shape), type=code, **fields))
        return len(self.table.tensors) - 1

    def constant(self, values, dtype="float32", **fields):
        array = np.array(values, dtype)
        return self.tensor(array.shape, dtype.upper(), array, **fields)

    def input(self, *arguments, **fields):
        self.table.inputs.append(self.tensor(*arguments, **fields))
        return self.table.inputs[-1]

    def op(self, name, inputs, outputs=None, table=None, code=None, **fields):
        """Add an operator, and give its first output: by default a new vector of two floats."""
        outputs = [self.tensor()] if outputs is None else outputs
        if table is not None:
            kind = type(table).__name__[:-1]
            second = "2" if hasattr(schema.BuiltinOptions2, kind) else ""
            union = getattr(schema, f"BuiltinOptions{second}")
            fields[f"builtinOptions{second}"] = table
            fields[f"builtinOptions{second}Type"] = getattr(union, kind)
        opcode = self.model.opcode(name, **(code or {}))
        self.table.operators.append(schema.OperatorT(opcode, inputs, outputs, **fields))
        return outputs[0] if outputs else None

    def returns(self, *outputs):
        self.table.outputs = list(outputs)
        return self.model


def unpack(file):
    return schema.ModelT.InitFromPackedBuf(file, 0)


def operator_names(file, subgraph=0):
    model = unpack(file)
    codes = (model.operatorCodes[op.opcodeIndex] for op in model.subgraphs[subgraph].operators)
    return [OPERATOR_NAMES[code.builtinCode] for code in codes]


def _plain(value):
    """Tables as dictionaries, without the fields that are absent, empty or at their default."""
    if isinstance(value, np.ndarray):
        return value.tolist() or None
    if isinstance(value, list):
        return [_plain(item) for item in value] or None
    if hasattr(value, "Pack"):
        defaults = vars(type(value)())
        fields = {name: _plain(field) for name, field in vars(value).items()}
        return {name: field for name, field in fields.items() if field != defaults[name]} or None
    return None if value == b"" else value


def _order(fields):
    return fields.get("name", b""), fields["buffer"], repr(sorted((fields | {"buffer": 0}).items()))


def content(file):
    """All that a file says, with each index replaced by what it refers to."""
    model = unpack(file)

    def stored(inline, offset, size):
        return file[offset : offset + size] if offset > 1 else bytes(_plain(inline) or b"")

    buffers = [stored(buffer.data, buffer.offset, buffer.size) for buffer in model.buffers]
    codes = [
        (max(code.builtinCode, code.deprecatedBuiltinCode), code.customCode or b"", code.version)
        for code in model.operatorCodes
    ]

    def tensor(graph, index):
        if index < 0:
            return None
        fields = (_plain(graph.tensors[index]) or {}) | {
            "buffer": buffers[graph.tensors[index].buffer]
        }
        if "shape" in fields:
            fields.pop("hasRank", None)
        details = fields.get("quantization", {}).get("details", {})
        if "blockSize" in details:
            for role in ("scales", "zeroPoints"):
                details[role] = tensor(graph, details.get(role, 0))
        return fields

    def subgraph(graph):
        numbers = {}

        def tensors(indices):
            indices = _plain(indices) or []
            return [(numbers.setdefault(i, len(numbers)), tensor(graph, i)) for i in indices]

        def operator(op):
            fields = _plain(op) or {}
            for union in ("builtinOptions", "builtinOptions2"):
                if union not in fields:
                    fields.pop(f"{union}Type", None)
            offset = fields.pop("largeCustomOptionsOffset", 0)
            return fields | {
                "opcodeIndex": codes[op.opcodeIndex],
                "customOptions": stored(op.customOptions, offset, op.largeCustomOptionsSize),
                **{r: tensors(getattr(op, r)) for r in ("inputs", "outputs", "intermediates")},
            }

        return (_plain(graph) or {}) | {
            "inputs": tensors(graph.inputs),
            "operators": [operator(op) for op in graph.operators],
            "outputs": tensors(graph.outputs),
            "tensors": sorted((tensor(graph, i) for i in range(len(graph.tensors))), key=_order),
        }

    def signature(entry):
        graph = model.subgraphs[entry.subgraphIndex]
        sides = (entry.inputs or [], entry.outputs or [])
        maps = [[(m.name, tensor(graph, m.tensorIndex)) for m in side] for side in sides]
        return entry.signatureKey, entry.subgraphIndex, maps

    metadata = [(entry.name or b"", buffers[entry.buffer]) for entry in model.metadata or []]
    return (_plain(model) or {}) | {
        "operatorCodes": set(codes),
        "buffers": set(buffers),
        "subgraphs": [subgraph(graph) for graph in model.subgraphs],
        "metadata": sorted(metadata, key=lambda entry: entry[0]),
        "metadataBuffer": [buffers[index] for index in _plain(model.metadataBuffer) or []],
        "signatureDefs": [signature(entry) for entry in model.signatureDefs or []],
    }
