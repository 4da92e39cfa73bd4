"""A program as a graph in Graphviz's DOT language."""

from collections.abc import Iterator, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.display import brief_name, printable
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.interface import input_names, io_values, output_names
from edgeir.dialects.tfl.ops.control_flow import ControlNodeOp
from edgeir.passes.analysis.layers import Calls, layers_of, uncontrolled
from edgeir.passes.analysis.storage import stored_data
from edgeir.passes.analysis.work import multiply_adds
from edgeir.tools.info.summary import describe, kind_of
from edgeir.tools.info.tables import format_type

_FONT = 'fontname="Helvetica", fontsize=10'
_IO = 'style="filled,rounded", fillcolor="#d9f0dd"'
_HEAVY = 'fillcolor="#cfe0fb"'
_MAX_LINE = 200
# A label reads escapes such as \N, and entities such as &lt;.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def render_graph(module: ModuleOp) -> str:
    lines = [
        "digraph {",
        f'  graph [{_FONT}, color="#b6bdc7", labeljust=l, ranksep=0.3]',
        f'  node [{_FONT}, shape=box, style=filled, fillcolor="#f3f4f6", color="#7b8491"]',
        f'  edge [{_FONT}, color="#7b8491", fontcolor="#4b5563", arrowsize=0.7]',
    ]
    for number, function in enumerate(Calls(module).functions):
        lines.append(f"  subgraph cluster_{number} {{")
        lines.append(f"    {_label('@' + function.sym_name.data)}")
        lines += (f"    {line}" for line in _statements(function, f"f{number}_"))
        lines.append("  }")
    return "\n".join([*lines, "}", ""])


def _statements(function: FuncOp, prefix: str) -> Iterator[str]:
    """Layers have the numbers that the tables give them. Constants are lines in their users."""
    nodes = {op: f"{prefix}{number}" for number, op in enumerate(layers_of(function))}
    sources: dict[SSAValue, str] = {v: node for op, node in nodes.items() for v in op.results}
    for argument, name in zip(function.args, input_names(function), strict=True):
        sources[argument] = f"{prefix}in{argument.index}"
        label = _label(f"input {argument.index}", brief_name(name))
        yield f"{sources[argument]} [{label}, {_IO}]"
    for op, node in nodes.items():
        sources |= {v: node for region in op.regions for block in region.blocks for v in block.args}

    def edges(values: Sequence[SSAValue], target: str) -> Iterator[str]:
        for value in dict.fromkeys(map(uncontrolled, values)):
            if value in sources:
                yield f"{sources[value]} -> {target} [{_label(f' {_type(value)}')}]"

    for number, (op, node) in enumerate(nodes.items()):
        name = brief_name(next(filter(None, result_names(op)), ""))
        constants = ", ".join(_type(value) for value in op.operands if _is_stored(value))
        label = _label(f"{number}: {kind_of(op)}", name, constants and f"with {constants}")
        yield f"{node} [{label}{f', {_HEAVY}' if multiply_adds(op) else ''}]"
        yield from edges([*op.operands, *_yielded(op)], node)
        yield from (f"{nodes[e]} -> {node} [style=dashed]" for e in _awaited(op) if e in nodes)
    results = zip(io_values(function, "outputs"), output_names(function), strict=True)
    for position, (value, name) in enumerate(results):
        yield f"{prefix}out{position} [{_label(f'output {position}', brief_name(name))}, {_IO}]"
        yield from edges([value], f"{prefix}out{position}")


def _is_stored(value: SSAValue) -> bool:
    return isinstance(value.owner, Operation) and stored_data(value.owner) is not None


def _yielded(op: Operation) -> Iterator[SSAValue]:
    """What its regions hand back, or pass on to the functions that they stand for."""
    for call in forwarded_calls(op):
        yield from (value for value in call.operands if not op.is_ancestor(value.owner))
    for block in (block for region in op.regions for block in region.blocks):
        yield from (
            v for v in (block.last_op.operands if block.last_op else ()) if v not in block.args
        )


def _awaited(op: Operation) -> list[Operation]:
    """The ops that control edges put before it."""
    node = op.parent_op()
    tokens = node.control_inputs if isinstance(node, ControlNodeOp) else ()
    return [token.owner.controlled for token in tokens if isinstance(token.owner, ControlNodeOp)]


def _type(value: SSAValue) -> str:
    return format_type(describe("", value))


def _label(*lines: str) -> str:
    shown = (printable(brief_name(line, _MAX_LINE)).translate(_ESCAPES) for line in lines if line)
    return 'label="{}"'.format("\\n".join(shown))
