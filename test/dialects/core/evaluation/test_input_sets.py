import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.evaluation.input_sets import input_sets
from edgeir.dialects.core.shapes import tensor_type
from support.ir import function, parse


def sets_for(body, *types, **options):
    return list(input_sets(function(body, *types).ops.first, **options))


def test_a_small_program_gets_each_edge_case_alone():
    arrays = [x for (x,) in sets_for(lambda x: tfl.greater(x, 0.3), tensor_type(f32, [8]))]
    assert any(not x.any() for x in arrays)
    assert any(0 < abs(x).max() < 0.02 for x in arrays)
    assert any(abs(x).min() >= 10 for x in arrays)
    threshold = np.float32(0.3)
    assert np.isin([threshold, *np.nextafter(threshold, np.float32([0, 1]))], arrays).all()


def test_a_large_program_gets_them_all_in_the_rows_of_a_third_call():
    sets = sets_for(lambda x: tfl.greater(x, 0.3), tensor_type(f32, [500, 500]))
    (_, _, (x,)) = sets
    peaks = abs(x).max(axis=1)
    assert (peaks == 0).any() and ((peaks > 0) & (peaks < 0.02)).any() and (peaks > 1000).any()
    assert np.float32(0.3) in x


def test_two_inputs_tie_at_other_values_than_zero():
    sets = sets_for(tfl.greater, *[tensor_type(f32, [4])] * 2)
    assert any(((x == y) & (x != 0)).any() for x, y in sets)


def test_each_element_meets_its_own_threshold():
    thresholds = np.linspace(1, 2, 40, dtype=np.float32)
    sets = sets_for(lambda x: tfl.greater(x, thresholds), tensor_type(f32, [40]))
    assert any((x == thresholds).sum() > 10 for (x,) in sets)


def test_indices_vary_behind_arithmetic():
    def body(ids):
        return tfl.gather(np.zeros(7, np.float32), tfl.maximum(ids, 0))

    assert set(np.ravel(sets_for(body, tensor_type(i32, [4])))) == set(range(7))


def test_an_update_is_tried_at_both_ends():
    types = tensor_type(f32, [8]), tensor_type(f32, [3]), tensor_type(i32, [1])
    positions = [start.item() for _, _, start in sets_for(tfl.dynamic_update_slice, *types)]
    assert (min(positions), max(positions)) == (0, 5)


@pytest.mark.parametrize("shape", ["", "0x", "3x0x", "7x2x", "?x"])
def test_every_set_has_the_type_and_shape_of_the_first(shape):
    elements = [
        "f16",
        "bf16",
        "f64",
        "i1",
        "i4",
        "ui8",
        "i64",
        "ui64",
        "complex<f32>",
        "!tf_type.string",
    ]
    elements.append("!quant.uniform<i8:f32, 0.5:3>")
    arguments = ", ".join(f"%a{n}: tensor<{shape}{e}>" for n, e in enumerate(elements))
    first, *others = input_sets(parse(f"func.func @f({arguments}) {{ return }}").ops.first)
    for arrays in others:
        assert [(x.dtype, x.shape) for x in arrays] == [(x.dtype, x.shape) for x in first]
        assert all(np.isfinite(x).all() for x in arrays[:3])
