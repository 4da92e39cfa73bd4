"""edgeir-info in this process, and the same figures worked out from a file without edgeir."""

import json
import subprocess
import tempfile
from collections import Counter
from html.parser import HTMLParser
from math import prod
from pathlib import Path
from xml.etree import ElementTree

from ai_edge_litert import schema_py_generated as schema

from edgeir.tools.info import main
from support.models import OPERATOR_NAMES

_TYPE_NAMES = {code: name for name, code in vars(schema.TensorType).items() if name.isupper()}


def info(model, *flags):
    """What the command writes for a path, a model's bytes, or a program's text."""
    with tempfile.TemporaryDirectory() as folder:
        if not isinstance(model, Path):
            content, model = model, Path(folder, "model")
            model.write_bytes(content.encode() if isinstance(content, str) else content)
        output = Path(folder, "output")
        assert main([str(model), *flags, "-o", str(output)]) == 0
        return output.read_text("utf-8")


def figures(model, *flags):
    return json.loads(info(model, "--json", *flags))


class Page(HTMLParser):
    """What a browser makes of a page."""

    def __init__(self, source):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, tag):
        return [attributes for found, attributes in self.elements if found == tag]


def drawn(dot):
    """The SVG that Graphviz makes of a graph."""
    done = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    assert not done.stderr
    return ElementTree.fromstring(done.stdout)


def operator_counts(model):
    """By name and version."""
    codes = (
        model.operatorCodes[op.opcodeIndex] for g in model.subgraphs for op in g.operators or ()
    )
    return Counter(
        (OPERATOR_NAMES[max(code.builtinCode, code.deprecatedBuiltinCode)], code.version)
        for code in codes
    )


def _data(file, model, tensor):
    buffer = model.buffers[tensor.buffer]
    if buffer.offset > 1:
        return file[buffer.offset : buffer.offset + buffer.size]
    return b"" if buffer.data is None else bytes(buffer.data)


def weight_bytes(file, model):
    """Of the distinct data of all tensors, with the indices of sparse ones."""
    stored = set()
    for tensor in (tensor for graph in model.subgraphs for tensor in graph.tensors or ()):
        dimensions = tensor.sparsity.dimMetadata if tensor.sparsity else ()
        vectors = (v for d in dimensions for v in (d.arraySegments, d.arrayIndices) if v)
        stored.add((_data(file, model, tensor), *(v.values.tobytes() for v in vectors)))
    return sum(len(part) for parts in stored for part in parts)


def _bytes(tensor):
    name = _TYPE_NAMES[tensor.type]
    bits = 8 if name == "BOOL" else int("".join(filter(str.isdigit, name)) or 0)
    return -(-prod(map(int, () if tensor.shape is None else tensor.shape)) * bits // 8)


def live_bytes(graph):
    """At each operator of a subgraph that calls no other, straight from the definition."""
    state = {index for index, tensor in enumerate(graph.tensors) if tensor.isVariable}
    needed, needed_from = {*graph.outputs, *state}, []
    for op in reversed(graph.operators):
        needed = needed | set(op.inputs)
        needed_from.append(needed | set(op.outputs))
    written, live = {*graph.inputs, *state}, []
    for op, needed in zip(graph.operators, reversed(needed_from), strict=True):
        written |= set(op.outputs) - {-1}
        live.append(sum(_bytes(graph.tensors[index]) for index in written & needed))
    return live
