"""`tfl-legalize` for the built-in targets, and its exact forms, judged by the real runtimes."""

import numpy as np
import pytest
from ai_edge_litert.schema_py_generated import Model
from xdsl.dialects.builtin import f32, i8, i32

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, dtype_of, quantized
from edgeir.dialects.core.shapes import element_of, tensor_type
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.passes import NumericCheck
from support import litert
from support.compare import random_array
from support.ir import function, op_names, parse, to_tflite
from support.legalizing import assert_close, assert_replaced, legalized
from support.probes import on_micro
from support.tensors import Tensor, affine, model, random_tensor, seeded

SPECIAL = np.float32([np.nan, np.inf, -np.inf, -0.0, 0.0, 1.5])


def case(build, *types):
    """A model and its inputs, from pairs of a type's name and a shape."""
    rng = seeded(types)
    tensors = [random_tensor(rng, *each) for each in types]
    return model(build, *tensors), [tensor.array for tensor in tensors]


def assert_same_bits(module, inputs, options, gone=None):
    result, _ = legalized(module, options, NumericCheck())
    assert op_names(result) != op_names(module) and gone not in op_names(result)
    got, expected = (litert.run(to_tflite(each), *inputs)[0] for each in (result, module))
    assert (got.shape, got.tobytes()) == (expected.shape, expected.tobytes())
    return result


def assert_runs_on_micro(module, inputs, options="target=micro", **tolerance):
    pytest.importorskip("tflite_micro")
    result, warnings = legalized(module, options)
    got = on_micro(to_tflite(result), inputs)
    assert got is not None and not [each for each in warnings if "Micro" in each]
    assert_close(got, litert.run(to_tflite(module), *inputs)[0], **tolerance)


def target(tmp_path, text):
    (path := tmp_path / "target.toml").write_text(text)
    return f"target={path}"


def like(x, values):
    return tfl.const(np.asarray(values, dtype_of(element_of(x))), element_of(x))


@pytest.mark.parametrize("activation", ["RELU", "RELU6", "RELU_N1_TO_1"])
@pytest.mark.parametrize("result", [f32, affine(np.int8, 0.07, -9), affine(np.int8, 0.02, -128)])
@pytest.mark.parametrize("avoid", ["[]", '["relu", "relu6", "relu_n1_to_1", "mul"]'])
def test_a_fused_activation_is_taken_apart_for_a_lower_version(activation, result, avoid, tmp_path):
    rng, is_float = seeded(), result == f32
    source, kind = (f32, f32) if is_float else (affine(np.int8, 0.05, 3), affine(np.int8, 0.02))
    x, weights = (random_array(rng, (1, 4, 4, 1), dtype_of(each)) for each in (source, kind))

    def build(x):
        return tfl.transpose_conv(
            [1, 10, 10, 1],
            tfl.const(weights, kind),
            x,
            padding="VALID",
            stride_h=2,
            stride_w=2,
            fused_activation_function=activation,
            result_type=result,
        )

    module = model(build, Tensor(source, x))
    options = target(tmp_path, f"avoid = {avoid}\nmax-version.transpose_conv = 3")
    legal = assert_replaced(module, [x], options=options)
    codes = Model.GetRootAs(to_tflite(legal))
    assert max(codes.OperatorCodes(n).Version() for n in range(codes.OperatorCodesLength())) <= 3


@pytest.mark.parametrize("count", [3, 4, 5, 7, 11, 30])
@pytest.mark.parametrize("limit", [2, 3])
def test_a_wide_concatenation_rescales_each_piece_once(count, limit, tmp_path):
    module, inputs = case(
        lambda *pieces: tfl.concatenation(pieces, axis=-1, result_type=affine(np.uint8, 0.1, 99)),
        *[("quint8", (2, 3))] * (count + 1),
    )
    options = target(tmp_path, f"max-inputs.concatenation = {limit}")
    result = assert_same_bits(module, inputs, options)
    assert max(len(op.operands) for op in result.walk()) == limit


@pytest.mark.parametrize("name", ["float32", "int32"])
@pytest.mark.parametrize("text", ["max-inputs.add_n = 3", 'avoid = ["add_n"]'])
def test_add_n_keeps_the_order_of_its_terms(name, text, tmp_path):
    module, inputs = case(lambda *terms: tfl.add_n(terms), *[(name, (40,))] * 6)
    assert_same_bits(module, inputs, target(tmp_path, text))


