"""Drops each `require` of our own patterns in turn, and asks the pattern checker for the fault.

    python test/bench/dropped_guards.py PASS [--under FOLDER] [--effort N] [--only FILE:LINE...]

The guards come in a seeded random order, so that a run which is cut short is a fair sample. The
checker does not see a dropped condition, whose numbers would be hints. The condition is evaluated
aside, to tell why a guard got no counterexample.
"""

import argparse
import ast
import gc
import inspect
import sys
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from types import CodeType, FunctionType, ModuleType

from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.checker.building import build_program
from edgeir.passes.checker.search import Search
from edgeir.passes.checker.subjects import subjects_in
from edgeir.passes.checker.trial import Examiner

PASSES = Path(__file__).resolve().parents[2] / "passes"
MOST_PATTERNS = 3
"""A guard in a helper is tried through so many of the patterns that call it, the nearest first."""

OUTCOMES = {
    "found": "a counterexample, on which the pattern is right with the guard",
    "right": "the pattern fired where the guard would have declined, and was always right",
    "backed": "wherever the guard would have declined, something else did",
    "always true": "the guard was reached, and would never have declined",
    "not reached": "no program got as far as the guard",
}


@dataclass
class Guard:
    function: FunctionType
    statement: ast.Expr
    subjects: list = field(default_factory=list)
    values: list = field(default_factory=list)
    """What the condition was, each time that the latest program reached it."""

    @property
    def place(self):
        path = Path(self.function.__code__.co_filename).resolve()
        return f"{path.relative_to(PASSES)}:{self.statement.lineno}"

    @contextmanager
    def dropped(self):
        whole, names = self.function.__code__, self.function.__globals__
        condition = compile(ast.Expression(self.statement.value.args[0]), "guard", "eval")

        def evaluate_aside():
            trace = sys.gettrace()
            sys.settrace(None)
            try:
                self.values.append(bool(eval(condition, names | dict(sys._getframe(1).f_locals))))
            except Exception:
                self.values.append(False)
            finally:
                sys.settrace(trace)

        names["evaluate_aside"] = evaluate_aside
        self.function.__code__ = without(whole, self.statement)
        try:
            yield
        finally:
            self.function.__code__ = whole


def without(code, statement):
    """The code of a function, less one statement but with the variables that it assigns."""

    class Drop(ast.NodeTransformer):
        def visit_Expr(self, node):
            if node.lineno != statement.lineno:
                return node
            kept = [ast.Expr(each) for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]
            # The dead branch keeps the function's closure as it is.
            dead = ast.If(ast.Constant(False), [node], [])
            aside = ast.Expr(ast.Call(ast.Name("evaluate_aside", ast.Load()), [], []))
            return [ast.copy_location(each, node) for each in (*kept, dead, aside)]

    tree = ast.fix_missing_locations(Drop().visit(ast.parse(Path(code.co_filename).read_text())))
    codes = codes_in(compile(tree, code.co_filename, "exec"))
    key = code.co_qualname, code.co_firstlineno
    return next(each for each in codes if (each.co_qualname, each.co_firstlineno) == key)


