"""Remembering answers about ops for as long as nothing that they rest on has changed.

Code that starts at an op gets to the rest of the graph through operands and results, and our ops
note each time that they hand those out. So an answer rests on a known set of values, however far it
has looked. It stands until one of them is *touched*: it gains or loses a use, or an op that defines
or uses it changes. An answer that was found in another way, by walking a block or from an analysis,
is not remembered.

Our ops report their changes as they happen; see `edits.py`. The others, such as functions and
returns, are compared with what they were, in `survey`.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.fingerprint import Fingerprint
from edgeir.dialects.core.lookups import QuickABCMeta
from edgeir.dialects.core.xdsl_compat import operands_of, ops_inside

Q = TypeVar("Q", bound=Hashable)
T = TypeVar("T")

_MOST_VALUES = 2000
"""Checking answers that rest on more, as each beside a wide join does, takes quadratic time."""


class ReportingOp(IRDLOperation, metaclass=QuickABCMeta):
    """An op that tells the journal what is read from it, and what changes in it."""


@dataclass(slots=True)
class _Answer:
    answer: Any
    values: Sequence[int]
    """The `id` of each value that it rests on. The values would keep erased weights in memory."""
    held_at: int


class _Survey(NamedTuple):
    ops: list[Operation]
    silent_ops: list[Operation]
    """Those that do not report all of their changes."""
    silent: Fingerprint


class SharedAnswers:
    """The answers that ops have in common, and that no change ends; see `alike.py`."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, dict[Hashable, Any]] = {}
        self._numbers: dict[Attribute, int] = {}
        self._by_id: dict[int, tuple[int, Attribute]] = {}
        """xDSL hashes in Python. An entry holds its attribute, so that no other gets that `id`."""

    def of(self, kind: Hashable, attrs: Iterable[Attribute]) -> dict[Hashable, Any]:
        by_id = self._by_id
        numbers = [(by_id.get(id(attr)) or self._number(attr))[0] for attr in attrs]
        return self._answers.setdefault((kind, *numbers), {})

    def _number(self, attr: Attribute) -> tuple[int, Attribute]:
        number = len(self._by_id)
        with suppress(TypeError):  # A user's attribute may hold a list, and then has no equal.
            number = self._numbers.setdefault(attr, number)
        self._by_id[id(attr)] = number, attr
        return self._by_id[id(attr)]


