"""`match`: formulas written with builders."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f16, f32, i8, i16, i32
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def
from xdsl.traits import Commutative

from edgeir.dialects import loco, relax, tfl
from edgeir.dialects.core import F32, TENSOR, Builder, Elementwise, TensorOp, quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import ANY, either, match
from edgeir.passes.rewrite import formula_cache
from edgeir.passes.rewrite.matching import Declined
from support.ir import function, parse

MATRIX = tensor_type(f32, [2, 3])


def program(body, *types):
    """The op behind the first result, and the arguments."""
    block = function(body, *(types or [MATRIX] * body.__code__.co_argcount)).ops.first.body.block
    return block.last_op.operands[0].owner, *block.args


def why_not(op, formula, **options):
    with pytest.raises(Declined) as declined:
        match(op, formula, **options)
    return str(declined.value)


def softsign(x):
    return tfl.div(x, tfl.add(tfl.abs(x), 1))


@pytest.mark.parametrize(
    "body",
    [
        softsign,
        lambda x: tfl.div(x, tfl.add(1, tfl.abs(x))),
        lambda x: tfl.div(x, tfl.add(tfl.abs(x), np.ones((1, 3)))),
        lambda x: tfl.div(x, tfl.add(tfl.abs(x), 1, pot_scale_int16=False)),
    ],
)
def test_spellings(body):
    op, x = program(body)
    assert match(op, softsign).x is match(op.output, softsign).x is x


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (tfl.relu, "the value is the result of 'tfl.relu', not the result of 'tfl.div'"),
        (
            lambda x: tfl.div(x, tfl.add(tfl.neg(x), 1)),
            "'lhs' of 'tfl.add' is the result of 'tfl.neg', not the result of 'tfl.abs'",
        ),
        (
            lambda x: tfl.div(x, tfl.add(tfl.abs(x), 1, fused_activation_function="RELU6")),
            "'tfl.add' has fused_activation_function='RELU6', not 'NONE'",
        ),
        (lambda x: tfl.div(x, tfl.add(2, tfl.abs(x))), "'lhs' of 'tfl.add' is 2., not 1"),
        (
            lambda x: tfl.div(x, tfl.add(tfl.abs(x), [1, 1, 2])),
            "'rhs' of 'tfl.add' is [1., 1., 2.], not 1",
        ),
        (
            lambda x: tfl.div(x, tfl.add(tfl.abs(x), x)),
            "'rhs' of 'tfl.add' is an argument, not the constant 1",
        ),
        (
            lambda x: tfl.div(x, tfl.add(tfl.abs(x), np.ones((1, 1, 1)))),
            "'rhs' of 'tfl.add' is a constant that may widen the other operand",
        ),
        (
            lambda x: tfl.div(x, tfl.add(tfl.abs(tfl.neg(x)), 1)),
            "'input' of 'tfl.abs' is another value than the formula has for 'x' elsewhere",
        ),
        (
            lambda x: [tfl.div(x, tfl.add(size := tfl.abs(x), 1)), size],
            "'tfl.abs' is also used by 'func.return'",
        ),
    ],
)
def test_the_reason_names_the_innermost_difference(body, reason):
    assert why_not(program(body, MATRIX)[0], softsign) == reason


def test_shared_allows_other_users():
    op, x = program(lambda x: [tfl.div(x, tfl.add(size := tfl.abs(x), 1)), size])
    assert match(op, softsign, shared=True).x is x


@pytest.mark.parametrize("shape", [None, [None], [1]])
def test_a_vector_may_widen_what_is_unknown_or_small(shape):
    op, _ = program(lambda x: tfl.add(x, [1, 1]), tensor_type(f32, shape))
    assert "widen" in why_not(op, lambda x: tfl.add(x, 1))


@pytest.mark.parametrize(
    ("element", "stored", "number", "fits"),
    [
        (f32, np.float32(0.1), 0.1, True),
        (f32, np.float32(1.0000001), 1, False),
        (f32, np.float32(1e-30), 0, False),
        (f32, np.float32("-inf"), -np.inf, True),
        (f32, np.float32(3e38), np.inf, False),
        (f16, np.float16(0.1), 0.1, True),
        (i32, np.int32(2), 2.5, False),
        (i32, np.int32(2**24 + 1), 2**24, False),
        (quantized(i8, [0.25], [3]), np.int8(7), 1, True),
        (quantized(i8, [0.25], [3]), np.int8(1), 1, False),
    ],
)
@pytest.mark.parametrize("shape", [(), (2,)])
def test_numbers(element, stored, number, fits, shape):
    type = tensor_type(element, [2])
    array = np.full(shape, stored)
    op, x = program(lambda x: tfl.add(x, tfl.const(array, element), result_type=type), type)
    if fits:
        assert match(op, lambda x: tfl.add(x, number)).x is x
    else:
        assert ", not " in why_not(op, lambda x: tfl.add(x, number))


def test_a_later_operand_makes_an_earlier_one_swap():
    op, a, b = program(lambda a, b: tfl.sub(tfl.mul(a, b), tfl.abs(b)))
    m = match(op, lambda x, y: tfl.sub(tfl.mul(x, y), tfl.abs(x)))
    assert (m.x, m.y) == (b, a)
    assert why_not(op, lambda x, y: tfl.sub(tfl.abs(x), tfl.mul(x, y)))


def test_other_users_make_it_backtrack():
    op, _, b = program(lambda a, b: [tfl.add(kept := tfl.abs(a), tfl.abs(b)), kept])
    assert match(op, lambda x: tfl.add(tfl.abs(x), ANY)).x is b


def test_either():
    def formula(x, power):
        return tfl.neg(either(tfl.square(x), tfl.mul(x, x), tfl.pow(x, power)))

    op, x = program(lambda x: tfl.neg(tfl.mul(x, x)))
    assert vars(match(op, formula)) == {"x": x, "power": None}
    assert why_not(program(lambda x: tfl.neg(tfl.abs(x)))[0], formula).endswith(
        "'tfl.abs', not the result of 'tfl.square' or 'tfl.mul' or 'tfl.pow'"
    )
    assert "for 'x'" in why_not(program(lambda a, b: tfl.neg(tfl.mul(a, b)))[0], formula)


def test_properties():
    op, x = program(lambda x: tfl.add(x, x, fused_activation_function="RELU"))
    for wanted in ("RELU", ANY, either("NONE", "RELU")):
        assert match(op, lambda x, a=wanted: tfl.add(x, x, fused_activation_function=a)).x is x
    assert match(op, lambda x, a: tfl.add(x, x, fused_activation_function=a)).a == "RELU"
    with pytest.raises(ValueError, match="never 'relu'"):
        match(op, lambda x: tfl.add(x, x, fused_activation_function="relu"))
    op, x = program(lambda x: tfl.leaky_relu(x, alpha=0.1))
    assert match(op, lambda x: tfl.leaky_relu(x, alpha=0.1)).x is x


def test_a_property_counts_where_it_has_an_effect():
    type = tensor_type(quantized(i16, [0.5], [0]), [2])
    op, _ = program(lambda x: tfl.add(x, x, pot_scale_int16=False, result_type=type), type)
    assert "pot_scale_int16" in why_not(op, lambda x: tfl.add(x, x))


def test_result_types():
    op, _ = program(lambda x: tfl.cast(x, result_type=i32))
    assert match(op, lambda x, t: tfl.cast(x, result_type=t)).t == tensor_type(i32, [2, 3])
    assert match(op, lambda x: tfl.cast(x, result_type=i32))
    assert why_not(op, lambda x: tfl.cast(x, result_type=f16)).endswith("xi32>, not f16")


def test_axes_count_from_either_end():
    op, x = program(lambda x: tfl.sum(x, [1]))
    for axes in (1, -1, [-1], [1, -1]):
        assert match(op, lambda x, axes=axes: tfl.sum(x, axes)).x is x
    for axes in (0, -3, 3, [0, 1]):
        assert why_not(op, lambda x, axes=axes: tfl.sum(x, axes))
    op, x = program(lambda x: tfl.concatenation([x, x], axis=1))
    assert match(op, lambda x: tfl.concatenation([x, x], axis=-1)).x is x
    assert why_not(op, lambda x: tfl.concatenation([x, x], axis=-2))


def test_lists_absent_operands_and_several_results():
    op, a, b = program(lambda a, b: tfl.concatenation([a, b], axis=0))
    assert tuple(match(op, lambda xs: tfl.concatenation(xs, axis=ANY)).xs) == (a, b)
    assert "2 operands, not of 1" in why_not(op, lambda x: tfl.concatenation([x], axis=0))

    op, a, b = program(lambda a, b: tfl.fully_connected(a, b, None))
    assert match(op, lambda x, w, bias: tfl.fully_connected(x, w, bias)[0]).bias is None
    assert match(op, lambda x, w: tfl.fully_connected(x, w, None)).w is b
    op, *_ = program(lambda a, b: tfl.fully_connected(a, b, [0, 1]))
    assert why_not(op, lambda x, w: tfl.fully_connected(x, w, None)).endswith("not absent")

    def halves(x):
        parts = tfl.split(0, x, num_splits=2)
        return tfl.sub(parts[0], parts[1])

    op, x = program(halves)
    assert match(op, halves).x is x
    op, x = program(lambda x: tfl.sub(*reversed(tfl.split(0, x, num_splits=2))))
    assert why_not(op, halves) == "'lhs' of 'tfl.sub' is result #1 of 'tfl.split', not #0"


def test_one_term_is_one_op_and_two_terms_may_be():
    twice, _ = program(lambda x: tfl.mul(tfl.abs(x), tfl.abs(x)))
    once, _ = program(lambda x: tfl.mul(size := tfl.abs(x), size))
    for op in (once, twice):
        assert match(op, lambda x: tfl.mul(tfl.abs(x), tfl.abs(x)))
    m = match(once, lambda x, size: tfl.mul(size(tfl.abs(x)), size))
    assert m.size is once.lhs
    assert "has two" in why_not(twice, lambda x: tfl.mul(size := tfl.abs(x), size))


def test_equal_constants_are_one_value():
    def formula(x, c):
        return tfl.sub(tfl.add(x, c), c)

    assert match(program(lambda x: tfl.sub(tfl.add(x, 2), 2))[0], formula)
    assert why_not(program(lambda x: tfl.sub(tfl.add(x, 2), 3))[0], formula)


def test_relax():
    module = parse("""
    func.func @main(%x: !relax.tensor<[2, 3], f32>) -> !relax.tensor<[2, 3], f32> {
      return %x : !relax.tensor<[2, 3], f32>
    }""")

    def formula(x):
        joined = relax.concat([x, relax.add(relax.abs(x), 1.0)], axis=1)
        return relax.mean(relax.reshape(joined, [4, 3]))

    type = module.ops.first.args[0].type
    op, x = program(formula, type)
    assert match(op, formula).x is x
    op, x = program(lambda x: relax.add(1.0, relax.mean(x, axis=[1])), type)
    assert match(op, lambda x: relax.add(relax.mean(x, axis=[1]), 1)).x is x
    assert "axis=(1,), not None" in why_not(op, lambda x: relax.add(relax.mean(x), 1))
    op, x = program(lambda x: relax.add(x, np.ones((1, 1, 1), np.float32)), type)
    assert "widen" in why_not(op, lambda x: relax.add(x, 1))


def test_loco():
    op, a, b = program(lambda a, b: loco.eltwise_add(a, loco.relu(b)))
    m = match(op, lambda x, y: loco.eltwise_add(loco.relu(x), y))
    assert (m.x, m.y) == (b, a)


@irdl_op_definition
class BlendOp(TensorOp):
    name = "test.blend"
    a, b = operand_def(TENSOR), operand_def(TENSOR)
    output = result_def(TENSOR)
    gain = F32.default(1.0)
    traits = traits_def(Elementwise(), Commutative())


def test_a_plugins_op():
    blend = Builder(BlendOp)
    op, a, b = program(lambda a, b: blend(a, tfl.abs(b), gain=2))
    assert match(op, lambda x: blend(tfl.abs(x), a, gain=2)).x is b
    assert why_not(op, lambda x, y: blend(x, y)) == "'test.blend' has gain=2.0, not 1.0"


@pytest.fixture
def traces(monkeypatch):
    traced, trace = [], formula_cache.trace
    monkeypatch.setattr(formula_cache, "trace", lambda f: traced.append(f) or trace(f))
    return traced


def fits(op, formula):
    try:
        return bool(match(op, formula))
    except Declined:
        return False


def test_a_formula_is_traced_once_for_each_number_that_it_encloses(traces):
    op, _ = program(lambda x: tfl.pow(x, 2))

    def is_power(n):
        return fits(op, lambda x: tfl.pow(x, n))

    assert [is_power(n) for n in (2, 3, 2, 3, 2)] == [True, False, True, False, True]
    assert len(traces) == 2
    assert all(fits(op, lambda x: tfl.pow(x, ANY)) for _ in range(3))
    assert len(traces) == 3


EXPONENT = 2
SETTINGS = {"exponent": 2}


def raised(x):
    return tfl.pow(x, EXPONENT)


def test_a_formula_sees_what_has_changed_since(monkeypatch):
    op, _ = program(lambda x: tfl.pow(x, 2))
    array, numbers = np.array(2.0), [2]

    def enclosing(x):
        return tfl.pow(x, numbers[0])

    formulas = [
        lambda x: raised(x),
        lambda x: tfl.pow(x, SETTINGS["exponent"]),
        lambda x: tfl.pow(x, array),
        lambda x: enclosing(x),
    ]
    assert all(fits(op, formula) for formula in formulas)
    monkeypatch.setitem(globals(), "EXPONENT", 3)
    monkeypatch.setitem(SETTINGS, "exponent", 3)
    array[...] = numbers[0] = 3
    assert not any(fits(op, formula) for formula in formulas)


def test_a_value_of_the_program_stands_for_itself():
    op, a, b = program(lambda a, b: tfl.sub(a, b))
    assert [fits(op, lambda x, v=v: tfl.sub(x, v)) for v in (b, a, b)] == [True, False, True]


def test_mistakes():
    op, x = program(softsign)
    with pytest.raises(AttributeError, match="no variable 'y'; it has x"):
        _ = match(op, softsign).y
    with pytest.raises(TypeError, match="must return what a builder gives"):
        match(op, lambda x: None)
    with pytest.raises(TypeError, match="did you mean 'keep_dims'"):
        match(op, lambda x: tfl.sum(x, 0, keepdims=True))
    with pytest.raises(TypeError, match="numbers alone"):
        match(op, lambda x: tfl.reshape(x, [ANY, 2]))
    assert tfl.abs(x).type == MATRIX  # builders build again
