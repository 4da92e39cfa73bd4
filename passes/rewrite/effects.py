"""Which ops may be erased or merged."""

from collections.abc import Set
from functools import cache

from xdsl.ir import Operation
from xdsl.traits import (
    EffectInstance,
    IsTerminator,
    MemoryEffect,
    MemoryEffectKind,
    SymbolOpInterface,
    get_effects,
)

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.symbols import ops_run_by, symbols_used


@cache
def _is_structural(kind: type[Operation]) -> bool:
    return kind.has_trait(IsTerminator) or kind.has_trait(SymbolOpInterface)


@cache
def _effect_traits(kind: type[Operation]) -> list[MemoryEffect]:
    return kind.get_traits_of_type(MemoryEffect)  # type: ignore[type-abstract]


def _effects_of(op: Operation) -> Set[EffectInstance] | None:
    """`get_effects`, which would search the op's traits twice."""
    traits = _effect_traits(type(op))
    return traits[0].get_effects(op) if len(traits) == 1 else get_effects(op)


def is_dead(op: Operation) -> bool:
    """Whether nothing uses the op's results, and at most it reads or allocates."""
    for result in op.results:
        if result.first_use is not None:
            return False
    effects = None if _is_structural(type(op)) else _effects_of(op)
    harmless = (MemoryEffectKind.READ, MemoryEffectKind.ALLOC)
    return effects is not None and all(effect.kind in harmless for effect in effects)


def is_pure(op: Operation) -> bool:
    """Whether the same operands always give the same results, and nothing else happens."""
    # Other dialects' ops, such as `arith.constant`, know nothing of variables.
    if any(map(is_variable, (*op.operands, *op.results))):
        return False
    effects = None if _is_structural(type(op)) else _effects_of(op)
    return effects is not None and not effects


def is_self_contained(root: Operation) -> bool:
    """Whether an op or a function is pure, judging a call by what its callee does."""
    return all(
        is_pure(op) or _is_structural(type(op)) or op.regions or _is_call(op)
        for op in ops_run_by(root)
    ) and not any(map(is_variable, root.operands))


def _is_call(op: Operation) -> bool:
    """An op that reads or writes a variable may name it by a symbol too."""
    return any(symbols_used(op)) and not touches_state(op)


def touches_state(op: Operation) -> bool:
    """Whether the op is known to read or write state that is not made just for it."""
    if any(is_variable(value) and value.owner.parent is None for value in op.operands):
        return False
    return any(effect.kind is not MemoryEffectKind.ALLOC for effect in _effects_of(op) or ())