class Journal:
    """What has changed in one run of a pipeline. Its tables go by `id`: xDSL hashes in Python."""

    def __init__(self) -> None:
        self.clock = 0
        """It advances with every change, and also with one that is then undone."""
        self.reads: dict[int, Sequence[SSAValue]] | None = None
        """The operands and results that the running question has read, if it can be remembered."""
        self.swapped: set[int] = set()
        """The ops whose operands are exchanged for a while. No answer is used or kept meanwhile."""
        self._rests_on: list[int] = []
        """The values behind the answers that the running question has got to its own questions."""
        self._touched_at: dict[int, int] = {}
        self._answers: dict[int, dict[Any, _Answer]] = {}
        self._surveys: dict[int, _Survey] = {}
        self.shared = SharedAnswers()

    def ask(self, evaluate: Callable[[Q, Operation], T], question: Q, op: Operation) -> T:
        """`evaluate(question, op)`, or what that gave before."""
        if self.swapped:
            return evaluate(question, op)
        answers = self._answers.get(id(op))
        known = answers and answers.get(question)
        if known and (known.held_at == self.clock or self._holds(known)):
            if self.reads is not None:
                self._rests_on += known.values
            answer: T = known.answer
            return answer
        if not isinstance(op, ReportingOp) or op.regions or op.parent is None:
            return evaluate(question, op)
        clock, outer, outer_rests_on = self.clock, self.reads, self._rests_on
        self.reads, self._rests_on = {}, []
        reads, values = self.reads, self._rests_on
        try:
            answer = evaluate(question, op)
        finally:
            values += map(id, islice(chain.from_iterable(reads.values()), _MOST_VALUES))
            is_traced = self.reads is reads and len(values) < _MOST_VALUES
            if is_traced and outer is not None:
                outer_rests_on += values
            self.reads, self._rests_on = outer if is_traced else None, outer_rests_on
        if is_traced and self.clock == clock:
            self._answers.setdefault(id(op), {})[question] = _Answer(
                answer, array("Q", values), clock
            )
        return answer

    def _holds(self, known: _Answer) -> bool:
        touched_at, held_at = self._touched_at, known.held_at
        for value in known.values:
            if value in touched_at and touched_at[value] > held_at:
                return False
        known.held_at = self.clock
        return True

    def rests_only_on(self, op: Operation, question: Hashable) -> bool:
        """Whether an answer is remembered that read no values but the op's own."""
        known = self._answers.get(id(op), {}).get(question)
        if known is None or known.held_at != self.clock:
            return False
        return {*map(id, operands_of(op)), *map(id, op.results)}.issuperset(known.values)

    def ask_of_all(self, question: tuple[Any, ...], root: Operation) -> Any:
        """The answer about all of a root that has just been surveyed. Any change ends it."""
        self.reads = None
        answers = self._answers.setdefault(id(root), {})
        if (known := answers.get(question)) is None or known.held_at != self.clock:
            clock = self.clock
            known = answers[question] = _Answer(_evaluate(question, root), (), clock)
        return known.answer

    def touch(self, values: Iterable[SSAValue]) -> None:
        self.clock += 1
        for value in values:
            self._touched_at[id(value)] = self.clock

    def touch_op(self, op: Operation) -> None:
        """The op comes, goes or changes."""
        if op.regions:  # The ops inside can read it through no value.
            self.forget()
        self._answers.pop(id(op), None)
        self.touch((*operands_of(op), *op.results))

    def rewire(self, op: Operation, old: SSAValue, new: SSAValue) -> None:
        """One operand of the op is replaced."""
        self._answers.pop(id(op), None)
        self.touch((old, new))

    def forget(self) -> None:
        """Anything may have changed."""
        self.clock += 1
        self._answers.clear()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Around code that may change the program in ways that nothing reports."""
        token = current_journal.set(None)
        try:
            yield
        finally:
            current_journal.reset(token)
            self.forget()

    def survey(self, root: Operation) -> list[Operation]:
        """The ops inside a root. Those that do not report their changes are checked on the way."""
        ops = ops_inside(root)
        if (before := self._surveys.get(id(root))) is not None and before.ops == ops:
            silent = before.silent_ops
        else:
            silent = [op for op in ops if op.regions or not isinstance(op, ReportingOp)]
        now = self._surveys[id(root)] = _Survey(ops, silent, Fingerprint([root, *silent]))
        if before is None or before.silent.rest != now.silent.rest:
            self.forget()
        elif before.silent.operands != now.silent.operands or before.ops != ops:
            pairs = zip(before.silent.operands, now.silent.operands, strict=True)
            self.touch(value for old, new in pairs if old != new for value in (*old, *new))
        return ops


def _evaluate(question: tuple[Any, ...], op: Operation) -> Any:
    return question[0](op, *question[1:])


current_journal: ContextVar[Journal | None] = ContextVar("journal", default=None)


@contextmanager
def journaling() -> Iterator[Journal]:
    """Keep a journal. A pipeline that runs inside another shares that one's."""
    token = current_journal.set(journal := current_journal.get() or Journal())
    try:
        yield journal
    finally:
        current_journal.reset(token)


def remembered(question: Callable[..., T], op: Operation, *arguments: Hashable) -> T:
    """`question(op, *arguments)`, which must depend on nothing else but the program."""
    if (journal := current_journal.get()) is None:
        return question(op, *arguments)
    answer: T = journal.ask(_evaluate, (question, *arguments), op)
    return answer


def remembered_of_all(question: Callable[..., T], root: Operation, *arguments: Hashable) -> T:
    """`remembered`, for a question that walks all of a module."""
    if (journal := current_journal.get()) is None or journal.swapped or root.parent is not None:
        return question(root, *arguments)
    journal.survey(root)
    answer: T = journal.ask_of_all((question, *arguments), root)
    return answer


def leave_values() -> None:
    """The running question looks at more than values, so its answer will not be remembered."""
    if (journal := current_journal.get()) is not None:
        journal.reads = None


def touch(values: Iterable[SSAValue]) -> None:
    """The values gain or lose a use, perhaps by an op that does not report that."""
    if (journal := current_journal.get()) is not None:
        journal.touch(values)


def forget() -> None:
    """Code is about to run that may change the program in ways that nothing reports."""
    if (journal := current_journal.get()) is not None:
        journal.forget()


def time_of_last_change() -> int | None:
    """The journal's clock, if there is a journal. Between passes it tells of every change."""
    return None if (journal := current_journal.get()) is None else journal.clock
