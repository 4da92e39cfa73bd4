import subprocess
from dataclasses import dataclass
from typing import Literal

import pytest
from xdsl.dialects.builtin import IntegerAttr, i32

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.liveness import Liveness
from edgeir.passes import (
    Instrumentation,
    NamedPipeline,
    Pass,
    parse_pipeline,
    register_pass,
    run_pipeline,
)
from support.ir import parse
from support.mlir_opt import PROGRAM, needs_mlir_opt

TWO_FUNCTIONS = "func.func @f() { return }\nfunc.func @g() { return }"


@register_pass
@dataclass(frozen=True)
class Typed(Pass):
    name = "test-typed"
    anchor = "func.func"

    flag: bool = False
    count: int = 1
    ratio: float | None = None
    mode: Literal["fast", "exact"] = "fast"
    text: str = ""
    sizes: tuple[int, ...] = ()
    names: tuple[str, ...] = ()

    def run(self, op, shared):
        shared.count("runs")


@register_pass
@dataclass(frozen=True)
class Analyze(Pass):
    name = "test-analyze"
    anchor = "func.func"
    read_only = True

    def run(self, op, shared):
        shared.analysis(Liveness, op)


@register_pass
@dataclass(frozen=True)
class CountUp(Pass):
    """Changes the module `times` times."""

    name = "test-count-up"
    key: str
    times: int = 1

    def run(self, op, shared):
        done = op.attributes[self.key].value.data if self.key in op.attributes else 0
        op.attributes[self.key] = IntegerAttr(min(done + 1, self.times), i32)


@register_pass
@dataclass(frozen=True)
class Twice(NamedPipeline):
    name = "test-twice"
    count: int = 2

    def passes(self):
        return f"cse,test-typed{{count={self.count}}}"


class Log(Instrumentation):
    def __init__(self):
        self.passes, self.analyses = [], 0

    def before_pass(self, step, op):
        symbol = op.properties.get("sym_name")
        self.passes.append(getattr(step, "key", step.name) + (f"@{symbol.data}" if symbol else ""))

    def before_analysis(self, name, op):
        self.analyses += 1


