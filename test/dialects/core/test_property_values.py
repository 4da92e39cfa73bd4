"""`op.padding` is an xDSL attribute that compares as the value that its author has in mind."""

import copy

import numpy as np
import pytest
from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, StringAttr, f32, i32

from edgeir.dialects import ethosu, loco, relax, tfl
from edgeir.dialects.core.constraints import Property
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import pattern, producer, rebuild, require
from edgeir.tools.testing import rewrite
from support.ir import function, op_names, parse, to_text

X = tfl.const(np.ones((1, 4, 4, 1), np.float32))
WINDOW = {"filter_height": 2, "filter_width": 2, "stride_h": 2, "stride_w": 1}
POOL = tfl.max_pool_2d(X, padding="SAME", **WINDOW).owner
SQUEEZE = tfl.squeeze(X, squeeze_dims=[0, 3]).owner
LEAKY = tfl.leaky_relu(X, alpha=0.2).owner
MEAN = tfl.mean(X, [1], keep_dims=True).owner
SUM = relax.sum(relax.const(np.ones((2, 3), np.float32)), axis=1, keepdims=False).owner


@pytest.mark.parametrize(
    ("option", "right", "wrong"),
    [
        (POOL.padding, "SAME", "VALID"),
        (POOL.padding, StringAttr("SAME"), StringAttr("VALID")),
        (POOL.fused_activation_function, "NONE", "RELU"),
        (POOL.stride_h, 2, 0),
        (POOL.stride_h, 2.0, 2.5),
        (POOL.stride_h, np.int32(2), None),
        (POOL.stride_h, POOL.filter_width, POOL.stride_w),
        (POOL.stride_h, IntegerAttr(2, i32), IntegerAttr(1, i32)),
        (LEAKY.alpha, 0.2, 0.2001),
        (MEAN.keep_dims, True, False),
        (SQUEEZE.squeeze_dims, [0, 3], [0]),
        (SQUEEZE.squeeze_dims, (0, 3), (3, 0)),
        (SUM.axis, 1, [0]),
        (SUM.keepdims, False, True),
    ],
)
def test_equality_in_either_order(option, right, wrong):
    assert (option == right, right == option, option != right) == (True, True, False)
    assert (option == wrong, wrong == option, option != wrong) == (False, False, True)
    assert option in (wrong, right)


def test_sets_order_truth_and_match():
    assert POOL.padding in {"SAME"}
    assert {2: "two"}[POOL.stride_h] == "two"
    assert 1 < POOL.stride_h <= 2
    assert LEAKY.alpha <= 0.2
    assert MEAN.keep_dims
    assert not SUM.keepdims
    assert 3 in SQUEEZE.squeeze_dims
    match POOL.padding, POOL.stride_h, SQUEEZE.squeeze_dims, POOL.padding:
        case "SAME", 2, [0, 3], StringAttr(data="SAME"):
            pass
        case _:
            pytest.fail("no case matches")


@pytest.mark.parametrize(
    ("option", "impossible"),
    [(POOL.padding, "same"), (POOL.padding, 1), (POOL.stride_h, "2"), (MEAN.keep_dims, "true")],
)
def test_a_value_that_the_property_never_has_is_an_error(option, impossible):
    with pytest.raises(ValueError, match=rf"the property '\w+' is .* never {impossible!r}"):
        assert option != impossible


@pytest.mark.parametrize("dialect", [tfl.TFL, loco.Loco, relax.Relax, ethosu.EthosU])
def test_every_enum_of_a_dialect_refuses_a_misspelt_value(dialect):
    enums = [
        (kind, name, definition.constr)
        for kind in dialect.operations
        for name, definition in kind.get_irdl_definition().properties.items()
        if isinstance(definition.constr, Property)
        and definition.constr.description.startswith('one of "')
    ]
    assert enums
    for kind, name, enum in enums:
        choice = enum.description.split('"')[1]
        op = kind.__new__(kind)
        op.properties = {name: enum.encode(choice)}
        assert getattr(op, name) == choice
        with pytest.raises(ValueError, match="option"):
            assert getattr(op, name) != f"{choice}_"


def test_it_is_still_the_attribute():
    assert isinstance(POOL.padding, StringAttr)
    assert (POOL.padding.data, POOL.stride_h.value.data) == ("SAME", 2)
    assert str(POOL.stride_h) == "2 : i32"
    assert [each.value.data for each in SQUEEZE.squeeze_dims] == [0, 3]
    assert isinstance(SQUEEZE.squeeze_dims, ArrayAttr)
    assert copy.deepcopy(POOL.padding) == StringAttr("SAME")


def test_ops_store_the_real_attribute():
    pool = rebuild(POOL, stride_w=POOL.stride_h).owner
    pool.padding = POOL.padding
    assert {type(attr) for attr in pool.properties.values()} == {StringAttr, IntegerAttr}


@pytest.mark.parametrize(("activation", "last"), [("NONE", "sub"), ("RELU", "neg")])
def test_a_guard_on_a_property_holds_a_pattern_back(activation, last):
    @pattern
    def distribute(op: tfl.NegOp):
        add = producer(op.input, tfl.AddOp)
        require(add.fused_activation_function != "RELU", "the sum is clamped")
        return tfl.sub(tfl.mul(add.lhs, -1), add.rhs)

    module = function(
        lambda x: tfl.neg(tfl.add(x, x, fused_activation_function=activation)),
        tensor_type(f32, [2]),
    )
    assert op_names(parse(rewrite(to_text(module), distribute)))[-1] == last
