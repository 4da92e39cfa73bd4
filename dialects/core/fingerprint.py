"""Telling whether ops have changed, without trusting anyone to say so."""

from collections.abc import Callable, Sequence
from itertools import chain
from operator import attrgetter

from xdsl.ir import Operation

from edgeir.dialects.core.xdsl_compat import operands_of, ops_inside, successors_of, type_of

_FIELDS: list[Callable[[Operation], object]] = [
    *map(attrgetter, ("parent", "location", "regions")),
    successors_of,
]


class Fingerprint:
    """A snapshot of ops. Ops and values compare by identity, so it is cheap even for weights.

    It has a flat list for each field, as an object for each op would keep the collector busy.
    """

    def __init__(self, ops: Sequence[Operation]) -> None:
        blocks = [block for op in ops for region in op.regions for block in region.blocks]
        defined = [op.results for op in ops] + [block.args for block in blocks]
        entries = [op.properties for op in ops] + [op.attributes for op in ops]
        self.operands = list(map(operands_of, ops))
        self.rest = (
            ops,
            blocks,
            defined,
            list(map(type_of, chain.from_iterable(defined))),
            list(map(len, entries)),
            list(chain.from_iterable(entries)),
            list(chain.from_iterable(map(dict.values, entries))),
            *(list(map(field, ops)) for field in _FIELDS),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fingerprint) and vars(self) == vars(other)


def fingerprint(root: Operation) -> Fingerprint:
    return Fingerprint([root, *ops_inside(root)])
