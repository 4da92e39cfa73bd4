"""The metadata that orders operators which share no tensor.

It is a list of varints: a version, the count of subgraphs, and for each the count of its edges
and their operator indices, which are doubled to make room for a sign.
"""

from collections.abc import Iterator, Sequence

from edgeir.dialects.tfl.flatbuffer.container import Bytes

METADATA_NAME = "model_control_dependencies"
_VERSION = 1

Edges = list[tuple[int, int]]
"""The control edges of one subgraph: pairs of an operator and one that must run after it."""


def has_edges(data: Bytes) -> bool:
    return any(data[2:])  # after the version and the count of subgraphs


def encode_edges(subgraphs: Sequence[Edges]) -> bytes:
    numbers = [_VERSION, len(subgraphs)]
    for edges in subgraphs:
        numbers += [len(edges), *(2 * index for edge in edges for index in edge)]
    data = bytearray()
    for number in numbers:
        while number >= 0x80:
            data.append(0x80 | number & 0x7F)
            number >>= 7
        data.append(number)
    return bytes(data)


def decode_edges(data: Bytes, operator_counts: Sequence[int]) -> list[Edges] | None:
    """The edges, if control nodes can stand for them and give the same bytes back."""
    numbers = _varints(data)
    try:
        next(numbers), next(numbers)
        subgraphs = [
            [(next(numbers) // 2, next(numbers) // 2) for _ in range(next(numbers))]
            for _ in operator_counts
        ]
    except StopIteration:
        return None
    for edges, count in zip(subgraphs, operator_counts, strict=True):
        if not all(before < after < count for before, after in edges):
            return None
        edges.sort(key=lambda edge: edge[1])
    return subgraphs if any(subgraphs) and encode_edges(subgraphs) == data else None


def _varints(data: Bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        shift += 7
        if shift > 64:  # no index is as long, and ever longer numbers take quadratic time
            return
        if byte < 0x80:
            yield number
            number = shift = 0
