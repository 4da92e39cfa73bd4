"""A runtime, a delegate or an NPU, and the questions that passes ask of one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, cast

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.graph import all_ops
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.targets.kernel import (
    Condition,
    Kernel,
    highest_rank,
    input_of,
    is_among,
    type_mismatch,
)
from edgeir.dialects.tfl.targets.operators import describe, is_foreign, operator_of
from edgeir.dialects.tfl.targets.partitions import partitions
from edgeir.dialects.tfl.targets.subgraphs import Survey
from edgeir.dialects.tfl.versions import is_newer_than, version_of


@dataclass(frozen=True)
class Hazard:
    """An op that a runtime takes and computes wrongly, because of the graph around it."""

    op: Operation
    message: str
    remedy: ClassVar[str] = "the pass 'tfl-avoid-hazards' rewrites such graphs"


@dataclass(frozen=True, eq=False)
class Target:
    """Operators go by the names that `operator_of` gives. What is not stated is not restricted."""

    name: str = "the target"
    kernels: Mapping[str, Kernel] | None = None
    """The kernel of each operator; None if the target takes every operator without limits."""
    max_rank: int | None = None
    max_version: Mapping[str, int] = field(default_factory=dict)
    max_inputs: Mapping[str, int] = field(default_factory=dict)
    conditions: Sequence[Condition] = ()
    """Conditions on every op."""
    hazard_rules: Sequence[Callable[[Target, Survey], Iterator[Hazard]]] = ()
    """Each finds one shape of graph that the runtime computes wrongly, under an op."""
    is_delegate: bool = False
    """Whether an op that it does not take falls back to LiteRT's kernels on the CPU."""

    extends: Target | None = None
    """The built-in target that this one narrows."""

    # A target file narrows the kernels by these.
    allow: frozenset[str] | None = None
    avoid: frozenset[str] = frozenset()
    types: Mapping[str, str] = field(default_factory=dict)
    """The types that an operator's input and results may have."""

    @property
    def takes_everything(self) -> bool:
        return vars(self) == vars(Target(self.name))

    def why_not(self, op: Operation) -> str | None:
        """Why the target does not run the op; None if it does, or if the op is no operator.

        The op may be detached or staged: only it and the producers of its operands are read.
        """
        if objections := self.objections(op):
            return f"{describe(op)} does not fit {self.name}: it {' and '.join(objections)}"
        return None

    def hazards(self, root: Operation | Survey) -> list[Hazard]:
        """What the target computes wrongly in a module or a function."""
        survey = root if isinstance(root, Survey) else Survey(root)
        return [hazard for rule in self.hazard_rules for hazard in rule(self, survey)]

    def misfits(self, root: Operation) -> dict[Operation, str]:
        """All that a user must know of the ops in a program: one is not run, or is run wrongly."""
        wrong = {hazard.op: hazard.message for hazard in self.hazards(root)}

        def reason(op: Operation) -> str | None:
            if is_foreign(op):
                return f"{describe(op)} does not fit {self.name}: it is no TFLite operator"
            return self.why_not(op) or wrong.get(op)

        return {op: why for op in all_ops(root) if (why := reason(op))}

    def runs(self, op: Operation) -> bool:
        return not self.objections(op)

    def delegates(self, op: Operation) -> bool:
        """Whether it takes the op away from LiteRT's own kernels."""
        return self.is_delegate and self.runs(op)

    def fits(self, root: Operation) -> bool:
        """Whether the target runs every op in a module, a function or another op."""
        return not any(map(self.objections, all_ops(root)))

    def partitions(self, root: Operation) -> list[list[Operation]]:
        """The groups of ops in a function or a module that a delegate runs as one node each."""
        return partitions(root, self.runs)

    def kernel(self, operator: str) -> Kernel:
        """The kernel for an operator that the target has, for a pass that has built no op yet."""
        return Kernel() if self.kernels is None else self.kernels[operator]

    def takes(self, operator: str) -> bool:
        """Whether it runs the operator in some form."""
        return self._objection_to(operator) is None

    def also_taking(self, operators: frozenset[str]) -> Self:
        allow = None if self.allow is None else self.allow | operators
        kernels = self.kernels and {**dict.fromkeys(operators, Kernel()), **self.kernels}
        return replace(self, kernels=kernels, allow=allow, avoid=self.avoid - operators)

    def is_too_high(self, tensor: SSAValue | Attribute) -> bool:
        return self.max_rank is not None and len(shape_of(tensor) or ()) > self.max_rank

    def rank_limit(self, op: Operation) -> int | None:
        """The highest rank that the tensors of an op of this kind may have."""
        kernel = (self.kernels or {}).get(operator_of(op) or "", Kernel())
        return min(filter(None, (self.max_rank, kernel.max_rank)), default=None)

    def exceeds_rank(self, op: Operation) -> bool:
        return self.max_rank is not None and highest_rank(op) > self.max_rank

    def exceeds_version(self, op: Operation) -> bool:
        limit = self.max_version.get(operator_of(op) or "")
        return limit is not None and is_newer_than(op, limit)

    def objections(self, op: Operation, *, to_rank: bool = True) -> tuple[str, ...]:
        """What keeps the op from running. Each reads on from "'tfl.add', which ..."."""
        if (operator := operator_of(op)) is None:
            return ()
        return shared(self._objections, op, operator, to_rank)

    def _objections(self, op: Operation, operator: str, to_rank: bool) -> tuple[str, ...]:
        objection = self._objection_to(operator) or next(
            self._objections_to_form(cast(TensorOp, op), operator), None
        )
        found = (objection,) if objection else ()
        if to_rank and self.exceeds_rank(op):
            return *found, f"has a tensor of rank {highest_rank(op)}, above {self.max_rank}"
        return found

    def _objection_to(self, operator: str) -> str | None:
        if operator in self.avoid:
            return "is to be avoided"
        if self.allow is not None and operator not in self.allow:
            return "is not allowed"
        return None if self.kernels is None or operator in self.kernels else "has no kernel"

    def _objections_to_form(self, op: TensorOp, operator: str) -> Iterator[str]:
        if self.kernels is not None:
            yield from self.kernels[operator].objections(op)
        for each in self.conditions:
            if not each.holds(op):
                yield each.objection
        if (types := self.types.get(operator)) is not None:
            for value in map(present, (input_of(op), *op.results)):
                if value is not None and not is_among(element_of(value), types):
                    yield f"has {type_mismatch(element_of(value), types)}"
        if (most := self.max_inputs.get(operator)) is not None and len(op.operands) > most:
            yield f"has {len(op.operands)} inputs, above {most}"
        if self.exceeds_version(op):
            yield f"has version {version_of(op)}, above {self.max_version[operator]}"
