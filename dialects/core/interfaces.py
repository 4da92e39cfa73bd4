"""What an op states about its axes, so that a pass can ask the op and needs no list of ops."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from typing import TypeGuard

import numpy as np
from xdsl.dialects.builtin import NoneType
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.traits import OpTrait

from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.lookups import QuickABCMeta, has_trait
from edgeir.dialects.core.shapes import Shape, broadcast, shape_of


@dataclass(frozen=True)
class MappedAxis:
    """One axis of an op's work, and where the op's tensors have it. Operands go by index."""

    operands: Mapping[int, int]
    result: int | None
    """The axis in the results, which is the same for all; None if the op removes it."""
    is_parallel: bool = True
    """Whether the op computes each position by itself and in the same way, as it must a batch.

    A tensor may hold the positions several times over, as the result of a tile does.
    """
    broadcasts: Collection[int] = ()
    """The operands that may have size 1 on it, or lack it."""


@dataclass(frozen=True)
class AxisMap:
    """Which axes of an op's operands become which of its results, and what names those axes.

    A sum over axis 1 of a 2x3x4 tensor has three axes, and `axis_operand=1`:

        input   0    1    2
                |    x    |      x: not parallel, and removed
        result  0         1

    Operands and properties number the axes as `axes` does. Of an axis that the map leaves out,
    nothing is promised.
    """

    axes: Sequence[MappedAxis]
    is_permutable: bool = False
    """Whether `axes` are all that its tensors have, and the op takes them in any order.

    The fields below say what has to change with the order. If there is nothing, as for a softmax,
    the axes that are not parallel have to stay where they are.
    """
    axis_operand: int | None = None
    """The operand that lists the axes that are not parallel."""
    axis_property: str | None = None
    """The property that names the one axis that is not parallel."""
    per_axis_operands: Sequence[int] = ()
    """The operands that have a row for each axis."""
    mask_properties: Sequence[str] = ()
    """The properties that have a bit for each axis."""

    @property
    def worked_along(self) -> list[int]:
        """The numbers of the axes that are not parallel."""
        return [number for number, axis in enumerate(self.axes) if not axis.is_parallel]

    @property
    def operand_axes(self) -> dict[int, list[int]]:
        """The numbers of the axes in each operand that has any of them."""
        numbers: dict[int, list[int]] = {}
        for number, axis in enumerate(self.axes):
            for index in axis.operands:
                numbers.setdefault(index, []).append(number)
        return dict(sorted(numbers.items()))

    @property
    def result_axes(self) -> list[int]:
        """The numbers of the axes that the results have."""
        return [number for number, axis in enumerate(self.axes) if axis.result is not None]

    def naming(
        self, op: Operation, along: Sequence[int]
    ) -> tuple[dict[int, Array], dict[str, int]]:
        """The new operands and properties that have the op work along other axes."""
        if self.axis_property is not None:
            return {}, {self.axis_property: along[0]}
        if self.axis_operand is None:
            return {}, {}
        is_scalar = len(along) == 1 and shape_of(op.operands[self.axis_operand]) == ()
        return {self.axis_operand: np.array(along[0] if is_scalar else along, np.int32)}, {}


def axes_in_order(
    count: int,
    operands: Iterable[int] = (0,),
    *,
    along: Collection[int] = (),
    removed: Collection[int] = (),
    inserted: Collection[int] = (),
) -> list[MappedAxis]:
    """The first `count` axes of an op that keeps their order.

    They are parallel, except for those that it works `along`, those that are `removed` from its
    results, and those that are `inserted` there.
    """

    def position(axis: int, absent: Collection[int]) -> int:
        return axis - sum(other < axis for other in absent)

    indices = tuple(operands)
    return [
        MappedAxis(
            {} if axis in inserted else dict.fromkeys(indices, position(axis, inserted)),
            None if axis in removed else position(axis, removed),
            is_parallel=axis not in (*along, *removed, *inserted),
        )
        for axis in range(count)
    ]


def broadcast_axes(
    ranks: Sequence[int], count: int, broadcasts: Collection[int]
) -> list[MappedAxis]:
    """The first `count` axes of a result. Each operand has as many of the last as `ranks` says."""
    return [
        MappedAxis(
            {
                index: axis - count + rank
                for index, rank in enumerate(ranks)
                if axis >= count - rank
            },
            axis,
            broadcasts=broadcasts,
        )
        for axis in range(count)
    ]


def known_rank(value: SSAValue) -> int:
    """The rank of an operand, inside `axis_map`."""
    return len(shape_of(value) or ())


@dataclass(frozen=True)
class Elementwise(OpTrait):
    """Each element of a result depends only on the operands' elements at the same position.

    The operands broadcast as in NumPy, and no property refers to a shape or an axis. So the op
    does the same work on transposed, reshaped or batched tensors.
    """

    broadcasts: tuple[int, ...] | None = None
    """The operands that may be smaller than the result, if not all may."""

    @staticmethod
    def infer_shape(op: Operation) -> Shape:
        return reduce(broadcast, map(shape_of, op.operands)) if op.operands else None


@dataclass(frozen=True)
class ReshapeLike(OpTrait):
    """The only result has the elements of the first operand, in their order, in some shape."""


@dataclass(frozen=True)
class SameOperandsRank(OpTrait):
    """The operands, but for a `ConstantOperand`, have one rank. Only sizes of 1 broadcast."""


class Conformance(OpTrait, ABC):
    """A specification allows less of the op than its verifier does."""

    @abstractmethod
    def combinations(self, kind: type[IRDLOperation]) -> Sequence[Mapping[str, Attribute]]:
        """The element types that it allows together, by the names of operands and results."""

    @abstractmethod
    def why_not(self, op: Operation) -> str | None:
        """What it has against a valid op, to read on from "'tosa.add' op ..."."""


def why_not_conforming(op: Operation) -> str | None:
    trait = op.get_trait(Conformance)
    return trait.why_not(op) if trait else None


class HasAxisMap(Operation, ABC, metaclass=QuickABCMeta):
    """An op that may state its axis map. Passes read it with `axis_map_of`."""

    def axis_map(self) -> AxisMap | None:
        """The op's map; None if unknown, as when an axis is computed. All operands are ranked."""
        return None


