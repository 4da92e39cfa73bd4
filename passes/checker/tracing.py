"""Watching a pattern's code run: how far it gets, and what it looks at on the way.

Instructions are traced rather than lines, so that `require(a and b)` counts as two steps.
"""

import dis
import math
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import thread_time
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue, TypeAttribute

from edgeir.dialects.core.builder import tracer
from edgeir.dialects.core.elements import Array
from edgeir.passes.checker.comparisons import Comparison, comparisons_at
from edgeir.passes.checker.definitions import concrete_kinds
from edgeir.passes.checker.sketch import Kind, Sketch, Value
from edgeir.passes.rewrite.matching import Declined, Wanted

_PASSES = Path(__file__).parents[1]
_NOT_PATTERNS = (
    *(_PASSES / folder for folder in ("checker", "manager", "rewrite")),
    _PASSES.parent / "dialects",
    Path(sysconfig.get_path("stdlib")),
)
_LIBRARIES = "xdsl", "numpy"
_RECENT_EVENTS = 250
_RECENT_LINES = 2
_MOST_EVENTS = 5000
_MOST_SECONDS = 10
_MOST_KINDS = 40


@dataclass(frozen=True)
class Clues:
    """What a run of a pattern suggests for the next program. The latest come first."""

    wanted: Sequence[tuple[Wanted, Value]] = ()
    values: Sequence[Value] = ()
    """The values that it looked at."""
    hints: Sequence[object] = ()
    """The numbers, words and types that it used."""
    kinds: Sequence[Kind] = ()
    """The ops that it named, other than in `producer`."""
    comparisons: Sequence[Comparison] = ()