@pytest.mark.parametrize("fill", [*SPECIAL, None])
def test_padv2_of_floats(fill):
    def build(x, computed):
        return tfl.padv2(x, [[1, 0], [2, 3]], computed if fill is None else like(x, fill))

    inputs = [SPECIAL.reshape(2, 3), np.float32([7])]
    module = model(build, *(Tensor(f32, each) for each in inputs))
    result, _ = legalized(module, "avoid=padv2")
    assert ("pad" in op_names(result)) == (fill == 0 and not np.signbit(fill))
    expected = np.pad(inputs[0], [[1, 0], [2, 3]], constant_values=7 if fill is None else fill)
    assert litert.run(to_tflite(result), *inputs)[0].tobytes() == expected.tobytes()


@pytest.mark.parametrize(("fill", "form"), [(0, "concatenation"), (5, "pad")])
def test_padv2_with_a_zero_point(fill, form):
    x = Tensor(affine(np.int8, 0.5, 5), np.int8([1, 2]))
    module = model(lambda x: tfl.padv2(x, [[1, 2]], like(x, fill)), x)
    assert op_names(assert_same_bits(module, [x.array], "avoid=padv2")) == [form]


@pytest.mark.parametrize(
    "mask", [True, [[False]], [[True], [False]], [True, True, False, True, False, False]]
)
def test_a_constant_choice_keeps_special_floats(mask):
    inputs = [np.stack([SPECIAL, SPECIAL[::-1]]), np.roll(SPECIAL, 1)]
    tensors = (Tensor(f32, each) for each in inputs)
    module = model(lambda x, y: tfl.select_v2(np.array(mask), x, y), *tensors)
    assert_same_bits(module, inputs, "avoid=select_v2,select", gone="select_v2")


@pytest.mark.parametrize(
    ("avoid", "name"),
    [("select_v2", "float32"), ("select_v2", "qint8"), ("select_v2,select", "int32")],
)
def test_a_computed_choice(avoid, name):
    module, inputs = case(
        lambda c, x: tfl.select_v2(c, x, like(x, [[3], [-4]])), ("bool", (9,)), (name, (2, 1))
    )
    assert_same_bits(module, inputs, f"avoid={avoid} target=litert", gone="select_v2")


def test_a_choice_of_rows_at_a_lower_rank():
    module, inputs = case(tfl.select, ("bool", (6,)), *[("float32", (6, 2, 2, 2, 6))] * 2)
    assert_same_bits(module, inputs, "max-rank=4")


def test_a_mask_of_finite_constants_becomes_arithmetic():
    low = np.finfo(np.float32).min
    module, inputs = case(lambda c: tfl.select_v2(c, np.float32(0), low), ("bool", (9,)))
    assert_same_bits(module, inputs, "avoid=select_v2,select", gone="select_v2")


TABLES = [
    (f32, f32),
    (affine(np.int8, 0.3, 4), affine(np.int8, 0.3, 4)),
    (affine(np.int8, 0.3), f32),
    (quantized(i8, np.float32([0.3, 0.07, 1.1]).tolist(), [0] * 3, axis=0), f32),
]


@pytest.mark.parametrize(("stored", "result"), TABLES)
def test_embedding_lookup(stored, result):
    table = random_array(seeded(), (3, 2, 5), dtype_of(stored))
    module = function(
        lambda rows: tfl.embedding_lookup(rows, tfl.const(table, stored), result_type=result),
        tensor_type(i32, [4]),
    )
    legal = assert_same_bits(
        module, [np.int32([2, 0, 1, 2])], "avoid=embedding_lookup", gone="embedding_lookup"
    )
    for outside in (-1, 3):
        for each in (module, legal):
            with pytest.raises(RuntimeError):
                litert.run(to_tflite(each), np.int32([0, outside, 0, 0]))


@pytest.mark.parametrize("name", ["float32", "qint8"])
@pytest.mark.parametrize("size", [(6, 12), (3, 8), (7, 3), (1, 1)])
@pytest.mark.parametrize("mode", [{}, {"align_corners": True}, {"half_pixel_centers": True}])
def test_nearest_neighbours_run_in_one_partition(name, size, mode):
    module, inputs = case(
        lambda x: tfl.resize_nearest_neighbor(x, list(size), **mode), (name, (2, 3, 4, 2))
    )
    result = assert_same_bits(module, inputs, "target=xnnpack", gone="resize_nearest_neighbor")
    assert Runtime("xnnpack").partitions(to_tflite(result)) == 1