def log_of(pipeline):
    run_pipeline(parse(TWO_FUNCTIONS), pipeline, instrumentations=[log := Log()])
    return log


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("", ""),
        (" cse , dce ", "cse,dce"),
        (
            "builtin.module(func.func(cse,canonicalize{max-iterations=1}))",
            "func.func(cse,canonicalize{max-iterations=1})",
        ),
        (
            "test-typed,test-typed,cse,test-typed",
            "func.func(test-typed,test-typed),cse,func.func(test-typed)",
        ),
        ("test-twice{count=5}", "cse,func.func(test-typed{count=5})"),
        (
            "fixpoint{strategy=restart}(test-typed)",
            "fixpoint{strategy=restart}(func.func(test-typed))",
        ),
        ("builtin.module(cse),dce", "cse,dce"),
        ("builtin.module(builtin.module(cse))", "builtin.module(cse)"),
        ("xdsl-cse,cse", "xdsl-cse,cse"),
        ("cse,any(dce)", "cse,any(dce)"),
        ("canonicalize{  max-iterations=10 top-down=true}", "canonicalize{max-iterations=10}"),
    ],
)
def test_pipeline_prints_as_it_parses(text, expanded):
    printed = str(parse_pipeline(text))
    assert printed == f"builtin.module({expanded})"
    assert parse_pipeline(printed) == parse_pipeline(text)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("flag", Typed(flag=True)),
        ("flag=false count=-3 ratio=1e-3", Typed(count=-3, ratio=0.001)),
        ("mode=exact sizes=1,2,3", Typed(mode="exact", sizes=(1, 2, 3))),
        ("sizes={4,5}", Typed(sizes=(4, 5))),
        ("text=a,b", Typed(text="a,b")),
        ("""text="a \\"b\\" {c}" """, Typed(text='a "b" {c}')),
        ("""names=x:0,"a,b",'c d',"" """, Typed(names=("x:0", "a,b", "c d", ""))),
        ("text=dir\\file", Typed(text="dir\\file")),
    ],
)
def test_options_are_typed_and_print_back(options, expected):
    pipeline = parse_pipeline(f"test-typed{{{options}}}")
    assert pipeline.steps[0].steps == [expected]
    assert parse_pipeline(str(pipeline)) == pipeline


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (
            "cse,canonicalise",
            5,
            "'canonicalise' is not a registered pass; did you mean 'canonicalize'?",
        ),
        ("fixpoint{x=1}(cse)", 10, "no option 'x'; it has strategy (default: saturate), max"),
        ("test-typed{cuont=1}", 12, "'test-typed' has no option 'cuont'; did you mean 'count'?"),
        ("test-typed{count=x}", 12, "the option 'count' needs an integer, not 'x'"),
        ("test-typed{count}", 12, "the option 'count' needs a value"),
        (
            "test-typed{mode=exakt}",
            12,
            "needs one of fast, exact, not 'exakt'; did you mean 'exact'?",
        ),
        ('test-typed{text="a}', 17, "this quotation mark is never closed"),
        ("test-count-up", 1, "'test-count-up' needs the option 'key'"),
        ("func.func(symbol-dce)", 11, "'symbol-dce' runs on 'builtin.module', not on 'func.func'"),
        ("func.func(cse", 14, "expected ',' or ')'"),
        ("cse dce", 5, "expected ',' or the end of the pipeline"),
        ("cse,", 5, "expected the name of a pass"),
        ("fucn.func(cse)", 1, "did you mean 'func.func'?"),
        ("fixpoint{max-iterations=0}(cse)", 1, "must be at least 1"),
        ("fixpiont(cse)", 1, "did you mean 'fixpoint'?"),
        ("canonicalize{disable-patterns=merge_reshape}", 1, "did you mean 'merge_reshapes'?"),
        ("any(" * 60, 205, "pipelines may nest at most 50 deep"),
    ],
)
def test_mistake_gets_a_caret(text, column, message):
    with pytest.raises(DiagnosticError) as failure:
        parse_pipeline(text)
    first, _, caret = str(failure.value).split("\n")
    assert first.startswith(f"<pipeline>:1:{column}: error: ")
    assert message in first
    assert caret.index("^") == column - 1


@needs_mlir_opt
def test_mlir_opt_reads_our_pipeline_and_we_read_its():
    ours = parse_pipeline("func.func(cse,canonicalize{max-iterations=1}),symbol-dce")
    command = [PROGRAM, f"--pass-pipeline={ours}", "--dump-pass-pipeline"]
    dump = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert parse_pipeline(dump.partition("\n")[2]) == ours


def test_nested_pipeline_finishes_one_function_before_the_next():
    assert log_of("func.func(cse,dce),cse").passes == ["cse@f", "dce@f", "cse@g", "dce@g", "cse"]


@pytest.mark.parametrize(("strategy", "order"), [("saturate", "ababab"), ("restart", "aaabab")])
def test_fixpoint_strategies(strategy, order):
    steps = "test-count-up{key=a times=2},test-count-up{key=b}"
    assert "".join(log_of(f"fixpoint{{strategy={strategy}}}({steps})").passes) == order


def test_fixpoint_names_the_pass_that_keeps_changing():
    with pytest.raises(DiagnosticError, match=r"max-iterations=3; .* changed by test-count-up"):
        log_of("fixpoint{max-iterations=3}(cse,test-count-up{key=a times=9})")


@pytest.mark.parametrize(
    ("between", "computed"),
    [("print-op-stats", 2), ("strip-debuginfo", 2), ("cse", 4), ("func.func(cse)", 4)],
)
def test_analysis_is_cached_per_op_until_a_pass_drops_it(between, computed):
    assert log_of(f"test-analyze,{between},test-analyze").analyses == computed


def test_a_pass_that_cannot_be_made_is_a_located_error():
    register_pass(type("Abstract", (Pass,), {"name": "test-abstract"}))
    with pytest.raises(DiagnosticError, match="1:5: error: 'test-abstract' raised TypeError"):
        parse_pipeline("cse,test-abstract")
