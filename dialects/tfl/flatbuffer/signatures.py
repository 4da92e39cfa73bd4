"""A model's `SignatureDef`s, which name tensors, as `Signature`s, which name positions."""

from collections import deque
from collections.abc import Sequence

from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, as_list, decode_text, encode_text
from edgeir.dialects.tfl.interface import SIDES, Signature


def read_signature(definition: Table, graph: Table) -> Signature:
    key = decode_text(definition.signatureKey)

    def pairs(side: str) -> tuple[tuple[str, int], ...]:
        places: dict[int, deque[int]] = {}
        for position, tensor in enumerate(as_list(getattr(graph, side))):
            places.setdefault(tensor, deque()).append(position)
        first = {tensor: positions[0] for tensor, positions in places.items()}
        found: list[tuple[str, int]] = []
        for entry in getattr(definition, side) or ():
            name = decode_text(entry.name)
            if (free := places.get(entry.tensorIndex)) is None:
                raise Refusal(
                    f"signature '{key}' gives the name '{name}' to tensor {entry.tensorIndex}, "
                    f"which is not among the {side} of its subgraph"
                )
            # A tensor that is returned twice has room for two names.
            found.append((name, free.popleft() if free else first[entry.tensorIndex]))
        return tuple(found)

    return Signature(key, *map(pairs, SIDES))


def write_signature(schema: Schema, signature: Signature, graph: Table, index: int) -> Table:
    def maps(pairs: Sequence[tuple[str, int]], indices: Sequence[int]) -> list[Table]:
        return [
            schema.new("TensorMap", name=encode_text(name), tensorIndex=indices[position])
            for name, position in pairs
        ]

    return schema.new(
        "SignatureDef",
        inputs=maps(signature.inputs, graph.inputs),
        outputs=maps(signature.outputs, graph.outputs),
        signatureKey=encode_text(signature.key),
        subgraphIndex=index,
    )
