"""What relies on the insides of xDSL, apart from `text/`. Check these when its version changes."""

import inspect
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.irdl import VarIRConstruct
from xdsl.irdl.operations import BeforeVariadicSingleAccessor, SameOptionalAccessor
from xdsl.pattern_rewriter import RewritePattern

A = TypeVar("A", bound=Attribute)

operands_of: Callable[[Operation], tuple[SSAValue, ...]] = attrgetter("_operands")
"""An op's operands as they are now, without the view that `op.operands` makes each time."""
successors_of: Callable[[Operation], tuple[Block, ...]] = attrgetter("_successors")
type_of: Callable[[SSAValue], Attribute] = attrgetter("_type")
"""`value.type`, without a call in Python."""

_VALUES: dict[VarIRConstruct, Callable[[Operation], tuple[SSAValue, ...]]] = {
    VarIRConstruct.OPERAND: operands_of,
    VarIRConstruct.RESULT: attrgetter("results"),
}


def ops_in_block(block: Block) -> list[Operation]:
    """`block.ops`, quickly. The journal does not see this walk, so it is not for patterns."""
    ops, op = [], block.first_op
    while op is not None:
        ops.append(op)
        op = op._next_op
    return ops


def ops_inside(root: Operation) -> list[Operation]:
    """What `root.walk()` gives after the root, but quickly. It is not for patterns either."""
    ops = []
    for region in root.regions:
        for block in region.blocks:
            op = block.first_op
            while op is not None:
                ops.append(op)
                if op.regions:
                    ops += ops_inside(op)
                op = op._next_op
    return ops


def unchecked(kind: type[A], **parameters: object) -> A:
    """An attribute made without its verifier, which takes ten times as long as making it.

    It is for what is made once for every op, from parameters that are known to be valid.
    """
    attr = object.__new__(kind)
    for name, value in parameters.items():
        object.__setattr__(attr, name, value)
    return attr


class _NamedValue:
    """`op.input` or `op.output`, in one call where xDSL's accessor makes seven."""

    def __init__(self, plain: BeforeVariadicSingleAccessor | SameOptionalAccessor) -> None:
        self._plain, self._values, self._index = plain, _VALUES[plain.construct], plain.idx
        self._count = plain.num_defs if isinstance(plain, SameOptionalAccessor) else None

    def __get__(self, op: Operation, owner: type | None = None) -> SSAValue | None:
        values = self._values(op)
        is_there = self._count is None or self._count == len(values)
        return tuple.__getitem__(values, self._index) if is_there else None

    def __set__(self, op: Operation, value: object) -> None:
        self._plain.__set__(op, value)


def quick_accessor(member: Any) -> Any:
    """What to put on our own op classes for an accessor of xDSL's. Other members stay."""
    is_single = type(member) in (BeforeVariadicSingleAccessor, SameOptionalAccessor)
    return _NamedValue(member) if is_single and member.construct in _VALUES else member


def matched_op_types(pattern: RewritePattern) -> Any:
    """The op classes that a plain xDSL pattern can match, in a form that `issubclass` takes."""
    method = type(pattern).match_and_rewrite
    if method.__qualname__.startswith("op_type_rewrite_pattern."):
        # xDSL's decorator keeps the annotation nowhere else.
        return inspect.getclosurevars(method).nonlocals["expected_type"]
    return Operation
