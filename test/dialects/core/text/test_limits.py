"""Text that asks for too much is refused, and what lies just within a limit works."""

import gc
import sys

import pytest
from xdsl.dialects.builtin import f32
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import to_array
from edgeir.dialects.core.limits import MAX_RANK, MAX_TEXT_NESTING
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.text import PrintOptions, to_text
from support.fuzz_targets.text import checked, run, target
from support.ir import function
from support.mutation import capped, failures, fuzz, outcome


def holding(attribute):
    return f"module attributes {{a = {attribute}}} {{}}"


def aliases(first, link, count):
    """`link` defines each alias by the one before, `#a`."""
    links = (f"#a{i + 1} = {link.replace('#a', f'#a{i}')}\n" for i in range(count))
    return f"#a0 = {first}\n{''.join(links)}"


def refusal(text):
    kind, message = outcome(run, text)
    assert kind == "message", message
    return message.partition("\n")[0]


NESTED = {
    "regions": lambda n: "module {" * n + "}" * n,
    "generic regions": lambda n: '"builtin.module"() ({' * n + "^bb0:" + "}) : () -> ()" * n,
    "arrays": lambda n: holding("[" * n + "]" * n),
    "dictionaries": lambda n: holding("{a = " * n + "1" + "}" * n),
    "types": lambda n: holding("tuple<" * n + ">" * n),
    "locations": lambda n: "module {} loc(" + '"a"(' * (n - 1) + '"a"' + ")" * n,
    "aliases": lambda n: aliases("[]", "[#a]", n - 1) + holding(f"#a{n - 1}"),
    "aliases read ahead": lambda n: (
        f"module {{}} loc(#a{n - 1})\n" + aliases('loc("a")', 'loc("a"(#a))', n - 1)
    ),
    "affine sums": lambda n: holding(f"affine_map<(d0) -> ({'d0 + ' * (n - 1)}d0)>"),
}


@pytest.mark.parametrize("nested", NESTED.values(), ids=NESTED)
def test_nesting_works_up_to_the_limit(nested):
    limit = sys.getrecursionlimit()
    run(nested(MAX_TEXT_NESTING))
    for depth in MAX_TEXT_NESTING + 1, 3000:
        assert "error: this is nested too deeply: over 100 levels" in refusal(nested(depth))
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(("first", "link"), [("1", "[#a, #a]"), ('loc("a")', "loc(fused[#a, #a])")])
def test_aliases_cannot_double_for_ever(first, link):
    assert "stands for too much" in refusal(aliases(first, link, 60) + holding("#a60"))


@pytest.mark.parametrize("shaped", ["tensor<{}f32>", "memref<{}f32>", "vector<{}f32>"])
def test_rank_is_limited(shaped):
    run(holding(shaped.format("1x" * MAX_RANK)))
    for rank in MAX_RANK + 1, 50_000:
        assert "a shape has at most 64 dimensions" in refusal(holding(shaped.format("1x" * rank)))


def test_no_op_can_be_built_with_a_higher_rank():
    with pytest.raises(VerifyException, match="result must have at most 64 dimensions"):
        function(lambda x: tfl.expand_dims(x, 0), tensor_type(f32, [1] * MAX_RANK))


def test_an_integer_that_could_not_be_read_back_is_refused():
    assert "at most 1000 digits" in refusal(holding(f"0x{'F' * 900} : i9999"))


@pytest.mark.parametrize(
    ("element", "type", "value"), [("7", "i8", 7), ('"a"', "!tf_type.string", b"a")]
)
def test_a_huge_splat_costs_nothing(element, type, value):
    tensor = f"tensor<1000000x1000000x{type}>"
    attribute = f"dense<{element}> : {tensor}"
    with capped():
        module = checked(f'%0 = "tfl.pseudo_const"() <{{value = {attribute}}}> : () -> {tensor}')
        assert attribute in to_text(module, PrintOptions(elide_larger_than=1))
        assert to_array(module.ops.first.value)[999_999, 5] == value


@pytest.mark.parametrize(
    "text",
    [
        f'%a{"_1" * 50_000}x = "x.a"() : () -> i1',
        "func.func @f() {" + "".join(f"cf.br ^b{i} ^b{i}:" for i in range(1000)) + "return}",
    ],
    ids=["long name", "many blocks"],
)
def test_work_is_not_quadratic(text):
    assert outcome(run, text) == ("result", "")


def test_a_chain_far_longer_than_the_stack_is_read_printed_and_freed():
    count, type = 5 * sys.getrecursionlimit(), "tensor<2xf32>"
    ops = "".join(f'%{i + 1} = "tfl.neg"(%{i}) : ({type}) -> {type}\n' for i in range(count))
    module = checked(f"func.func @f(%0: {type}) -> {type} {{\n{ops} return %{count} : {type}}}")
    assert f"func.return %{count} :" in to_text(module)
    del module
    assert gc.collect() > count


def test_damaged_lit_tests_end_in_a_result_or_a_located_message():
    outcomes = fuzz(target(), range(300))
    assert not failures(outcomes)
    assert outcomes.keys() == {"result", "message"}
