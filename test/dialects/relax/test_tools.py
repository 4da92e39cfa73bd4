"""relax programs as text, and in the tools that are not made for them."""

from pathlib import Path

import pytest
from xdsl.dialects.builtin import UnitAttr

from edgeir.dialects import relax
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import TYPE_ALIASES
from edgeir.dialects.core.text import PrintOptions
from edgeir.tools import diff, reduce
from support.ir import function, parse, to_text
from support.mlir_opt import mlir_opt, needs_mlir_opt

X = relax.tensor_type(["n", "2 * h + 1"], "float32", "cuda:0")
PLUGIN = """
from edgeir.dialects import relax
from edgeir.passes import pattern, pattern_pass

@pattern
def wrong_sign(op: relax.NegativeOp):
    return relax.abs(op.x)

pattern_pass("relax-test-wrong-sign", wrong_sign)
"""


@needs_mlir_opt
@pytest.mark.parametrize("name", ["structure.mlir", "operators.mlir", "pairs"])
def test_types_and_aliases_survive_mlir_opt(name):
    if name == "pairs":
        module = function(lambda x: [relax.tuple([relax.tuple([x, relax.shape_of(x)]), x])], X)
    else:
        module = parse((Path(__file__).parent / "ops" / name).read_text())
    module.attributes[TYPE_ALIASES] = UnitAttr()
    ours = to_text(module, PrintOptions(generic=True))
    assert name != "pairs" or ("!tensor0 = " in ours and "!tuple0 = " in ours)
    assert parse(mlir_opt(ours)).is_structurally_equivalent(module)


@pytest.mark.parametrize(
    ("dim", "message"),
    [
        ("n" + " mod m floordiv k" * 150, "nested more than 64 deep"),
        (" * ".join(["9" * 18] * 300), "does not fit 64 bits"),
        ("9" * 20, "does not fit 64 bits"),
    ],
    ids=["deep", "product", "literal"],
)
def test_outsize_dims_are_refused(dim, message):
    with pytest.raises(DiagnosticError, match=message):
        parse(f"func.func private @f(!relax.tensor<[{dim}]>)")


def test_diff_compares_every_field(tmp_path, capsys):
    def program(name, axis):
        def body(x):
            return relax.tuple([relax.shape_of(x), relax.softmax(x, axis)])

        (tmp_path / name).write_text(to_text(function(body, X)))
        return str(tmp_path / name)

    assert diff.main([program("a.mlir", 1), program("b.mlir", -1)]) == 0
    assert diff.main([program("a.mlir", 1), program("b.mlir", 0)]) == 1
    assert "elements differ" in capsys.readouterr().out


def test_reduce_finds_the_op_that_a_pass_gets_wrong(tmp_path, monkeypatch):
    def body(x):
        flat = relax.match_cast(relax.flatten(relax.exp(x)), relax.tensor_type(["k"], "float32"))
        halves = relax.split(relax.concat([flat, flat]), 2)
        return relax.tanh(relax.negative(relax.tuple_get_item(halves, 1))), relax.shape(["k"])

    monkeypatch.chdir(tmp_path)
    Path("a.mlir").write_text(to_text(function(body, X)))
    Path("wrong_sign.py").write_text(PLUGIN)
    flags = ["--load=wrong_sign.py", "-p", "relax-test-wrong-sign", "--verify-numerics"]
    assert reduce.main(["a.mlir", *flags, "-o", "small.mlir"]) == 0
    names = [op.name for op in parse(Path("small.mlir").read_text()).walk()]
    assert [name for name in names if name.startswith("relax.")] == ["relax.negative"]
