"""Holding the journal to the plain path: whatever it remembers is also worked out afresh."""

from collections import Counter
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from edgeir.dialects.core.alike import answers_for
from edgeir.dialects.core.fingerprint import fingerprint
from edgeir.dialects.core.journal import Journal, current_journal
from edgeir.passes.manager.pass_manager import _PassManager
from edgeir.passes.rewrite.pattern import Pattern


class Stale(BaseException):
    """It is no `Exception`, which a pipeline would turn into a diagnostic."""


def _said(answer):
    """Hazards hold nodes, which compare by identity."""
    return [(each.op, each.message) for each in answer] if isinstance(answer, list) else answer


@contextmanager
def auditing():
    """Raise `Stale` at the first answer that is out of date. Gives a count of those checked.

    A decline must come again for the same reason, so it shows long before a rewrite is missed.
    """
    ask, ask_of_all = Journal.ask, Journal.ask_of_all
    attempt, state_of = Pattern.attempt, _PassManager.state_of
    checked, reasons = Counter(), []

    def compare(kind, question, op, remembered, evaluate):
        token = current_journal.set(None)
        try:
            fresh = evaluate()
        except Exception as fault:
            fresh = fault
        finally:
            current_journal.reset(token)
        if fresh != remembered:
            raise Stale(f"{question} on {op.name}: remembered {remembered}, but it is {fresh}")
        checked[kind] += 1

    def noting_attempt(*arguments):
        declined = attempt(*arguments)
        reasons[:] = [str(declined)]
        return declined

    def audited_ask(journal, evaluate, question, op):
        asked = []

        def with_reason(question, op):
            asked.append(op)
            answer = evaluate(question, op)
            return answer, isinstance(question, Pattern) and reasons.pop()

        answer = ask(journal, with_reason, question, op)
        if not asked:
            kind = "declines" if answer[1] else "others"
            compare(kind, question, op, answer, lambda: with_reason(question, op))
        if evaluate is answers_for:
            for (ask_afresh, *arguments), shared in list((answer[0] or {}).items()):
                compare("shared", ask_afresh, op, shared, partial(ask_afresh, op, *arguments))
        return answer[0]

    def audited_ask_of_all(journal, question, root):
        answer = ask_of_all(journal, question, root)
        ask_afresh, *arguments = question
        compare(
            "of all", question, root, _said(answer), lambda: _said(ask_afresh(root, *arguments))
        )
        return answer

    def audited_state_of(manager, op):
        state = state_of(manager, op)
        compare("states", "the fingerprint", op, state, lambda: fingerprint(op))
        return state

    with (
        patch.object(Pattern, "attempt", noting_attempt),
        patch.multiple(Journal, ask=audited_ask, ask_of_all=audited_ask_of_all),
        patch.object(_PassManager, "state_of", audited_state_of),
    ):
        yield checked
