"""`.tflite` and `.circle` files: what is imported must print, parse and export again."""

import io
import re
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from circle_schema.v0_10.circle.Model import ModelT as CircleModel
from flatbuffers import flexbuffers
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.source import SEPARATOR
from support.ir import from_tflite, parse, to_circle, to_text, to_tflite
from support.models import Model, options, quantization
from support.mutation import Target

_FORMATS = {b"TFL3": (schema.ModelT, to_tflite), b"CIR0": (CircleModel, to_circle)}
_NUMBERS = (-(2**31), -2, -1, 0, 0, 1, 1, 2, 3, 4, 5, 7, 9, 17, 100, 2**15, 2**24, 2**31 - 1)
_FLOATS = (0.0, -0.0, -1.0, 1e-45, 3e38, np.inf, np.nan)
_NAMES = (None, b"", b"main", b"a,b", b"\xff\0", b"../x", b'"\\\n', b"OfflineMemoryAllocation")


def _weights():
    """Quantisation of each kind, sparsity, strings, variables, and a zip."""
    graph = Model(description=b"text").graph()
    ranged = quantization(scale=[0.5, 2], zeroPoint=[0, 0], min=[0], max=[1])
    dense = graph.op("DEQUANTIZE", [graph.constant([1, 2], "int8", quantization=ranged)])
    kind = schema.SparseIndexVector.Uint16Vector
    segments, indices = (options("Uint16Vector", values=v) for v in ([0, 1, 3], [2, 0, 1]))
    columns = schema.DimensionMetadataT(1, 0, kind, segments, kind, indices)
    layout = schema.SparsityParametersT([0, 1], None, [schema.DimensionMetadataT(0, 2), columns])
    packed = graph.tensor([2, 3], data=np.float32([1, 2, 3]), sparsity=layout)
    sparse = graph.op("DENSIFY", [packed], [graph.tensor([2, 3])])
    scales = graph.constant([[1], [2]], "float16")
    blocks = options("BlockwiseQuantization", scales=scales, zeroPoints=-1, blockSize=2)
    graph.tensor([2, 2], "INT4", b"\x12\x34", quantization=quantization(details=blocks))
    graph.tensor([1], "STRING", np.int32([1, 12, 14]).tobytes() + b"hi")
    graph.tensor([2, 2], "INT8", isVariable=True, quantization=quantization(scale=[1.0]))
    graph.input([], "VARIANT", variantTensors=[schema.VariantSubTypeT([-1, 2], 2, True)])
    graph.model.metadata(b"min_runtime_version", b"1.5.0\0")
    graph.model.buffer(b"orphan")
    stream = io.BytesIO(graph.returns(dense, sparse).pack())
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr(zipfile.ZipInfo("labels.txt"), "cat\ndog\n")
    return stream.getvalue()


def _control_flow():
    """A loop, a branch, a composite, a custom operator, control edges and signatures."""
    model = Model()
    graph, cond, body = model.graph(), model.graph("cond"), model.graph("body")
    cond.returns(cond.op("LESS", [cond.input([]), cond.constant(3)], [cond.tensor([], "BOOL")]))
    body.returns(body.op("EXP", [body.input([])], [body.tensor([])]))
    composite = options("StableHLOCompositeOptions", name=b"my.exp", decompositionSubgraphIndex=2)
    composite.compositeAttributes = list(flexbuffers.Dumps({"a": [1, "b"], "c": {"d": 0.5}}))
    x = start = graph.input([])
    for name, lead, table in [
        ("WHILE", [], options("WhileOptions", condSubgraphIndex=1, bodySubgraphIndex=2)),
        ("IF", [graph.input([], "BOOL")], schema.IfOptionsT(2, 2)),
        ("STABLEHLO_COMPOSITE", [], composite),
    ]:
        x = graph.op(name, [*lead, x], [graph.tensor([])], table)
    other = graph.tensor([1], shapeSignature=[-1])
    graph.op("CUSTOM", [start], [other], code={"customCode": b"Mine"}, customOptions=[1, 2])
    model.metadata(b"model_control_dependencies", bytes([1, 3, 1, 4, 6, 0, 0]))
    model.signature("key", graph, {"x": start}, {"y": x, "z": other})
    return graph.returns(x, other).pack()


def _lit_functions():
    """Each function of the dialect's lit tests, with those that it names."""
    for path in sorted(
        (Path(__file__).parents[2] / "dialects" / "tfl").rglob("*.mlir"), key=lambda p: p.name
    ):
        for part in path.read_text().split(SEPARATOR) * ("invalid" not in path.name):
            with suppress(DiagnosticError):
                functions = {op.sym_name.data: op for op in parse(part).ops if op.regions}
                for function in functions.values():
                    names = dict.fromkeys(re.findall(r"@(\w+)", to_text(function)))
                    yield ModuleOp([functions[name].clone() for name in names if name in functions])


def _exported(modules):
    for module in modules:
        for _, export in _FORMATS.values():
            with suppress(DiagnosticError):
                yield export(module)


def _fields(table):
    for name, value in vars(table).items():
        yield table, name
        for item in value if isinstance(value, list) else [value]:
            if hasattr(item, "Pack"):
                yield from _fields(item)


def _changed(rng, value):
    if isinstance(value, list | np.ndarray) and len(value):
        items = value.tolist() if isinstance(value, np.ndarray) else value
        at = rng.randrange(len(items))
        other = [*items[:at], _changed(rng, items[at]), *items[at + 1 :]]
        return rng.choice([other] * 5 + [None, items[:at], items + items[:1], items * 40])
    if isinstance(value, bool):
        return not value
    if isinstance(value, float):
        return rng.choice(_FLOATS)
    if isinstance(value, bytes):
        return rng.choice(_NAMES)
    if isinstance(value, int):
        return rng.choice([value + 1, value - 1, *_NUMBERS])
    return [rng.choice(_NUMBERS)] if value is None else None


def change_field(rng, data, target):
    """A well-formed flatbuffer that says something else, which gets past the first checks."""
    identifier = data[4:8]
    if data not in target.samples:
        return data
    model = _FORMATS[identifier][0].InitFromPackedBuf(data, 0)
    for table, name in rng.sample(list(_fields(model)), rng.choice((1, 2, 3, 5))):
        setattr(table, name, _changed(rng, getattr(table, name)))
    builder = flatbuffers.Builder()
    try:
        builder.Finish(model.Pack(builder), identifier)
    except Exception:  # the field cannot hold it
        return change_field(rng, data, target)
    return bytes(builder.Output())


def run(file):
    module = from_tflite(file)
    _, export = _FORMATS[file[4:8]]
    text = to_text(module)
    try:
        assert to_text(parse(text)) == text
    except DiagnosticError as refusal:
        raise AssertionError(f"its own text is refused: {refusal}") from None
    export(module)


@cache
def target():
    rich = [_weights(), _control_flow()]
    rich += _exported(map(from_tflite, list(rich)))
    plain = list(_exported(_lit_functions()))
    samples = plain + rich * (len(plain) // len(rich))
    return Target(samples, run, mutations=[change_field] * 20)
