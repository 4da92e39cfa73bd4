"""A graph under construction, and the dice that turn motifs into near-misses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

import numpy as np
from xdsl.dialects.builtin import IntegerType, Signedness, f32, i8, i16, i32
from xdsl.ir import Attribute, Block, SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import Array, dtype_of
from edgeir.dialects.core.quant import AffineQuantizedType, full_range, quantized
from edgeir.dialects.core.shapes import Dim, Dims, element_of, shape_of, tensor_type
from edgeir.dialects.core.staging import building
from edgeir.dialects.tfl.targets import LITERT

T = TypeVar("T")
Builder = Callable[..., Any]
Motif = Callable[["Graph", SSAValue], SSAValue]
"""Builds a few ops on a value, and gives their result."""

U8 = IntegerType(8, Signedness.UNSIGNED)
_MAX_RANK, _MAX_ELEMENTS = 6, 2000
_FUSING = (
    *(tfl.add, tfl.sub, tfl.mul, tfl.div, tfl.average_pool_2d, tfl.max_pool_2d),
    *(tfl.conv_2d, tfl.depthwise_conv_2d, tfl.transpose_conv, tfl.fully_connected),
)
_COMMUTATIVE = (tfl.add, tfl.mul, tfl.maximum, tfl.minimum, tfl.squared_difference)
_RESCALING = (
    *(tfl.add, tfl.sub, tfl.mul, tfl.mean, tfl.sum, tfl.relu, tfl.relu6, tfl.relu_n1_to_1),
    *(tfl.conv_2d, tfl.depthwise_conv_2d, tfl.transpose_conv, tfl.fully_connected),
    *(tfl.batch_matmul, tfl.leaky_relu, tfl.hard_swish, tfl.gelu, tfl.squared_difference),
)
_MOVING = (
    *(tfl.reshape, tfl.squeeze, tfl.expand_dims, tfl.transpose, tfl.slice, tfl.strided_slice),
    *(tfl.concatenation, tfl.pack, tfl.unpack, tfl.split, tfl.split_v, tfl.pad, tfl.gather),
    *(tfl.cast, tfl.quantize, tfl.dequantize, tfl.relu, tfl.relu6, tfl.neg, tfl.abs),
)


class Unfit(Exception):
    """A motif cannot be built on this value."""


def need(condition: object) -> None:
    if not condition:
        raise Unfit


def dims(x: SSAValue) -> Dims:
    shape = shape_of(x)
    if shape is None:
        raise Unfit
    return shape


def size(x: SSAValue, axis: int) -> int:
    """A size that has to be static."""
    need(dims(x))
    if (dim := dims(x)[axis]) is None:
        raise Unfit
    return dim


def is_float(x: SSAValue) -> bool:
    return element_of(x) == f32


def is_quantized(x: SSAValue) -> bool:
    return isinstance(element_of(x), AffineQuantizedType)


class Graph(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.body = self.block = Block()
        """The function's block, and the one that is being built."""
        self.outputs: list[SSAValue] = []
        """Values inside motifs that the graph also returns."""
        self.rounded: set[SSAValue] = set()
        """Floats whose last bits a correct rewrite may change."""
        self.numbers = np.random.default_rng(seed)
        self._miss_rate = self.choice([0, 0.05, 0.1, 0.2])
        self._constants: list[SSAValue] = []

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def misses(self) -> bool:
        """Whether to spoil the motif here."""
        return self.chance(self._miss_rate)

    def near(self, right: T, *wrong: T) -> T:
        return self.choice(wrong) if self.misses() else right

    def attempt(self, motif: Motif, x: SSAValue) -> SSAValue | None:
        """A motif's result, or None and no trace of it."""
        last, arguments = self.block.last_op, len(self.body.args)
        outputs, constants = len(self.outputs), len(self._constants)
        try:
            return motif(self, x)
        except (Unfit, VerifyException):
            del self.outputs[outputs:], self._constants[constants:]
            while (op := self.block.last_op) is not last and op is not None:
                self.block.erase_op(op)
            for argument in reversed(self.body.args[arguments:]):
                self.body.erase_arg(argument)
            return None

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        """Build a nested block, whose values are neither returned nor shared with later ops."""
        outer, self.block = self.block, block
        outputs, constants = len(self.outputs), len(self._constants)
        with building(block):
            yield
        self.block = outer
        del self.outputs[outputs:], self._constants[constants:]

    def any_shape(self) -> Dims:
        rank = self.choice([1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 5, 6])
        sizes = self.choice([[1, 2, 3, 4], [2, 3, 4, 5, 6], [2], [3], [1, 4]])
        if rank > 4:
            sizes = self.choice([[1, 2, 3], [1, 2], [2]])
        shape: list[Dim] = [self.choice(sizes) for _ in range(rank)]
        if rank > 1 and self.chance(0.4):
            shape[0] = 1
        for _ in range(self.choice([0, 0, 0, 0, 0, 1, 1, 2])):
            shape[self.choice([0, self.randrange(rank)])] = None
        return tuple(shape)

    def any_element(self) -> Attribute:
        storage = self.choice([None] * 15 + [i8, i8, i8, U8, i16, i16])
        return self.quantization(storage) if storage else self.choice([f32] * 12 + [i32, i32, i16])

    def quantization(self, storage: IntegerType) -> Attribute:
        if storage == i16:
            return quantized(i16, [self.choice([0.0003, 0.0004, 2**-12, 2**-11])], [0])
        offset = self.choice([0, 0, 100, 128, 128, 131])
        scale = self.choice([0.02, 6 / 255, 0.0625, 0.1])
        return quantized(storage, [scale], [full_range(storage)[0] + offset])

    def input(self, element: Attribute, shape: Sequence[Dim]) -> SSAValue:
        return self.body.insert_arg(tensor_type(element, shape), len(self.body.args))

    def axis(self, axis: int, rank: int) -> int:
        """The axis, counted from either end."""
        return axis - rank if self.chance(0.3) else axis

    def any_axis(self, x: SSAValue) -> int:
        need(dims(x))
        return self.randrange(len(dims(x)))

    def floats(self, shape: Sequence[int]) -> Array:
        """Random floats of both signs and away from zero, so that they can be divisors."""
        signs = self.numbers.choice([-1, 1], shape) if self.chance(0.7) else 1
        return np.asarray(self.numbers.uniform(0.3, 1.5, shape) * signs, np.float32)

    def constant(self, element: Attribute, shape: Sequence[int], gain: float = 1) -> SSAValue:
        """Random data, which may be shared with an earlier op."""
        type = tensor_type(element, shape)
        if (alike := [c for c in self._constants if c.type == type]) and self.chance(0.4):
            return self.choice(alike)
        if element == f32:
            values = self.floats(shape) * np.float32(gain)
        else:
            values = self.numbers.integers(-127, 128, shape).astype(dtype_of(element))
        self._constants.append(tfl.const(np.asarray(values), element))
        return self._constants[-1]

    def number(self, value: float, x: SSAValue) -> SSAValue:
        """A constant for a formula of x, which may be slightly off or raise the rank."""
        rank = len(dims(x))
        shape = self.near(
            self.choice([(), (), (1,) * min(rank, 1), (1,) * rank]), (1,) * (rank + 1)
        )
        value = self.near(value, value * 1.02, value + 0.25, value * 2)
        element = element_of(x)
        if isinstance(element, AffineQuantizedType):
            stored = round(value / element.scales[0]) + int(element.zero_points[0])
            value = np.clip(stored, *full_range(element.storage_type))
        return tfl.const(np.full(shape, value).astype(dtype_of(element)), element)

    def broadcastable(self, x: SSAValue, axis: int = -1) -> list[int]:
        """The shape of an operand that mostly varies along one axis of x, or along none."""
        sizes = [dim or 1 for dim in dims(x)]
        along = [dim if i == axis % len(sizes) else 1 for i, dim in enumerate(sizes)]
        some = [self.choice([1, dim]) for dim in sizes]
        wider = [2 if dim == 1 else 1 for dim in dims(x)]
        usual = self.choice([[], along, along[axis:], along[axis:], along[axis:], some])
        return self.near(usual, sizes, [1, *along], wider, some[1:])

    def op(self, builder: Builder, *operands: Any, **properties: Any) -> SSAValue:
        return self.ops(builder, *operands, **properties)[0]

    def ops(self, builder: Builder, *operands: Any, **properties: Any) -> list[SSAValue]:
        """An op's results. It may get an activation, a scale of its own and another user."""
        if builder in _COMMUTATIVE and self.chance(0.4):
            operands = operands[::-1]
        listed = operands[0] if isinstance(operands[0], list) else ()
        values = [value for value in (*listed, *operands) if isinstance(value, SSAValue)]
        element = element_of(values[1 if builder is tfl.transpose_conv else 0])
        if builder in _FUSING and self.misses():
            properties["fused_activation_function"] = self.choice(["RELU", "RELU6", "RELU_N1_TO_1"])
        if builder in _RESCALING and isinstance(element, AffineQuantizedType):
            other = self.quantization(element.storage_type)
            properties.setdefault("result_type", other if self.chance(0.3) else element)
        built = builder(*operands, **properties)
        results = [built] if isinstance(built, SSAValue) else list(built)
        need(self.block.last_op and LITERT.fits(self.block.last_op))
        for result in results:
            sizes = [3 if dim is None else dim for dim in dims(result)]
            need(len(sizes) <= _MAX_RANK and 0 < np.prod(sizes) <= _MAX_ELEMENTS)
            if is_float(result) and (builder not in _MOVING or self.rounded.intersection(values)):
                self.rounded.add(result)
            if self.misses():
                is_read = is_float(result) and self.chance(0.5)
                self.outputs.append(tfl.neg(result) if is_read else result)
        return results

    def reshape(self, x: SSAValue, shape: Sequence[Dim]) -> SSAValue:
        need(list(shape).count(None) <= 1)
        sizes = [-1 if dim is None else dim for dim in shape]
        if sizes and None not in shape and self.chance(0.2):
            sizes[self.randrange(len(sizes))] = -1
        return self.op(tfl.reshape, x, sizes)

    def transpose(self, x: SSAValue, perm: Sequence[int]) -> SSAValue:
        return self.op(tfl.transpose, x, [self.near(a, a - len(perm)) for a in perm])

    def sibling(self, x: SSAValue) -> SSAValue:
        """Another value of x's type, and of its sizes at run time."""
        if None not in dims(x) and self.chance(0.6):
            return self.input(element_of(x), dims(x))
        return self.op(tfl.abs, x) if is_float(x) else x
