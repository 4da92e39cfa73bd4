"""Random graphs around the shapes that LiteRT computes wrongly, and LiteRT's verdict on them."""

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from xdsl.dialects.builtin import f32, i8, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, element_of, shape_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support import ir, litert
from support.probes import element_named

KERNELS = {
    "reference": OpResolverType.BUILTIN_REF,
    "litert": OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    "xnnpack": OpResolverType.AUTO,
}


def run(model, inputs, kernels, *, shares_buffers=True):
    interpreter = Interpreter(
        model_content=model,
        experimental_op_resolver_type=KERNELS[kernels],
        experimental_preserve_all_tensors=not shares_buffers,
        num_threads=1,
    )
    return litert.call(interpreter, *inputs)


def are_close(got, expected, tolerance=1e-4):
    return all(
        a.shape == b.shape and np.allclose(a, b, tolerance, tolerance, equal_nan=True)
        for a, b in zip(got, expected, strict=True)
    )


def _pick(rng, choices):
    return choices[rng.integers(len(choices))]


def in_place_graph(seed, *, is_dynamic=False):
    """Views, ops that work in place and ops that copy, on a few tensors. Gives inputs too."""
    rng = np.random.default_rng(seed)
    element = _pick(
        rng, [f32, f32, f32, i32, i64, element_named("qi8", 0.3), element_named("qi16", 0.03)]
    )
    is_quantized = element not in (f32, i32, i64)
    size = _pick(rng, [1, 2, 4, 12, 12, 12, 12, 12])
    length = None if is_dynamic else size
    shapes = [(length,), (1, length), (length, 1), (1, length, 1), (1, 1, length)]

    def numbers(shape):
        return rng.choice([3, 5, 7, 11, 13], shape).astype(dtype_of(element))

    def reshape(x, shape):
        return tfl.reshape(x, [size or -1 for size in shape])

    def view(x):
        kind, shape = rng.integers(6), shape_of(x)
        if kind < 2 and 1 in shape and len(shape) > 1:
            return tfl.squeeze(x, squeeze_dims=[shape.index(1)])
        if kind < 3 and len(shape) < 3:
            return tfl.expand_dims(x, 0)
        if kind == 3 and element == f32:
            return tfl.bitcast(
                tfl.bitcast(x, result_type=tensor_type(i32, shape)), result_type=x.type
            )
        return reshape(x, _pick(rng, shapes))

    def copy(x):
        # XNNPACK takes the first and leaves the second.
        if rng.integers(2):
            return tfl.transpose(x, list(range(len(shape_of(x)))))
        return tfl.reverse_v2(x, [int(np.argmax([size != 1 for size in shape_of(x)]))])

    def in_place(x, pool):
        kind, shape = rng.integers(8), shape_of(x)
        if kind == 0 and element == f32 and size > 1:
            return tfl.softmax(x, beta=_pick(rng, [1.0, 0.5]))
        if kind == 1 and not is_quantized:
            update = tfl.const(numbers((1,) * len(shape)) + 100 * len(pool), element)
            return tfl.dynamic_update_slice(x, update, [0] * len(shape))
        other = _pick(
            rng, [value for value in pool if shape_of(value) == shape and value is not x] or [x]
        )
        if other is x or rng.integers(3) == 0:
            other = tfl.const(numbers(()), element)
        elif rng.integers(2):
            other = copy(other)
        ops = [tfl.add, tfl.add, tfl.sub, tfl.mul, *[tfl.div] * (element == f32)]
        return _pick(rng, ops)(*_pick(rng, [(x, other), (other, x)]), result_type=element)

    def body(argument):
        pool = [argument, copy(argument)]
        for _ in range(rng.integers(4, 11)):
            x, kind = pool[-1 if rng.integers(4) else rng.integers(len(pool))], rng.integers(9)
            pool.append(view(x) if kind < 4 else in_place(x, pool) if kind < 8 else copy(x))
        read = [x for x in pool if x.first_use is None or rng.integers(5) == 0]
        return [copy(x) if rng.integers(8) else x for x in read]

    return ir.function(body, tensor_type(element, (1, length))), [numbers((1, size)) + 14]


