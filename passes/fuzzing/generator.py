"""Strings motifs together into a graph."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Region

from edgeir.dialects.core.staging import building
from edgeir.passes.fuzzing import arithmetic, control_flow, indexing, layers, layouts, movement
from edgeir.passes.fuzzing.graph import Graph

_KINDS = (arithmetic, control_flow, indexing, layers, layouts, movement)
_MOTIFS = [motif for kind in _KINDS for motif in kind.MOTIFS]
_TRIES = 30


def random_graph(seed: int) -> ModuleOp:
    """A small valid model, full of what patterns look for and of what only looks like it.

    LiteRT runs it with any positive sizes for its dynamic dimensions. No op that jumps, such as
    `floor`, `quantize` or a hybrid layer, reads a float that a rewrite may round differently.
    """
    graph = Graph(seed)
    with building(graph.body):
        x = graph.input(graph.any_element(), graph.any_shape())
        reached, wanted = [x], graph.randint(1, 3)
        for _ in range(_TRIES):
            start = graph.choice(reached) if graph.chance(0.15) else x
            if (result := graph.attempt(graph.choice(_MOTIFS), start)) is not None:
                reached.append(x := result)
            if len(reached) > wanted:
                break
    loose_ends = [value for value in reached if not value.uses]
    outputs = list(dict.fromkeys([*graph.outputs, *loose_ends, x]))
    graph.body.add_op(ReturnOp(*outputs))
    signature = graph.body.arg_types, [value.type for value in outputs]
    return ModuleOp([FuncOp("main", signature, Region(graph.body))])
