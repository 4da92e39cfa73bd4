"""The pattern checker: it invents programs that a pattern matches, and seeks one that it breaks.

| File | Job |
|---|---|
| `sketch`, `building` | Programs in a form that is cheap to vary, and turning one into IR |
| `definitions` | What is read from the definitions of ops |
| `drawing`, `indices`, `options` | Seeded choices of sizes, types, constants and properties |
| `editing`, `growth`, `mutations` | Changing a sketch |
| `refusals`, `repair` | Mending a sketch until it is valid |
| `subjects`, `tracing`, `comparisons` | Applying a pattern, and watching its code run |
| `formulas` | Growing the whole of a formula that `match` asks for |
| `judging`, `trial` | Comparing results |
| `search`, `features`, `examples` | Keeping the programs that get further, and where to start |
| `shrinking`, `contrast`, `cases`, `checking`, `result` | What is reported |
"""

from collections.abc import Sequence

from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.checker.checking import Settings, check
from edgeir.passes.checker.result import PatternResult
from edgeir.passes.checker.subjects import subject_of, subjects_in

__all__ = ["PatternResult", "check_patterns"]


def check_patterns(
    *patterns: RewritePattern | ModulePass | str,
    examples: Sequence[Operation] = (),
    seed: int = 0,
    effort: float = 1,
    tolerance: Tolerance | None = None,
) -> list[PatternResult]:
    """Look for a program on which each pattern is wrong.

    A pass, or a pipeline as `-p` takes it, stands for its patterns. `examples` are modules to start
    from. The search takes time in proportion to `effort`, and goes the same way for one `seed`.
    """
    if effort <= 0:
        raise ValueError(f"the effort must be above 0, not {effort}")
    subjects = []
    for each in patterns:
        if isinstance(each, RewritePattern):
            subjects.append(subject_of(each))
        elif not isinstance(each, ModulePass | str):
            raise TypeError(f"{each!r} is neither a pattern nor a pass; does it lack @pattern?")
        elif found := subjects_in(each):
            subjects += found
        else:
            raise ValueError(f"'{each}' has no patterns")
    settings = Settings(seed, effort, tolerance or Tolerance(), examples)
    return [check(subject, settings) for subject in subjects]
