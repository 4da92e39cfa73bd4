"""Questions about all the users of a value. If each user asks, the time is quadratic."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, TypeVar

from xdsl.ir import Operation, SSAValue

from edgeir.passes.rewrite.analyses import cached_analysis
from edgeir.passes.rewrite.matching import Declined

T = TypeVar("T")

_MANY_USES = 64


def _answers(_: Operation) -> dict[Hashable, Any]:
    return {}


def once_if_wide(question: Callable[..., T], value: SSAValue, *arguments: Hashable) -> T:
    """`question(value, *arguments)`, which may decline.

    For a value of many uses it is the answer from when this run first asked. So it may tell
    whether a rewrite is worth making, but never whether it is right.
    """
    if not value.has_more_than_one_use() or not any(islice(value.uses, _MANY_USES, None)):
        return question(value, *arguments)
    answers, key = cached_analysis(_answers, value.owner), (question, value, *arguments)
    if key not in answers:
        try:
            answers[key] = question(value, *arguments)
        except Declined as declined:
            answers[key] = Declined(str(declined))
            raise
    answer: T = answers[key]
    if isinstance(answer, Declined):
        raise Declined(str(answer))
    return answer