FOR_MICRO = {
    "pack": (lambda *x: tfl.pack(x), *[("float32", (2,))] * 12),
    "add_n": (lambda *x: tfl.add_n(x), *[("int32", (2,))] * 3),
    "tile": (lambda x: tfl.tile(x, [3, 11]), ("qint8", (2, 3))),
    "clamp": (lambda x: tfl.relu_n1_to_1(x, result_type=element_of(x)), ("qint8", (200,))),
    "rows": (tfl.select, ("bool", (6,)), ("float32", (6, 6)), ("float32", (6, 6))),
    "choice": (tfl.select_v2, ("bool", (6,)), ("int32", (2, 6)), ("int32", (2, 1))),
    "rank_of_a_kernel": (lambda x: tfl.transpose(x, [5, 3, 1, 4, 2, 0]), ("float32", (2,) * 6)),
    "table": (lambda x: tfl.gelu(x, result_type=element_of(x)), ("qint16", (2, 500))),
}


@pytest.mark.parametrize("name", FOR_MICRO)
def test_what_micro_lacks(name):
    assert_runs_on_micro(*case(*FOR_MICRO[name]))


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_one_hot_with_indices_out_of_range(axis):
    x = Tensor(i32, np.int32([[0, -1, 2], [4, 3, 1]]))
    module = model(lambda x: tfl.one_hot(x, 4, np.float32(2), np.float32(-np.inf), axis=axis), x)
    assert_runs_on_micro(module, [x.array])


RAN_ON_MICRO = {
    "avoid=pack": FOR_MICRO["pack"],
    "max-rank=4": (tfl.add, ("float32", (2, 1, 3, 1, 2)), ("float32", (1, 2, 1, 2, 1))),
    "avoid=tanh": (lambda x: tfl.tanh(x, result_type=affine(np.int16, 2**-15)), ("qint16", (99,))),
}


@pytest.mark.parametrize("options", RAN_ON_MICRO)
def test_without_a_target_what_ran_on_micro_still_does(options):
    assert_runs_on_micro(*case(*RAN_ON_MICRO[options]), options)


def test_micro_gets_the_default_sizes_of_new_tensors():
    module = parse("""
    func.func @main(%x: tensor<?x2xf32> {edgeir.tensor = {default_shape = [3, 2]}})
        -> tensor<?x2xf32> {
      %0 = "tfl.gelu"(%x) {edgeir.tensor = {default_shape = [3, 2]}}
        : (tensor<?x2xf32>) -> tensor<?x2xf32>
      return %0 : tensor<?x2xf32>
    }""")
    assert_runs_on_micro(module, [np.float32([[1, -2], [3, -1], [0.5, 2]])], absolute=2e-6)


def test_micro_gets_its_weights_inline():
    module, inputs = case(lambda x: tfl.add(x, np.float32([1, 2, 3])), ("float32", (3,)))
    keys.OFFSET_BUFFERS.put(module.attributes)
    assert_runs_on_micro(module, inputs)


def test_losing_micro_is_a_warning():
    module, _ = case(lambda x: tfl.broadcast_to(x, [2, 3]), ("float32", (3,)))
    (warning,) = legalized(module, "avoid=broadcast_to,concatenation")[1]
    assert "no longer runs on TFLite Micro, as 'tfl.tile' does not fit" in warning
    assert not legalized(module, "avoid=broadcast_to,concatenation target=litert")[1]


@pytest.mark.parametrize("options", ["target=micro", "target=micro max-rank=8"])
def test_micro_cannot_keep_an_input_of_rank_7(options):
    module, _ = case(tfl.abs, ("float32", (1,) * 7))
    with pytest.raises(DiagnosticError, match="rank 7, above 6"):
        legalized(module, options)


def test_new_ops_keep_to_the_ranks_of_litert():
    module, inputs = case(
        lambda x: tfl.fully_connected(x, np.float32([[1, 2], [3, 4]]), keep_num_dims=True),
        ("float32", (1, 2, 1, 2, 3, 2)),
    )
    result = assert_replaced(module, inputs, "fully_connected", relative=1e-6)
    assert "batch_matmul" in op_names(result)


def test_a_delegate_leaves_the_rest_to_the_cpu_unless_it_is_avoided():
    module, _ = case(lambda x: tfl.sign(tfl.sign(x)), ("float32", (2,)))
    (warning,) = legalized(module, "target=xnnpack")[1]
    assert "it and 1 more like it fall back to the CPU" in warning
    with pytest.raises(DiagnosticError, match="which is to be avoided"):
        legalized(module, "target=xnnpack avoid=sign")


def test_a_delegate_gets_a_form_that_rounds_only_on_request():
    module, inputs = case(lambda x: tfl.gelu(x, result_type=element_of(x)), ("qint8", (99,)))
    assert op_names(legalized(module, "target=xnnpack")[0]) == ["gelu"]
    result = assert_replaced(module, inputs, "gelu", "target=xnnpack", steps=1)
    assert Runtime("xnnpack").partitions(to_tflite(result)) == 1