def hybrid_product(seed):
    """A dynamic-range batch matmul, its input, and the exact product."""
    rng = np.random.default_rng(seed)
    batch = rng.choice([1, 2, 3], 3)
    x_batch, y_batch = (
        np.where(rng.random(3) < odds, batch, 1)[_pick(rng, starts) :]
        for odds, starts in ((0.8, [0, 0, 1, 1, 2, 3]), (0.6, [0, 1, 2, 3, 3]))
    )
    adj_x, adj_y, asymmetric, per_channel = map(bool, rng.integers(2, size=4))
    # Every matrix has its own range, and its own sum of weights.
    ranges = (1 + np.arange(np.prod(x_batch))).reshape(*x_batch, 1, 1) ** 2
    x = (rng.uniform(1, 2, (*x_batch, 3, 4)) * ranges).astype(np.float32)
    offsets = 13 * rng.permutation(np.prod(y_batch)).reshape(*y_batch, 1, 1) % 100
    y = (rng.integers(1, 20, (*y_batch, 4, 2)) + offsets).astype(np.int8)
    scales = [0.5, 0.25] if per_channel else [0.5]
    element = quantized(
        i8, scales, [0] * len(scales), axis=y.ndim - 1 - adj_y if per_channel else None
    )
    product = x @ (y * scales)
    x, y = x.swapaxes(-1, -2) if adj_x else x, y.swapaxes(-1, -2) if adj_y else y
    options = {"adj_x": adj_x, "adj_y": adj_y, "asymmetric_quantize_inputs": asymmetric}
    module = ir.function(
        lambda a: tfl.batch_matmul(a, tfl.const(y, element), result_type=f32, **options),
        tensor_type(f32, x.shape),
    )
    return module, [np.ascontiguousarray(x)], [product]


def elementwise_run(seed):
    """A few quantised and float ops, of which one has a constant that may add axes."""
    rng = np.random.default_rng(seed)
    element = element_named(_pick(rng, ["qi8", "qi8", "qui8"]))
    shape, count = _pick(rng, [(3,), (2, 3), (20,)]), rng.integers(1, 5)

    def binary(x, rank):
        sizes = (1,) * rank if rng.integers(5) else (1,) * (rank - 1) + shape[-1:]
        number = tfl.const(np.full(sizes, 3, dtype_of(element_of(x))), element_of(x))
        return _pick(rng, [tfl.add, tfl.sub, tfl.mul])(
            *_pick(rng, [(x, number), (number, x)]),
            fused_activation_function=_pick(rng, ["NONE", "NONE", "RELU"]),
            result_type=element_of(x),
        )

    def other(x, start):
        kind = rng.integers(7)
        if kind > 4 and element_of(x) == element:
            return tfl.add(
                x, start if kind == 5 else tfl.reverse_v2(start, [0]), result_type=element
            )
        if kind == 0:
            is_float = element_of(x) == f32
            return tfl.quantize(x, result_type=element) if is_float else tfl.dequantize(x)
        if kind == 1:
            return tfl.relu(x, result_type=element_of(x))
        if kind == 2:
            return tfl.leaky_relu(x, alpha=0.5, result_type=element_of(x))
        return binary(x, 1) if kind == 3 else tfl.reverse_v2(x, [0])

    def body(start):
        x, widening = start, rng.integers(count)
        for step in range(count):
            x = binary(x, len(shape) + rng.integers(3)) if step == widening else other(x, start)
        return tfl.quantize(x, result_type=element) if element_of(x) == f32 else x

    inputs = [rng.integers(0, 50, shape).astype(dtype_of(element))]
    return ir.function(body, tensor_type(element, shape)), inputs
