"""Pairs of graphs that compute the same, as an optimiser would have to choose between them.

Each function draws sizes, calls `dice.input` for each input, and returns the two bodies.
"""

import numpy as np
from bench.one_op_cases import ints

from edgeir.dialects import tfl

PAIRS = []
TO_NCHW, TO_NHWC = ints([0, 3, 1, 2]), ints([0, 2, 3, 1])


def pair(draw):
    PAIRS.append(draw)
    return draw


def _tokens(dice):
    return dice.choice([1, 16, 64, 197]), dice.choice([32, 64, 192, 384])


def _heads(dice):
    return dice.choice([2, 4, 8]), dice.choice([16, 49, 128]), dice.choice([8, 32, 64])


def _variance(x, axes):
    mean = tfl.mean(x, ints(axes), keep_dims=True)
    return mean, tfl.mean(tfl.squared_difference(x, mean), ints(axes), keep_dims=True)


@pair
def group_norm_layout(dice):
    pixels, groups, size = (
        dice.choice([64, 256, 1024]),
        dice.choice([4, 8]),
        dice.choice([2, 4, 32]),
    )
    dice.input([1, pixels, groups, size])
    return (
        lambda x: _variance(x, [1, 3]),
        lambda x: _variance(tfl.transpose(x, TO_NHWC), [2, 3]),
    )


@pair
def channel_scale_layout(dice):
    dice.input(shape := dice.image())
    return (
        lambda x: tfl.mul(tfl.transpose(x, TO_NCHW), dice.weights(shape[-1], 1, 1)),
        lambda x: tfl.transpose(tfl.mul(x, dice.weights(shape[-1])), TO_NCHW),
    )


@pair
def grouped_query_attention(dice):
    (heads, keys, depth), group, queries = _heads(dice), dice.choice([2, 4]), dice.choice([1, 24])
    dice.input([heads, group, queries, depth])
    dice.input([heads, 1, keys, depth])

    def broadcast(q, k):
        k = tfl.broadcast_to(k, ints([heads, group, keys, depth]))
        return tfl.batch_matmul(q, k, adj_y=True)

    def regrouped(q, k):
        q = tfl.reshape(q, ints([heads, 1, group * queries, depth]))
        scores = tfl.batch_matmul(q, k, adj_y=True)
        return tfl.reshape(scores, ints([heads, group, queries, keys]))

    return broadcast, regrouped


@pair
def transpose_or_adjoint(dice):
    for shape in [_heads(dice)] * 2:
        dice.input(shape)
    return (
        lambda q, k: tfl.batch_matmul(q, tfl.transpose(k, ints([0, 2, 1]))),
        lambda q, k: tfl.batch_matmul(q, k, adj_y=True),
    )


@pair
def three_layers_or_one(dice):
    rows, width = _tokens(dice)
    dice.input([rows, width])

    def dense(x, count):
        return tfl.fully_connected(x, dice.weights(count, width), None)

    return (
        lambda x: [dense(x, width + extra) for extra in (-16, 0, 16)],
        lambda x: _slices(dense(x, 3 * width), rows, [width - 16, width, width + 16]),
    )


def _slices(x, rows, sizes):
    starts = np.cumsum([0, *sizes])
    return [tfl.slice(x, ints([0, starts[i]]), ints([rows, size])) for i, size in enumerate(sizes)]


@pair
def slices_or_split(dice):
    rows, width = _tokens(dice)
    dice.input([rows, width])
    sizes = [width // 4, width - width // 4]
    return (
        lambda x: list(map(tfl.abs, _slices(tfl.neg(x), rows, sizes))),
        lambda x: list(map(tfl.abs, tfl.split_v(tfl.neg(x), ints(sizes), ints(1), num_splits=2))),
    )


@pair
def layer_norm_form(dice):
    dice.input(_tokens(dice))

    def centred(x):
        mean, variance = _variance(x, [1])
        return tfl.mul(tfl.sub(x, mean), tfl.rsqrt(variance))

    def expanded(x):
        mean, variance = _variance(x, [1])
        scale = tfl.rsqrt(variance)
        return tfl.sub(tfl.mul(x, scale), tfl.mul(mean, scale))

    return centred, expanded


@pair
def resize_or_join(dice):
    dice.input(shape := dice.image())
    _, side, _, channels = shape

    def joined(x):
        wide = tfl.concatenation([x, x], axis=3)
        rows = tfl.concatenation([wide, wide], axis=2)
        return tfl.reshape(rows, ints([1, 2 * side, 2 * side, channels]))

    return joined, lambda x: tfl.resize_nearest_neighbor(x, ints([2 * side] * 2))


@pair
def select_or_arithmetic(dice):
    heads, keys, _ = _heads(dice)
    dice.input([heads, keys, keys])
    mask = np.tri(keys, dtype=bool)
    kept, bias = mask.astype(np.float32), np.where(mask, 0, -1e4).astype(np.float32)
    return (
        lambda x: tfl.select_v2(mask, x, np.array(-1e4, np.float32)),
        lambda x: tfl.add(tfl.mul(x, kept), bias),
    )


@pair
def mean_or_pool(dice):
    dice.input(shape := dice.image())
    window = dict.fromkeys(["filter_height", "filter_width", "stride_h", "stride_w"], shape[1])
    return (
        lambda x: tfl.mean(x, ints([1, 2]), keep_dims=True),
        lambda x: tfl.average_pool_2d(x, padding="VALID", **window),
    )


@pair
def shuffle_or_gather(dice):
    _, side, _, _ = dice.image()
    channels = dice.choice([24, 48, 96])
    dice.input(shape := [1, side, side, channels])

    def shuffled(x):
        pairs = tfl.transpose(tfl.reshape(x, ints([-1, 2, channels // 2])), ints([0, 2, 1]))
        return tfl.reshape(pairs, ints(shape))

    order = ints(np.arange(channels).reshape(2, -1).T.ravel())
    return shuffled, lambda x: tfl.gather(x, order, axis=3)


@pair
def power_or_products(dice):
    dice.input(dice.shape())
    return lambda x: tfl.pow(x, np.array(3, np.float32)), lambda x: tfl.mul(tfl.mul(x, x), x)
