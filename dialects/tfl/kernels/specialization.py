"""Lets a kernel rely on its op's shape rule and accessors, though sizes come from the arrays."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

import numpy as np
from xdsl.ir import SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.elements import Array, dtype_of
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.ops import specialize
from edgeir.dialects.core.shapes import Shape, check_size, element_of, shape_of, static_shape
from edgeir.dialects.tfl.ops.base import TflOp

Op = TypeVar("Op", bound=TflOp)
Configure = Callable[[Op], Execute]
_Key = tuple[tuple[int, ...], bytes | None]
"""An operand's shape, and its data if the op is to see it as a constant."""

_REMEMBERED_SHAPES = 16


def specialized(*parameters: str) -> Callable[[Configure[Op]], Configure[Op]]:
    """Configure a kernel as it runs, for an op with the shapes of the arrays that it is given.

    In that op the named operands are constants. Its rule has passed, and has left nothing unknown.
    """

    def decorate(configure: Configure[Op]) -> Configure[Op]:
        @wraps(configure)
        def defer(op: Op) -> Execute:
            named = [getattr(op, name) for name in parameters]
            is_named = [operand in named for operand in op.operands]

            @lru_cache(_REMEMBERED_SHAPES)
            def configure_for(*keys: _Key) -> Execute:
                is_known = all(map(_is_known, op.operands, keys))
                special = op if is_known else _with_operands(op, keys)
                try:
                    check_size(special.infer_shapes() or (), (shape for shape, _ in keys))
                    return configure(special)
                except VerifyException as fault:
                    raise ValueError(f"it {fault}") from None

            def execute(*arrays: Array) -> object:
                pairs = zip(arrays, is_named, strict=True)
                keys = ((array.shape, array.tobytes() if flag else None) for array, flag in pairs)
                return configure_for(*keys)(*arrays)

            return execute

        return defer

    return decorate


def _is_known(operand: SSAValue, key: _Key) -> bool:
    shape, data = key
    return shape_of(operand) == shape and (data is None or constant_attr(operand) is not None)


def _with_operands(op: Op, keys: tuple[_Key, ...]) -> Op:
    operands: list[SSAValue | Shape] = []
    for element, (shape, data) in zip(map(element_of, op.operands), keys, strict=True):
        if data is None:
            operands.append(shape)
        else:
            array = np.frombuffer(data, dtype_of(element)).reshape(shape)
            operands += op.make_constant(array, element).results
    return specialize(op, operands)


def result_shapes(op: TflOp) -> list[tuple[int, ...]]:
    shapes = [static_shape(shape) for shape in op.infer_shapes() or ()]
    if None in shapes:
        raise ValueError("its operands do not settle the shape of its result")
    return [shape for shape in shapes if shape is not None]


def result_shape(op: TflOp) -> tuple[int, ...]:
    return result_shapes(op)[0]