def is_elementwise(op: object) -> TypeGuard[Operation]:
    return has_trait(type(op), Elementwise)  # type: ignore[arg-type]


def is_reshape_like(op: object) -> TypeGuard[Operation]:
    return has_trait(type(op), ReshapeLike)  # type: ignore[arg-type]


def broadcasting_operands(op: Operation) -> list[int]:
    """The operands of an elementwise op that may be smaller than its result."""
    return list(_broadcasting_operands(type(op), len(op.operands)))


@cache
def _broadcasting_operands(kind: type[Operation], count: int) -> Sequence[int]:
    # A subclass has the traits of its bases too, so that its own can only narrow them.
    limits = [trait.broadcasts for trait in kind.get_traits_of_type(Elementwise)]
    indices = range(count if limits else 0)
    return [i for i in indices if all(limit is None or i in limit for limit in limits)]


def axis_map_of(op: Operation) -> AxisMap | None:
    """What an op of any dialect states about its axes, by a trait or by its own method."""
    if any(shape_of(v) is None and type(v.type) is not NoneType for v in op.operands):
        return None
    if is_elementwise(op):
        return _elementwise_map(type(op), tuple(map(known_rank, op.operands)))
    return shared(type(op).axis_map, op) if isinstance(op, HasAxisMap) else None


@lru_cache(maxsize=256)
def _elementwise_map(kind: type[Operation], ranks: tuple[int, ...]) -> AxisMap:
    broadcasts = _broadcasting_operands(kind, len(ranks))
    return AxisMap(broadcast_axes(ranks, max(ranks, default=0), broadcasts), is_permutable=True)
