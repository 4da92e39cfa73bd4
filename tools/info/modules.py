"""The modules of the source model, as far as converters leave them in the names of tensors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_MAX_DEPTH = 16
_PACKAGE = re.compile(r"^(?:\w+\.)+(?=[A-Z])")

_Path = tuple[str, ...]


@dataclass
class Module:
    depth: int
    name: str
    """Its path from the module above it in the list."""
    layers: int
    time: int


def module_of(tensor_name: str) -> str:
    """The path in a name such as `net/block_1/Relu;net/block_1/Conv2D`; empty if it has none.

    Of the names that a fused op joins, the first counts. PyTorch's classes lose their packages.
    """
    parts = tensor_name.partition(";")[0].strip("/").split("/")[:_MAX_DEPTH]
    return "/".join(_PACKAGE.sub("", part) for part in parts) if parts[1:] else ""


def slowest_modules(layers: Iterable[tuple[str, int]], count: int) -> list[Module]:
    """A tree, from the top down, given each layer's module and time. Parents include children."""
    times, sizes = Counter[_Path](), Counter[_Path]()
    for module, time in layers:
        path = tuple(module.split("/"))
        for depth in range(1, len(path) + 1):
            times[path[:depth]] += time
            sizes[path[:depth]] += 1
    # A module that holds nothing but one other shares its row.
    wrappers = {path[:-1] for path in sizes if sizes[path] == sizes[path[:-1]]}
    ranked = sorted(times.keys() - wrappers, key=lambda path: (-times[path], len(path), path))
    children: dict[_Path, list[_Path]] = defaultdict(list)
    for path in ranked[:count]:
        parent = path[:-1]
        while parent in wrappers:
            parent = parent[:-1]
        children[parent].append(path)

    def below(parent: _Path, depth: int) -> Iterator[Module]:
        for path in children[parent]:
            yield Module(depth, "/".join(path[len(parent) :]), sizes[path], times[path])
            yield from below(path, depth + 1)

    return list(below((), 0))
