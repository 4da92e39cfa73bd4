"""Random uses of each `tosa` op, in each of its types, on inputs for which it is defined."""

import zlib

import numpy as np
from xdsl.dialects.builtin import IntegerType, ModuleOp, f16, f32, i8, i16, i32
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Region, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import building, dtype_of, is_float
from edgeir.dialects.core.interfaces import Conformance
from edgeir.dialects.core.shapes import tensor_type
from support.ir import verified

i48 = IntegerType(48)


class Uses:
    """A function to which each use of an op adds arguments and results."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(zlib.crc32(str(seed).encode()))
        self.block, self.inputs, self.results = Block(), [], []

    def add(self, name, types):
        with building(self.block):
            results = CASES[name](self, getattr(tosa, name), *types.values())
        self.results += [results] if isinstance(results, SSAValue) else results

    def module(self):
        self.block.add_op(ReturnOp(*self.results))
        signature = self.block.arg_types, [result.type for result in self.results]
        return verified(ModuleOp([FuncOp("main", signature, Region(self.block))]))

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def ints(self, low, high, count=None):
        return np.asarray(self.rng.integers(low, high, count, endpoint=True)).tolist()

    def sizes(self, rank=None):
        return self.ints(1, 5, self.ints(1, 4) if rank is None else rank)

    def array(self, element, sizes, low=None, high=None):
        """Integers come from the whole range by default, and often from its ends."""
        if is_float(element):
            numbers = self.rng.uniform(-4 if low is None else low, high or 4, sizes)
        elif element.bitwidth == 1:
            numbers = self.rng.random(sizes) < 0.5
        else:
            half = 1 << (element.bitwidth - 1)
            low = -half + (element.bitwidth == 4) if low is None else max(low, -half)
            high = half - 1 if high is None else min(high, half - 1)
            anywhere = self.rng.integers(low, high, sizes, endpoint=True)
            ends = self.rng.choice([low, high, min(max(0, low), high)], sizes)
            numbers = np.where(self.rng.random(sizes) < 0.15, ends, anywhere)
        return np.asarray(numbers).astype(dtype_of(element))

    def given(self, element, array):
        self.inputs.append(np.asarray(array).astype(dtype_of(element)))
        return self.block.insert_arg(tensor_type(element, np.shape(array)), len(self.block.args))

    def tensor(self, element, sizes=None, low=None, high=None):
        sizes = self.sizes() if sizes is None else sizes
        return self.given(element, self.array(element, sizes, low, high))

    def const(self, element, sizes, low=None, high=None):
        return tosa.const(self.array(element, sizes, low, high), element)

    def zero_point(self, element):
        return self.ints(-128, 127) if element == i8 else 0

    def pair(self):
        """Two shapes that broadcast."""
        sizes = self.sizes(self.ints(0, 4))
        return [[self.pick(1, size, size) for size in sizes] for _ in range(2)]

    def window(self, count, dilates=True):
        """The sizes of an input and a kernel, and properties with which they fit."""
        kernel, stride = self.ints(1, 3, count), self.ints(1, 3, count)
        dilation = self.ints(1, 2 if dilates else 1, count)
        sizes, pad = [], []
        for taps, step, gap in zip(kernel, stride, dilation, strict=True):
            padded = self.ints(1, 3) * step + (taps - 1) * gap + 1
            before = self.ints(0, taps - 1)
            pad += [before, self.ints(0, min(taps, padded - before) - 1)]
            sizes.append(padded - sum(pad[-2:]))
        extra = {"dilation": dilation} if dilates else {}
        return sizes, kernel, {"pad": pad, "stride": stride, **extra}


def unary(low=None, high=None):
    return lambda u, build, type, _: build(u.tensor(type, None, low, high))


def binary(first=(), second=(), **choices):
    def case(u, build, type, *_):
        a, b = u.pair()
        bounds = [() if is_float(type) and each == HALF else each for each in (first, second)]
        options = {name: u.pick(*values) for name, values in choices.items()}
        return build(u.tensor(type, a, *bounds[0]), u.tensor(type, b, *bounds[1]), **options)

    return case


def shift(**choices):
    return lambda u, build, type, *_: binary((), (0, type.bitwidth - 1), **choices)(u, build, type)


def compare(u, build, type, *_):
    return build(*(u.given(type, u.rng.integers(-2, 3, sizes)) for sizes in u.pair()))


def mul(u, build, type, *_):
    bits = u.pick(0, 1, 7, 31, 40, 63) if type == i32 else 0
    most = None if bits == 0 or bits > 31 else 2 ** ((30 + bits) // 2)
    a, b = (u.tensor(type, sizes, most and -most, most) for sizes in u.pair())
    return build(a, b, bits)


def intdiv(u, build, type, *_):
    a, b = u.pair()
    divisors = u.rng.choice([-1000, -7, -2, 1, 3, 2**20], b)
    return build(u.tensor(type, a), u.given(type, divisors))


def select(u, build, condition, type, *_):
    a, b = u.pair()
    return build(u.tensor(condition, a), u.tensor(type, b), u.tensor(type, a))


def clamp(u, build, type, _):
    low, high = sorted(u.array(type, 2).tolist())
    return build(u.tensor(type), min_val=low, max_val=high)


def negate(u, build, type, _):
    x = u.tensor(type, None, 1 - 2**31 if type == i32 else None)
    return build(x, u.zero_point(type), u.zero_point(type))


def table(u, build, type, _):
    entries = u.array(type, 256) if type == i8 else u.array(type, 513, -16000, 16000)
    return build(u.tensor(type, [40]), entries)


def reduce(*bounds):
    def case(u, build, type, _):
        x = u.tensor(type, sizes := u.sizes(), *(() if is_float(type) else bounds))
        return build(x, axis=u.ints(0, len(sizes) - 1))

    return case


def convolution(count, weight_sizes):
    def case(u, build, type, weight, bias, _):
        sizes, kernel, options = u.window(count)
        channels = u.ints(1, 4)
        shape, outputs = weight_sizes(kernel, channels, u.ints(1, 3))
        if build is tosa.transpose_conv2d:
            ends = [
                u.ints(1 - taps, 2) if size > 4 else u.ints(0, 2)
                for size, taps in zip(sizes, kernel, strict=True)
                for _ in range(2)
            ]
            options = {"stride": options["stride"], "out_pad": ends}
        return build(
            u.tensor(type, [u.ints(1, 2), *sizes, channels]),
            u.const(weight, shape),
            u.const(
                bias, [u.pick(1, outputs, outputs)], *(() if is_float(bias) else (-9999, 9999))
            ),
            u.zero_point(type),
            u.zero_point(weight),
            **options,
        )

    return case


def dense(kernel, channels, outputs):
    return [outputs, *kernel, channels], outputs


def depthwise(kernel, channels, multiplier):
    return [*kernel, channels, multiplier], channels * multiplier


def pool(u, build, type, _):
    sizes, kernel, options = u.window(2, dilates=False)
    zero_points = [u.zero_point(type) for _ in range(2 * (build is tosa.avg_pool2d))]
    return build(u.tensor(type, [2, *sizes, 3]), *zero_points, kernel=kernel, **options)


def matmul(u, build, type, _, result):
    batch, rows, depth, columns = u.sizes(4)
    a, b = u.tensor(type, [batch, rows, depth]), u.tensor(type, [batch, depth, columns])
    return build(a, b, u.zero_point(type), u.zero_point(type), result_type=result)


def fft(u, build, type, *_):
    sizes = [2, u.pick(1, 2, 8), u.pick(1, 4, 8)]
    if build is tosa.rfft2d:
        return build(u.tensor(type, sizes))
    return build(u.tensor(type, sizes), u.tensor(type, sizes), inverse=u.pick(False, True))


def concat(u, build, type, _):
    axis = u.ints(0, len(sizes := u.sizes()) - 1)
    shapes = ([*sizes[:axis], u.ints(1, 3), *sizes[axis + 1 :]] for _ in range(u.ints(1, 3)))
    return build([u.tensor(type, shape) for shape in shapes], axis=axis)


def pad(u, build, type, _):
    x = u.tensor(type, sizes := u.sizes())
    return build(x, u.ints(0, 2, (len(sizes), 2)), u.const(type, [1]))


def reshape(u, build, type, _):
    return build(u.tensor(type, sizes := u.sizes()), [*sizes[:0:-1], 1, -1])


def slice_(u, build, type, _):
    sizes = u.sizes()
    start = [u.ints(0, size - 1) for size in sizes]
    taken = [u.ints(1, size - at) for size, at in zip(sizes, start, strict=True)]
    return build(u.tensor(type, sizes), start, taken)


def tile(u, build, type, _):
    return build(u.tensor(type, sizes := u.sizes()), u.ints(1, 3, len(sizes)))


def transpose(u, build, type, _):
    return build(u.tensor(type, sizes := u.sizes()), perms=u.rng.permutation(len(sizes)))


def gather(u, build, type, *_):
    batch, rows, channels, count = u.sizes(4)
    return build(
        u.tensor(type, [batch, rows, channels]), u.tensor(i32, [batch, count], 0, rows - 1)
    )


def scatter(u, build, type, *_):
    batch, rows, channels = u.sizes(3)
    count = u.ints(1, rows)
    indices = u.given(i32, [u.rng.permutation(rows)[:count] for _ in range(batch)])
    return build(
        u.tensor(type, [batch, rows, channels]), indices, u.tensor(type, [batch, count, channels])
    )


def resize(u, build, type, result):
    modes = ["BILINEAR"] * (result != type or is_float(type)) + ["NEAREST_NEIGHBOR"] * (
        result == type
    )
    sizes, scale, offset, border = u.ints(2, 5, 2), [], [], []
    for size in sizes:
        up = u.pick(2, 3, 4, 7, 1024)
        down, start = u.ints(-(-up // 3), up), u.ints(-up // 2, up // 2)
        end = u.ints(0, up - 1)
        scale, offset = [*scale, up, down], [*offset, start]
        border.append(end - ((size - 1) * up - start + end) % down)
    return build(u.tensor(type, [2, *sizes, 2]), scale, offset, border, mode=u.pick(*modes))


def cast(u, build, type, result):
    if is_float(type) and not is_float(result):
        # Ties, and numbers beyond the range.
        scales = u.rng.choice([0.5, 0.3, 100, 6000, 6000 if type == f16 else 1e9], 30)
        return build(u.given(type, u.rng.integers(-9, 10, 30) * scales), result_type=result)
    bounds = (-60000, 60000) if (type, result) == (i32, f16) else ()
    return build(u.tensor(type, None, *bounds), result_type=result)


def rescale(u, build, type, result):
    sizes, scale32 = u.sizes(), type != i48 and u.pick(True, True, False)
    count, bits = u.pick(1, sizes[-1]), 31 if scale32 else 15
    side = u.pick("", "input", "output") if {type, result} <= {i8, i16} else ""
    zero_points = [
        u.pick(0, 32768) if side == name and each == i16 else u.zero_point(each)
        for name, each in (("input", type), ("output", result))
    ]
    # Powers of two give ties, on which the rounding modes differ.
    multipliers = [u.pick(1 << (bits - 1), u.ints(0, 2**bits - 1)) for _ in range(count)]
    most = u.pick(2**7, 2**12, 2**20)
    return build(
        u.tensor(type, sizes, -most, most),
        np.array(multipliers, np.int32 if scale32 else np.int16),
        u.ints(bits - 1, bits + u.pick(3, 16), count),
        *zero_points,
        rounding_mode=u.pick("SINGLE_ROUND", "DOUBLE_ROUND") if scale32 else "SINGLE_ROUND",
        input_unsigned=side == "input",
        output_unsigned=side == "output",
        result_type=result,
    )


HALF = -(2**30), 2**30 - 1
_UNARY = "bitwise_not ceil clz cos erf exp floor identity logical_not sigmoid sin tanh"
_BINARY = "bitwise_and bitwise_or bitwise_xor logical_and logical_or logical_xor maximum minimum"
_REDUCTIONS = "reduce_all reduce_any reduce_max reduce_min reduce_product reverse"
CASES = {
    **dict.fromkeys(_UNARY.split(), unary()),
    **dict.fromkeys(("log", "reciprocal", "rsqrt"), unary(0.1)),
    **dict.fromkeys(_BINARY.split(), binary()),
    **dict.fromkeys(("add", "sub"), binary(HALF, HALF)),
    **dict.fromkeys(("equal", "greater", "greater_equal"), compare),
    **dict.fromkeys(("logical_left_shift", "logical_right_shift"), shift()),
    **dict.fromkeys(_REDUCTIONS.split(), reduce()),
    **dict.fromkeys(("avg_pool2d", "max_pool2d"), pool),
    **dict.fromkeys(("fft2d", "rfft2d"), fft),
    **dict.fromkeys(("conv2d", "transpose_conv2d"), convolution(2, dense)),
    **{
        case.__name__.rstrip("_"): case
        for case in (
            cast,
            clamp,
            concat,
            gather,
            intdiv,
            matmul,
            mul,
            negate,
            pad,
            rescale,
            reshape,
            resize,
            scatter,
            select,
            slice_,
            table,
            tile,
            transpose,
        )
    },
    "abs": lambda u, build, type, _: build(
        u.tensor(type, None, 1 - 2**31 if type == i32 else None)
    ),
    "argmax": reduce(-2, 2),
    "arithmetic_right_shift": shift(round=(False, True)),
    "conv3d": convolution(3, dense),
    "depthwise_conv2d": convolution(2, depthwise),
    "pow": binary((0.1,)),
    "reduce_sum": reduce(-(2**28), 2**28),
}


def combinations(name):
    """The element types that the op claims for TOSA 1.0."""
    kind = getattr(tosa, name).op_type
    return kind.get_trait(Conformance).combinations(kind)


def runnable_combinations(name):
    """NumPy's files, through which the reference model gets its inputs, lack the rarer floats."""
    plain = lambda type: type in (f16, f32) or not is_float(type)  # noqa: E731
    return [types for types in combinations(name) if all(map(plain, types.values()))]