class Trace:
    def __init__(self) -> None:
        self.steps: set[tuple[CodeType, int]] = set()
        """The instructions that have run."""
        self._refusals: dict[Declined, tuple[str, int]] = {}
        """Each with its file and line, also those that the pattern caught itself."""
        self._returned_at = "", 0
        self._events: list[tuple[Any, int | None]] = []
        """A frame with the offset of an instruction, or an object that a call took or gave."""
        self._outer: Any = None
        self._is_running = False
        self._created = thread_time()

    def start(self) -> None:
        if not self._is_running:
            self._outer, self._is_running = sys.gettrace(), True
            sys._getframe().f_trace_opcodes = True  # Python 3.12 needs this before `settrace`.
            sys.settrace(self._on_call)

    def stop(self) -> None:
        if self._is_running:
            sys.settrace(self._outer)
            self._is_running = False

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if tracer.get() is not None:  # A formula runs only once, whatever the program.
            return None
        if _is_pattern_code(frame):
            frame.f_trace = self._on_step
            frame.f_trace_lines, frame.f_trace_opcodes = False, True
            return self._on_step
        if (caller := frame.f_back) is not None and caller.f_trace_opcodes:
            self._events += [(each, None) for each in frame.f_locals.values()]
            frame.f_trace_lines = False
            return self._on_return
        return None

    def _on_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "opcode":
            self.steps.add((frame.f_code, frame.f_lasti))
            self._events.append((frame, frame.f_lasti))
            if len(self._events) > _MOST_EVENTS:
                del self._events[:-_RECENT_EVENTS]
                if thread_time() - self._created > _MOST_SECONDS:
                    raise TimeoutError(f"it is still running after {_MOST_SECONDS} s")
        elif event == "exception" and isinstance(refusal := argument[1], Declined):
            self._refusals.setdefault(refusal, (frame.f_code.co_filename, frame.f_lineno))
        elif event == "return":
            self._returned_at = frame.f_code.co_filename, frame.f_lineno
        return self._on_step

    def _on_return(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return":
            self._events.append((argument, None))
        return self._on_return

    def line_that_gave(self, reason: str) -> tuple[str, int]:
        """The line that declined or, for a pattern that gives no reasons, the one that returned."""
        lines = (line for refusal, line in self._refusals.items() if str(refusal) == reason)
        return next(lines, self._returned_at)

    def wanted(self, origins: Mapping[SSAValue, Value]) -> list[tuple[Wanted, Value]]:
        wants = [refusal.wanted for refusal in reversed(self._refusals) if refusal.wanted]
        return [(each, origins[each.value]) for each in wants if each.value in origins]

    def clues(self, origins: Mapping[SSAValue, Value], sketch: Sketch) -> Clues:
        values: dict[Value, None] = {}
        hints: dict[object, None] = {}
        classes: dict[type[Operation], None] = {}
        for each in self._objects():
            if isinstance(each, Operation):
                each = each.results[0] if each.results else None
            if isinstance(each, SSAValue):
                values |= {origins[each]: None} if each in origins else {}
            elif isinstance(each, np.ndarray):
                values |= dict.fromkeys(_constants_with(each, sketch))
            elif isinstance(each, type) and issubclass(each, Operation):
                classes[each] = None
            else:
                hints |= dict.fromkeys(_hints_in(each))
        wanted = self.wanted(origins)
        named = (_kinds(each) for each in classes if self._is_asked_for_plainly())
        kinds = [kind for each in named if len(each) <= _MOST_KINDS for kind in each]
        comparisons = (
            [] if wanted else [c for at in self._last_lines() for c in comparisons_at(*at)]
        )
        sides = [hint for each in comparisons for hint in _hints_in(each.wanted.tolist())]
        return Clues(wanted, list(values), [*hints, *sides], kinds, comparisons)

    def _last_lines(self) -> list[tuple[FrameType, int]]:
        steps = ((frame, _loads(frame.f_code).get(at)) for frame, at in self._recent() if at)
        lines = dict.fromkeys((frame, load.line) for frame, load in steps if load)
        return list(lines)[:_RECENT_LINES]

    def _recent(self) -> list[tuple[Any, int | None]]:
        return self._events[: -_RECENT_EVENTS - 1 : -1]

    def _is_asked_for_plainly(self) -> bool:
        """Whether the code tests the classes of ops itself, or looks at the users of values."""
        names = {name for code, _ in self.steps for name in code.co_names}
        return not names.isdisjoint(_PLAIN_QUESTIONS)

    def _objects(self) -> Iterator[object]:
        for subject, offset in self._recent():
            if offset is None:
                yield subject
            elif load := _loads(subject.f_code).get(offset):
                yield load.value_in(subject)


_PLAIN_QUESTIONS = frozenset({"isinstance", "type", "uses", "owner", "op", "__class__"})
_files: dict[str, bool] = {}


def _is_pattern_code(frame: FrameType) -> bool:
    if (known := _files.get(file := frame.f_code.co_filename)) is None:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        folders = Path(file).parents
        is_installed = "site-packages" in Path(file).parts
        others = _NOT_PATTERNS[:-1] if is_installed else _NOT_PATTERNS
        is_other = package in _LIBRARIES or any(folder in folders for folder in others)
        is_generated = file.startswith("<frozen") or (package == "edgeir" and file.startswith("<"))
        known = _files[file] = not is_other and not is_generated
    return known


@cache
def _kinds(base: type[Operation]) -> tuple[Kind, ...]:
    return concrete_kinds([base])


@dataclass(frozen=True)
class _Load:
    """An instruction that loads something."""

    instruction: dis.Instruction
    previous: "_Load | None"

    @property
    def line(self) -> int:
        return (self.instruction.positions and self.instruction.positions.lineno) or 0

    def value_in(self, frame: FrameType) -> object:
        name, operation = self.instruction.argval, self.instruction.opname
        if operation == "LOAD_GLOBAL":
            return frame.f_globals.get(name)
        if operation.startswith(("LOAD_FAST", "LOAD_DEREF")):
            # Newer Pythons load two variables at once.
            return frame.f_locals.get(name if isinstance(name, str) else name[-1])
        owner = (
            self.previous.value_in(frame) if operation == "LOAD_ATTR" and self.previous else None
        )
        # The name of an op's attribute may be that of a property.
        return getattr(owner, name, None) if isinstance(owner, ModuleType) else name


@cache
def _loads(code: CodeType) -> dict[int, _Load]:
    loads: dict[int, _Load] = {}
    previous = None
    for instruction in dis.get_instructions(code):
        if instruction.opname.startswith("LOAD_"):
            previous = loads[instruction.offset] = _Load(instruction, previous)
        else:
            previous = None
    return loads


def _constants_with(array: Array, sketch: Sketch) -> Iterator[Value]:
    for number, tensor in sketch.tensors().items():
        is_alike = tensor.data is not None and tensor.sizes == array.shape
        if is_alike and np.asarray(tensor.data).tobytes() == array.tobytes():
            yield Value(number)


def _hints_in(each: object) -> Iterator[object]:
    if isinstance(each, np.generic):
        each = each.item()
    if isinstance(each, tuple | list | set | frozenset) and len(each) <= 8:
        if each and isinstance(each, tuple | list) and all(type(item) is int for item in each):
            yield tuple(each)
        items = sorted(each, key=str) if isinstance(each, set | frozenset) else each
        yield from (hint for item in items for hint in _hints_in(item))
    elif (
        type(each) is int
        or (isinstance(each, float) and math.isfinite(each))
        or (isinstance(each, str) and " " not in each)
    ):
        yield each
    elif isinstance(each, TypeAttribute):
        with suppress(TypeError):
            hash(each)
            yield each
