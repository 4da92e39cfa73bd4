"""The inference rules, against hand-written types, Python's slices and enumeration."""

import random
from inspect import Parameter, signature
from itertools import product
from operator import attrgetter
from pathlib import Path

import pytest
from xdsl.ir import Block

from edgeir.dialects import relax
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.symbolic import evaluate
from support.ir import parse

OPERATORS = {
    op.name: op
    for op in relax.Relax.operations
    if issubclass(op, Operator) and not op.__module__.endswith(".structure")
}


def tensor(*dims, dtype="float32"):
    return Block(arg_types=[relax.tensor_type(dims, dtype)]).args[0]


def dims_of(value, **sizes):
    return [evaluate(dim, sizes) for dim in relax.info_of(value).dims]


def test_every_rule_gives_exactly_the_written_type():
    text = Path(__file__).with_name("operators.mlir").read_text()
    ops = [op for op in parse(text).walk() if isinstance(op, Operator)]
    assert {op.name for op in ops} == OPERATORS.keys()
    assert [(op.name, str(op.infer_type())) for op in ops] == [
        (op.name, str(op.result.type)) for op in ops
    ]


def test_slices_are_as_long_as_pythons():
    rng = random.Random(0)
    bounds = [*range(-8, 9), 2**63 - 1, -(2**63), "m", "-m", "m - 3", "n", "n - 2", "n - m"]
    for _ in range(300):
        begin, end, stride = rng.choice(bounds), rng.choice(bounds), rng.choice([-3, -1, 1, 2])
        result = relax.strided_slice(tensor("n", 5), [0, 1], [begin] * 2, [end] * 2, [stride] * 2)
        for n, m in product([0, 1, 4, 11], [0, 2, 7]):
            cut = slice(*(eval(str(bound), {"n": n, "m": m}) for bound in (begin, end)), stride)
            assert dims_of(result, n=n, m=m) == [len(range(n)[cut]), len(range(5)[cut])]


@pytest.mark.parametrize("ceil_mode", [False, True])
def test_pooling_counts_the_windows(ceil_mode):
    for kernel, stride, before, after in product([1, 2, 3], [1, 2, 3], [0, 1], [0, 1]):
        padding = [before, before, after, after]
        result = relax.max_pool2d(tensor(1, 1, "h", 7), kernel, stride, padding, 1, ceil_mode)
        for h in range(3, 10):
            expected = []
            for size in h, 7:
                reach = before + size + after + (stride - 1) * ceil_mode
                starts = range(0, reach - kernel + 1, stride)
                expected.append(len(starts) - (ceil_mode and starts[-1] >= before + size))
            assert dims_of(result, h=h)[2:] == expected


@pytest.mark.parametrize(
    "index_map",
    [
        lambda i, j: (j, i),
        lambda i, j: (i // 4, j, i % 4),
        lambda i, j: (i * 6 + j,),
        lambda i, j: (i // 8, i // 2 % 4, i % 2, 5 - j),
        lambda i, j: (i + 2, j, 0),
    ],
)
def test_a_transformed_layout_just_holds_every_index(index_map):
    result = relax.layout_transform(tensor("n", 6), index_map)
    for n in 8, 9, 19:
        images = [index_map(i, j) for i, j in product(range(n), range(6))]
        assert dims_of(result, n=n) == [max(axis) + 1 for axis in zip(*images, strict=True)]


@pytest.mark.parametrize("cuts", [[2, 5], [3, 3, 20], [5, 2], [0, 4]])
def test_parts_lie_between_the_cuts(cuts):
    parts = relax.info_of(relax.split(tensor("n"), cuts))
    for n in range(8):
        expected = [len(range(n)[a:b]) for a, b in zip([0, *cuts], [*cuts, n], strict=True)]
        assert [evaluate(part.dims[0], {"n": n}) for part in parts] == expected


def test_attention_builders_choose_and_order_operands():
    x, bias = tensor(1, 4, 2, 8), tensor(1, 2, 4, 4)
    assert isinstance(relax.attention(x, x, x).owner, relax.AttentionOp)
    assert relax.attention(x, x, x, bias, 0.5).owner.bias is bias
    starts, longest = tensor(3, dtype="int32"), tensor(dtype="int32")
    op = relax.attention_var_len(x, x, x, starts, longest).owner
    assert (op.seqstart_k, op.max_seqlen_q, op.max_seqlen_k) == (starts, longest, longest)


def test_builders_have_tvms_arguments_and_defaults():
    tvm_ops = pytest.importorskip("tvm.relax.op")
    for name, op in OPERATORS.items():
        path = name.removeprefix("relax.").replace("dist.", "distributed.")
        theirs = signature(attrgetter(path)(tvm_ops)).parameters
        ours = signature(getattr(relax, name.rpartition(".")[2])).parameters
        assert list(ours) == [*theirs, "result_type"], name
        for option, spec in op.property_specs().items():
            default = theirs[option].default
            if default not in (None, Parameter.empty):
                default = spec.constr.normalize(default)
            assert ours[option].default == default, (name, option)