def codes_in(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def functions_in(each, names):
    """The functions of `passes/` that an object stands for, if code has these names."""
    each = getattr(each, "rewrite", None) or each
    for wrapped in ("__wrapped__", "__func__", "fget", "func"):
        if inspect.getattr_static(each, wrapped, None):
            each = getattr(each, wrapped)
    if isinstance(each, FunctionType):
        if PASSES in Path(each.__code__.co_filename).resolve().parents:
            yield each
    elif isinstance(each, type | ModuleType):
        members = [m for name, m in vars(each).items() if isinstance(each, type) or name in names]
        for member in members:
            if not isinstance(member, type | ModuleType):
                yield from functions_in(member, ())


def called_by(pattern):
    """The functions that a pattern's code names, directly or not, each with its distance."""
    pending = [(f, 0) for root in (pattern, type(pattern)) for f in functions_in(root, ())]
    distances = dict(pending)
    for function, distance in pending:
        names = sorted({name for code in codes_in(function.__code__) for name in code.co_names})
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        for each in (*map(function.__globals__.get, names), *cells):
            for callee in functions_in(each, names):
                if callee not in distances and ".passes.rewrite." not in callee.__module__:
                    distances[callee] = distance + 1
                    pending.append((callee, distance + 1))
    return distances


def requires_in(path):
    statements = (node for node in ast.walk(ast.parse(path.read_text())) if type(node) is ast.Expr)
    return [each for each in statements if ast.unparse(each).startswith("require(")]


def guards_of(pipeline, folder):
    """The guards under a folder that the pipeline's patterns can call, and how many there are."""
    callers = defaultdict(list)
    for subject in subjects_in(pipeline):
        for function, distance in called_by(subject.pattern).items():
            callers[function].append((distance, subject))
    statements = {path: requires_in(path) for path in folder.rglob("*.py")}
    guards = {}
    for function, subjects in callers.items():
        lines = {line for *_, line in function.__code__.co_lines()}
        nearest = [subject for _, subject in sorted(subjects, key=lambda each: each[0])]
        for statement in statements.get(Path(function.__code__.co_filename).resolve(), ()):
            if statement.lineno in lines:
                guard = Guard(function, statement, nearest[:MOST_PATTERNS])
                guards.setdefault(guard.place, guard)
    return [guards[place] for place in sorted(guards)], sum(map(len, statements.values()))


@dataclass(frozen=True)
class Observer(Examiner):
    """Sorts the programs of a search by what the dropped guard would have made of them."""

    guard: Guard
    seen: dict

    def examine(self, program, seed):
        self.guard.values.clear()
        trial = super().examine(program, seed)
        if self.guard.values and all(self.guard.values):
            self.seen["always true"][""] += 1
        elif self.guard.values and trial.is_right:
            self.seen["right"][""] += 1
        elif self.guard.values and trial.fault is None:
            self.seen["backed"][trial.unjudged or trial.run.guard.reason] += 1
        return trial


def outcome_of(guard, seed, effort):
    seen = defaultdict(Counter)
    for subject in guard.subjects:
        examiner = Observer(subject, Tolerance(), guard, seen)
        search = Search(examiner, seed, effort / len(guard.subjects))
        faults = search.run((), lambda: None)
        while True:
            with guard.dropped():
                wrong = next(faults, None)
            if wrong is None:
                break
            whole = examiner.examine(build_program(wrong.sketch.copy()), wrong.seed)
            if whole.fault is None:
                return "found", f"{subject.name}: {wrong.fault.message}"
            print(f"{subject.name} is wrong as it stands: {whole.fault.message}")
    for outcome in OUTCOMES:
        if counts := seen[outcome]:
            return outcome, f"{counts.total()} programs {counts.most_common(1)[0][0]}"
    return "not reached", ", ".join(subject.name for subject in guard.subjects)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pipeline", metavar="PASS")
    parser.add_argument("--under", default="", metavar="FOLDER", help="a folder of passes/")
    parser.add_argument("--only", nargs="+", default=[""], metavar="FILE:LINE")
    parser.add_argument("--first", type=int, metavar="N", help="stop after so many guards")
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    guards, total = guards_of(flags.pipeline, PASSES / flags.under)
    print(f"{len(guards)} of {total} guards belong to these patterns")
    Random(0).shuffle(guards)
    gc.set_threshold(100_000)
    seconds = defaultdict(list)
    for guard in [g for g in guards if g.place.endswith(tuple(flags.only))][: flags.first]:
        start = time.process_time()
        outcome, detail = outcome_of(guard, flags.seed, flags.effort)
        seconds[outcome].append(spent := time.process_time() - start)
        reason = ast.unparse(guard.statement.value.args[1])
        print(f"{outcome:11} {spent:4.1f} s  {guard.place} {reason} | {detail[:150]}", flush=True)
    for outcome, meaning in OUTCOMES.items():
        if each := seconds[outcome]:
            print(f"{len(each):3} {outcome}, in a median of {median(each):.1f} s: {meaning}")


if __name__ == "__main__":
    main()
