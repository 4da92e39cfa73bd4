"""Each rule for a wrong result, held against LiteRT in both directions."""

from collections import Counter

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.dialects.tfl.targets import LITERT, XNNPACK
from support import ir
from support.hazard_graphs import are_close, elementwise_run, hybrid_product, in_place_graph, run
from support.litert import needs_current_kernels
from support.probes import element_named

pytestmark = [needs_current_kernels, pytest.mark.filterwarnings("ignore:.*preserve_all_tensors")]
TARGETS = {"reference": LITERT, "litert": LITERT, "xnnpack": XNNPACK}


def overwrite_verdicts(seeds, **options):
    """For each set of kernels, how often a reported graph is wrong, and how often right."""
    wrong, right = Counter(), Counter()
    for seed in seeds:
        module, inputs = in_place_graph(seed, **options)
        model = ir.to_tflite(module)
        for kernels, target in TARGETS.items():
            expected = run(model, inputs, kernels, shares_buffers=False)
            is_right = are_close(run(model, inputs, kernels), expected)
            if target.hazards(module):
                (right if is_right else wrong)[kernels] += 1
            else:
                assert is_right, f"seed {seed} on {kernels}"
    return wrong, right


def test_overwritten_tensors():
    wrong, right = overwrite_verdicts(range(200))
    assert all(wrong[kernels] >= 5 for kernels in TARGETS)
    assert not right


def test_overwritten_tensors_of_dynamic_size():
    """A report holds for some size, and so need not for the one that is tried."""
    wrong, _ = overwrite_verdicts(range(80), is_dynamic=True)
    assert wrong["litert"] >= 5


def test_hybrid_batch_matmuls():
    for seed in range(100):
        module, inputs, expected = hybrid_product(seed)
        model = ir.to_tflite(module)
        for kernels, target in TARGETS.items():
            is_wrong = not are_close(run(model, inputs, kernels), expected, 0.02)
            assert bool(target.hazards(module)) == is_wrong, f"seed {seed} on {kernels}"


def test_lost_axes():
    verdicts = Counter()
    for seed in range(200):
        module, inputs = elementwise_run(seed)
        model = ir.to_tflite(module)
        is_wrong = run(model, inputs, "xnnpack")[0].shape != run(model, inputs, "litert")[0].shape
        assert bool(XNNPACK.hazards(module)) == is_wrong, f"seed {seed}"
        assert not LITERT.hazards(module)
        verdicts[is_wrong] += 1
    assert min(verdicts[True], verdicts[False]) >= 20


@pytest.mark.parametrize("is_asymmetric", [False, True])
@pytest.mark.parametrize("is_input", [False, True])
def test_weights_that_change_between_calls(is_asymmetric, is_input):
    element, x = element_named("qi8"), np.array([[1, 2], [3, 4]], np.float32)
    first, second = np.array([[[1, 2], [3, 4]], [[50, 60], [70, 80]]], np.int8)

    def body(x, w):
        w = tfl.transpose(w if is_input else tfl.const(second, element), [1, 0])
        return tfl.batch_matmul(x, w, asymmetric_quantize_inputs=is_asymmetric, result_type=f32)

    module = ir.function(body, tensor_type(f32, [2, 2]), tensor_type(element, [2, 2]))
    is_reported = bool(LITERT.hazards(module))
    assert is_reported == (is_asymmetric and is_input)
    for runtime in "reference", "litert":
        _, outputs = Runtime(runtime).run(ir.to_tflite(module), [[x, first], [x, second]])
        assert are_close(outputs, [x @ second.T / 4], 0.02) != is_reported


def attention_model(batch, heads, key_heads):
    """XNNPACK goes by the composite's name, so its decomposition need not be attention."""
    q, kv = (f"tensor<{batch}x3x{count}x4xf32>" for count in (heads, key_heads))
    arguments = f"%q: {q}, %k: {kv}, %v: {kv}"
    return ir.parse(f"""
    func.func @main({arguments}) -> {q} {{
      %y = "stablehlo.composite"(%q, %k, %v) {{
        name = "odml.scaled_dot_product_attention", decomposition = @unused,
        composite_attributes = {{scale = 1.0 : f32}}
      }} : ({q}, {kv}, {kv}) -> {q}
      return %y : {q}
    }}
    func.func private @unused({arguments}) -> {q} {{
      %y = tfl.abs %q
      return %y : {q}
    }}""")


@pytest.mark.filterwarnings("ignore:.*XNNPACK mixes up")
@pytest.mark.parametrize("batch", [1, 2])
@pytest.mark.parametrize(("heads", "key_heads"), [(1, 1), (4, 1), (4, 2), (4, 4)])
def test_attention_on_a_batch(batch, heads, key_heads):
    rng = np.random.default_rng(0)
    q, k, v = (rng.normal(size=(batch, 3, n, 4)).astype("f") for n in (heads, key_heads, key_heads))
    keys, values = (np.repeat(x, heads // key_heads, axis=2) for x in (k, v))
    weights = np.exp(np.einsum("bthc,bshc->bhts", q, keys))
    expected = np.einsum("bhts,bshc->bthc", weights / weights.sum(-1, keepdims=True), values)
    module = attention_model(batch, heads, key_heads)
    is_right = are_close(run(ir.to_tflite(module), [q, k, v], "xnnpack"), [expected])
    assert is_right == (not XNNPACK.hazards(module))
