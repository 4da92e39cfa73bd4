"""The memory that the tensors of a running program take, for any order of its ops."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.tfl.flatbuffer.memory_plan import relies_on_plan
from edgeir.dialects.tfl.flatbuffer.metadata import planned_offsets
from edgeir.dialects.tfl.ops.constants import UndefinedOp
from edgeir.passes.analysis.arena import Lifetime, live_totals, plan
from edgeir.passes.analysis.layers import Calls, is_step
from edgeir.passes.analysis.sizes import leaf_bytes, leaves

VIEWS = frozenset(
    (
        "quantfork.stats",
        "relax.match_cast",
        "relax.tuple",
        "relax.tuple_get_item",
        "ethosu.reshape",
        "ethosu.slice",
        # Data streams through the steps of a DMA chain.
        "ethosu.read",
        "ethosu.convert_to_nhwc",
        "ethosu.upscale",
        "ethosu.pad",
        "ethosu.convert_to_nhcwb16",
        "ethosu.write",
    )
)
"""The ops whose results lie in the memory of their operands."""


class Footprint(NamedTuple):
    peak: int = 0
    """The most bytes that are live at once."""
    arena: int = 0
    """The bytes that it takes to give each tensor a fixed place."""


def _largest(footprints: Iterable[Footprint]) -> Footprint:
    return Footprint(*map(max, zip(*footprints, strict=True)))


@dataclass(eq=False, slots=True)
class Buffer:
    size: int
    writer: int | None
    """The step that writes it; None if it is there from the start."""
    readers: list[int] = field(default_factory=list)
    is_kept: bool = False
    """Whether it is needed after the last step."""


def _in_npu_scratch(block: Block) -> dict[SSAValue, int]:
    """The offsets of the tensors that Vela has placed. They share its scratch, all the time."""
    function = block.parent_op()
    if isinstance(function, FuncOp) and any(map(relies_on_plan, block.ops)):
        return planned_offsets(function)
    return {}


class Dataflow:
    """The steps of a block and the buffers between them. An order is a list of step numbers."""

    def __init__(self, block: Block, memory: "Memory") -> None:
        self.steps = [op for op in block.ops if is_step(op)]
        self.buffers: list[Buffer] = []
        self.reads: list[list[Buffer]] = []
        self.writes: list[list[Buffer]] = []
        self.inner = [memory.inside(op) for op in self.steps]
        """What the regions and callees of each step add while it runs."""
        self._held: dict[SSAValue, list[Buffer]] = {}

        self._in_scratch = _in_npu_scratch(block)
        if self._in_scratch:
            size = max(start + sum(leaf_bytes(v)) for v, start in self._in_scratch.items())
            self.buffers.append(Buffer(size, None, is_kept=True))
        self._io = dict.fromkeys(self._allocate(block.args, None))
        for op in block.ops:
            if is_step(op):
                self._add_step(op)
                continue
            if isinstance(op, UndefinedOp):
                self._allocate(op.results, None)
                continue
            state = self._allocate(filter(is_variable, op.results), None)
            returned = self._read_by(op)
            self._io |= dict.fromkeys(returned)
            for buffer in (*state, *returned):
                buffer.is_kept = True

    def _allocate(self, values: Iterable[SSAValue], writer: int | None) -> list[Buffer]:
        new: list[Buffer] = []
        for value in values:
            sizes = [] if value in self._in_scratch else leaf_bytes(value)
            self._held[value] = [Buffer(size, writer) for size in sizes]
            new += self._held[value]
        self.buffers += new
        return new

    def _read_by(self, op: Operation) -> list[Buffer]:
        values = values_read_by(op) if op.regions else op.operands
        return list(dict.fromkeys(b for value in values for b in self._held.get(value, ())))

    def _add_step(self, op: Operation) -> None:
        number = len(self.reads)
        self.reads.append(self._read_by(op))
        for buffer in self.reads[number]:
            buffer.readers.append(number)
        if op.name in VIEWS:
            self._held[op.results[0]] = self._viewed(op)
        self.writes.append([] if op.name in VIEWS else self._allocate(op.results, number))

    def _viewed(self, op: Any) -> list[Buffer]:
        held = [
            buffer
            for value in op.operands
            for buffer in self._held.get(value) or [Buffer(0, None) for _ in leaves(value.type)]
        ]
        if op.name != "relax.tuple_get_item":
            return held
        fields, index = op.tuple_value.type.fields, op.option("index")
        start = sum(len(leaves(field)) for field in fields[:index])
        # A tuple that was cast from an object is all in one buffer.
        return held[start : start + len(leaves(fields[index]))] or held

    def added_bytes(self, step: int) -> int:
        """What becomes live as a step starts."""
        return sum(buffer.size for buffer in self.writes[step]) + self.inner[step].peak

    def least_bytes(self, step: int) -> int:
        """What is live during a step, whatever the order."""
        return sum(buffer.size for buffer in self.reads[step]) + self.added_bytes(step)

    def lifetimes(self, order: Sequence[int]) -> list[Lifetime]:
        """The lifetimes, sorted so that they depend on the order given, and not on the block's."""
        time = {step: position for position, step in enumerate(order)}
        end = max(len(order) - 1, 0)
        found = []
        for buffer in self.buffers:
            if buffer.size and (buffer.is_kept or buffer.readers or buffer.writer is not None):
                first = 0 if buffer.writer is None else time[buffer.writer]
                last = max(map(time.__getitem__, buffer.readers), default=first)
                found.append(Lifetime(first, end if buffer.is_kept else last, buffer.size))
        return sorted(found)

    def live_bytes(self, order: Sequence[int]) -> list[int]:
        """The bytes that are live while each step of the order runs."""
        return self._live_bytes(order, self.lifetimes(order))

    def _live_bytes(self, order: Sequence[int], lifetimes: Iterable[Lifetime]) -> list[int]:
        inner = [self.inner[step].peak for step in order] or [0]
        return [
            own + more for own, more in zip(live_totals(lifetimes, len(inner)), inner, strict=True)
        ]

    def footprint(self, order: Sequence[int]) -> Footprint:
        lifetimes = self.lifetimes(order)
        arena = plan(lifetimes).size + _largest(self.inner).arena
        return Footprint(max(self._live_bytes(order, lifetimes)), arena)

    def interior(self) -> Footprint:
        """The footprint without the arguments and results, which the caller has counted."""
        io = sum(buffer.size for buffer in self._io)
        return Footprint(*(max(n - io, 0) for n in self.footprint(range(len(self.steps)))))


class Memory:
    """The memory of a module's functions. Ask for that of a callee before that of its callers."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._interiors: dict[FuncOp, Footprint] = {}

    def inside(self, op: Operation) -> Footprint:
        """What an op needs beyond its operands and results."""
        blocks = (block for region in op.regions for block in region.blocks)
        nested = [Dataflow(block, self).interior() for block in blocks]
        return _largest(nested + [self._interior(callee) for callee in self._calls.callees(op)])

    def _interior(self, callee: FuncOp) -> Footprint:
        if callee not in self._interiors:
            self._interiors[callee] = self.inside(callee)
        return self._interiors[callee]


def dataflows(module: ModuleOp) -> dict[FuncOp, list[Dataflow]]:
    """An analysis: the blocks of each function that has a body."""
    memory = Memory(calls := Calls(module))
    return {f: [Dataflow(block, memory) for block in f.body.blocks] for f in calls.callees_first}
