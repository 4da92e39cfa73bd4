"""The memory effects that keep ops with state apart and in order."""

from collections.abc import Set

from xdsl.ir import Operation
from xdsl.traits import (
    EffectInstance,
    MemoryEffect,
    MemoryEffectKind,
    MemoryReadEffect,
    MemoryWriteEffect,
)


class AllocatesResults(MemoryEffect):
    """Each result is a new thing: equal ops are never merged, but an unused one may go."""

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        return {EffectInstance(MemoryEffectKind.ALLOC, result) for result in op.results}


READS_STATE = (MemoryReadEffect(), AllocatesResults())
UPDATES_STATE = (MemoryReadEffect(), MemoryWriteEffect())
