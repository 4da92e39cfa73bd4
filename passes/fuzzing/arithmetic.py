"""Motifs of elementwise ops, reductions and changes of type."""

import math
from functools import reduce

import numpy as np
from xdsl.dialects.builtin import IntegerType, f32, i1, i8, i16, i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.quant import AffineQuantizedType, full_range, quantized
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.fuzzing.graph import (
    U8,
    Builder,
    Graph,
    Motif,
    dims,
    is_float,
    is_quantized,
    need,
)


def activation(g: Graph, x: SSAValue) -> SSAValue:
    need(is_float(x) or is_quantized(x))
    return g.op(g.choice([tfl.relu, tfl.relu, tfl.relu6, tfl.relu_n1_to_1]), x)


def _quantized_function(g: Graph, x: SSAValue, storage: IntegerType) -> SSAValue:
    """Some kernels prescribe a result that spans 0 to 1, or -1 to 1."""
    kind: Builder = g.choice([tfl.logistic, tfl.tanh, tfl.softmax, tfl.gelu, tfl.hard_swish])
    low, high = full_range(storage)
    if kind is tfl.tanh or storage == i16:
        result = quantized(storage, [2 / (high - low + 1)], [(low + high + 1) // 2])
    else:
        result = quantized(storage, [1 / (high - low + 1)], [low])
    if kind is tfl.gelu or kind is tfl.hard_swish:
        return g.op(kind, x) if g.chance(0.7) else g.op(tfl.leaky_relu, x, alpha=0.2)
    return g.op(kind, x, result_type=result)


def unary(g: Graph, x: SSAValue) -> SSAValue:
    if isinstance(element := element_of(x), AffineQuantizedType):
        is_clamp = g.chance(0.5)
        return activation(g, x) if is_clamp else _quantized_function(g, x, element.storage_type)
    if not is_float(x):
        return g.op(g.choice([tfl.neg, tfl.abs]), x)
    kinds = [tfl.neg, tfl.abs, tfl.tanh, tfl.logistic, tfl.relu, tfl.hard_swish, tfl.gelu]
    if dims(x):
        kinds += [tfl.softmax]
    if x not in g.rounded:
        kinds += [tfl.floor]
    kind = g.choice(kinds)
    return g.op(kind, g.op(kind, x)) if kind is not tfl.softmax and g.chance(0.2) else g.op(kind, x)


def affine(g: Graph, x: SSAValue, axis: int = -1) -> SSAValue:
    """Arithmetic with constants, as in a batch norm."""
    for _ in range(g.randint(1, 2)):
        kind = g.choice([tfl.add, tfl.mul, tfl.sub] + [tfl.mul, tfl.div] * is_float(x))
        other = g.constant(element_of(x), g.broadcastable(x, axis))
        x = g.op(kind, other, x) if kind is tfl.sub and g.chance(0.4) else g.op(kind, x, other)
    return x


def binary(g: Graph, x: SSAValue) -> SSAValue:
    other = g.sibling(x)
    if is_float(x) and g.chance(0.2):
        other = g.op(tfl.neg, other)
    elif None not in dims(x) and g.chance(0.2):
        shape = g.broadcastable(x)
        other = g.reshape(g.input(element_of(x), shape), [1, *shape])
    kinds = [tfl.add, tfl.sub, tfl.mul, tfl.maximum] * 2 + [tfl.squared_difference]
    return g.op(g.choice(kinds), x, other)


def neutral(g: Graph, x: SSAValue) -> SSAValue:
    """Arithmetic that changes nothing, or only the shape."""
    kinds: list[tuple[Builder, int]] = [(tfl.add, 0), (tfl.sub, 0)]
    kinds += [(tfl.mul, factor) for factor in (1, -1, 0)]
    if is_float(x):
        kinds.extend([(tfl.div, 1), (tfl.div, 2), (tfl.pow, 1), (tfl.pow, 2)])
    if not is_quantized(x) and x not in g.rounded:
        kinds.append((tfl.floor_div, 1))
    kind, value = g.choice(kinds)
    if kind is tfl.pow or kind is tfl.floor_div:
        return g.op(kind, x, value)
    other = g.number(value, x)
    if is_float(x) and g.chance(0.3):
        other = tfl.const(np.full(g.broadcastable(x), value, np.float32))
    return g.op(kind, other, x) if kind is tfl.sub and g.chance(0.3) else g.op(kind, x, other)


def clamp(g: Graph, x: SSAValue) -> SSAValue:
    low, high = g.choice([(0, 6), (0, 6), (-1, 1), (0, 1), (2, 1)])
    bounds = [(tfl.maximum, low), (tfl.minimum, high)]
    for kind, bound in g.sample(bounds, g.choice([1, 2, 2])):
        is_relu = bound == 0 and (is_float(x) or is_quantized(x)) and g.chance(0.4)
        x = g.op(tfl.relu, x) if is_relu else g.op(kind, x, g.number(bound, x))
    return x


def _product(g: Graph, *factors: SSAValue) -> SSAValue:
    """The product of the factors, in a random order."""
    return reduce(lambda a, b: g.op(tfl.mul, a, b), g.sample(factors, len(factors)))


def _square(g: Graph, x: SSAValue) -> SSAValue:
    if g.chance(0.6):
        return g.op(tfl.mul, x, x)
    return g.op(tfl.square, x) if g.chance(0.6) else g.op(tfl.pow, x, 2)


def _again(g: Graph, x: SSAValue) -> SSAValue:
    """x, where a formula reads it once more."""
    return g.sibling(x) if g.misses() else x


def _root_quotient(g: Graph, numerator: SSAValue, x: SSAValue, epsilon: float) -> SSAValue:
    if epsilon:
        x = g.op(g.choice([tfl.add, tfl.maximum]), x, g.number(epsilon, x))
    if g.chance(0.4):
        return g.op(tfl.mul, numerator, g.op(tfl.rsqrt, x))
    return g.op(tfl.div, numerator, g.op(tfl.sqrt, x))


def gelu(g: Graph, x: SSAValue) -> SSAValue:
    c = g.number(0.044715, x)
    if g.chance(0.3):
        inner = g.op(tfl.add, g.op(tfl.mul, _square(g, x), c), g.number(1, x))
        inner = _product(g, x, g.number(math.sqrt(2 / math.pi), x), inner)
    else:
        cube = g.op(tfl.pow, x, 3) if g.chance(0.5) else g.op(tfl.mul, _square(g, x), x)
        inner = g.op(tfl.add, x, g.op(tfl.mul, cube, c))
        inner = g.op(tfl.mul, inner, g.number(math.sqrt(2 / math.pi), x))
    gate = g.op(tfl.add, g.op(tfl.tanh, inner), g.number(1, x))
    return _product(g, _again(g, x), gate, g.number(0.5, x))


def hard_swish(g: Graph, x: SSAValue) -> SSAValue:
    gate = g.op(g.near(tfl.relu6, tfl.relu), g.op(tfl.add, x, g.number(3, x)))
    if g.chance(0.4):
        return g.op(tfl.div, _product(g, _again(g, x), gate), g.number(6, x))
    return _product(g, _again(g, x), gate, g.number(1 / 6, x))


def leaky_relu(g: Graph, x: SSAValue) -> SSAValue:
    slope = g.number(g.choice([0.1, 0.2, 0.7, 1.5, -0.5]), x)
    return g.op(g.near(tfl.maximum, tfl.minimum), _again(g, x), g.op(tfl.mul, x, slope))


def prelu(g: Graph, x: SSAValue) -> SSAValue:
    slope, positive = g.constant(f32, g.broadcastable(x)), g.op(tfl.relu, _again(g, x))
    match g.randrange(3):
        case 0:
            negative = _product(g, g.op(tfl.sub, x, g.op(tfl.abs, x)), slope, g.number(0.5, x))
        case 1:
            negative = _product(g, g.op(tfl.relu, g.op(tfl.neg, x)), slope)
        case _:
            negative = _product(g, g.op(tfl.minimum, x, g.number(0, x)), slope)
    return g.op(g.choice([tfl.add, tfl.add, tfl.sub]), positive, negative)


def rsqrt(g: Graph, x: SSAValue) -> SSAValue:
    numerator = g.choice([g.number(1, x), x])
    return _root_quotient(g, numerator, g.op(tfl.abs, x), 0.5)


def squared_difference(g: Graph, x: SSAValue) -> SSAValue:
    other = g.sibling(x) if g.chance(0.5) else g.constant(f32, g.broadcastable(x))
    return _square(g, g.op(tfl.sub, x, other))


def _along(g: Graph, kind: Builder, x: SSAValue) -> SSAValue:
    """A reduction over the last axis, mostly."""
    rank = len(dims(x))
    axes = g.near([rank - 1], [g.any_axis(x)], list(range(rank)))
    keep_dims = None in dims(x) or not g.misses()
    return g.op(kind, x, [g.axis(axis, rank) for axis in axes], keep_dims=keep_dims)


def l2_norm(g: Graph, x: SSAValue) -> SSAValue:
    # The quotient jumps at zero, unless epsilon is large.
    epsilon = 0.1 if x in g.rounded else g.choice([1e-12, 1e-12, 1e-6, 0.1])
    total = _along(g, g.near(tfl.sum, tfl.mean), _square(g, x))
    if x not in g.rounded and g.chance(0.3):
        norm = g.op(tfl.maximum, g.op(tfl.sqrt, total), g.number(1e-6, x))
        return g.op(tfl.div, _again(g, x), norm)
    return _root_quotient(g, _again(g, x), g.op(tfl.abs, total) if g.misses() else total, epsilon)


def softmax(g: Graph, x: SSAValue) -> SSAValue:
    x = g.op(tfl.tanh, x)
    if g.chance(0.7):
        x = g.op(tfl.sub, x, _along(g, tfl.reduce_max, _again(g, x)))
    powers = g.op(tfl.exp, x)
    total = _along(g, g.near(tfl.sum, tfl.mean), powers)
    if g.chance(0.3):
        return g.op(tfl.sub, x, g.op(tfl.log, total))
    return g.op(tfl.div, powers, total)


def logistic(g: Graph, x: SSAValue) -> SSAValue:
    x = g.op(tfl.tanh, x)
    divisor = g.op(tfl.add, g.op(tfl.exp, g.op(tfl.neg, x)), g.number(1, x))
    return g.op(tfl.div, g.number(1, x) if g.chance(0.6) else _again(g, x), divisor)


def formula(g: Graph, x: SSAValue) -> SSAValue:
    need(is_float(x))
    kinds = [gelu, hard_swish, leaky_relu, prelu, rsqrt, squared_difference, l2_norm, softmax]
    return g.choice([*kinds, logistic])(g, x)


def reduction(g: Graph, x: SSAValue) -> SSAValue:
    kinds = [tfl.mean, tfl.sum, tfl.reduce_max, tfl.reduce_min]
    kind = g.choice(kinds)
    for _ in range(g.randint(1, 2)):
        axes = [g.axis(g.any_axis(x), len(dims(x))) for _ in range(g.randint(1, 2))]
        x = g.op(g.near(kind, *kinds), x, axes, keep_dims=g.chance(0.5))
    return x


def rare(g: Graph, x: SSAValue) -> SSAValue:
    """Ops that look elementwise, of which only some are."""
    need(is_float(x) and dims(x))
    axis = g.axis(g.any_axis(x), len(dims(x)))
    match g.randrange(8):
        case 0:
            return g.op(tfl.prelu, x, g.constant(f32, g.broadcastable(x, axis)[-len(dims(x)) :]))
        case 1:
            return g.op(tfl.add_n, [x, g.sibling(x), x])
        case 2:
            return g.op(tfl.cumsum, x, axis)
        case 3:
            return g.op(tfl.reverse_v2, x, [axis % len(dims(x))])
        case 4 if x not in g.rounded:
            is_large = g.op(tfl.greater, x, g.constant(f32, g.broadcastable(x, axis)))
            return g.op(tfl.select_v2, is_large, x, g.constant(f32, g.broadcastable(x)))
        case 5 if x not in g.rounded:
            return g.op(tfl.cast, g.op(tfl.arg_max, x, axis, result_type=i32), result_type=f32)
        case 6 if x not in g.rounded:
            return g.op(tfl.l2_normalization, x)
        case _:
            return g.op(tfl.log_softmax, x)


def casts(g: Graph, x: SSAValue) -> SSAValue:
    need(not is_quantized(x) and x not in g.rounded)
    home = element_of(x)
    for element in [*g.choices([f32, i32, i64, i16, i1], k=g.randint(1, 2)), home]:
        x = g.op(tfl.cast, x, result_type=element)
    return x


def requantization(g: Graph, x: SSAValue) -> SSAValue:
    need(x not in g.rounded and (is_float(x) or is_quantized(x)))
    home = element_of(x)
    if not isinstance(home, AffineQuantizedType):
        home = g.quantization(i8)
    for _ in range(g.randint(1, 3)):
        if is_quantized(x) and g.chance(0.5):
            x = g.op(tfl.dequantize, x)
        else:
            is_wide = storage_of(element_of(x)) == i16
            other = g.quantization(g.choice([i8, i16 if is_wide else U8]))
            x = g.op(
                tfl.quantize,
                x,
                result_type=other if storage_of(home) == i16 else g.choice([home, other]),
            )
    return x


def constant_expression(g: Graph, x: SSAValue) -> SSAValue:
    need(is_float(x))
    other = g.constant(f32, g.broadcastable(x))
    other = g.choice([unary, affine, neutral])(g, other)
    facing = zip(reversed(dims(x)), reversed(dims(other)), strict=False)
    need(all(size == 1 for own, size in facing if own is None))
    return g.op(tfl.add, x, other)


MOTIFS: tuple[Motif, ...] = (
    *(activation, unary, affine, binary, neutral, neutral, clamp, reduction),
    *(casts, requantization, requantization, rare, constant_expression),
    *[formula] * 6,
)
