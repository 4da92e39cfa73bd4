"""Builders that make the constants which TOSA wants: shapes, zero points, equal ranks."""

from functools import cached_property
from inspect import Signature
from typing import Any

import numpy as np
from xdsl.dialects.builtin import IntegerType, i16
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from edgeir.dialects.core import Array, Builder, dtype_of, element_of, shape_of, storage_of
from edgeir.dialects.core.builder import data_array, is_list, tracer
from edgeir.dialects.core.constraints import ConstantOperand, constraint_of
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.interfaces import SameOperandsRank
from edgeir.dialects.tosa.constraints import MULTIPLIERS, SHAPE
from edgeir.dialects.tosa.ops.constants import const, const_shape
from edgeir.dialects.tosa.ops.layout import ReshapeOp, reshaped
from edgeir.dialects.tosa.ops.windows import ConvolutionOp, sum_of_products


class TosaBuilder(Builder):
    """Zero points, a `pad_const` and the `shift` of a `mul` are 0 unless they are given."""

    @cached_property
    def _kinds(self) -> dict[str, Any]:
        """The constraint of each operand that is no list."""
        operands = self.op_type.get_irdl_definition().operands
        return {name: constraint_of(each) for name, each in operands if not is_list(each)}

    @cached_property
    def _defaults(self) -> dict[str, int]:
        return {
            name: kind.default
            for name, kind in self._kinds.items()
            if isinstance(kind, ConstantOperand) and kind.default is not None
        }

    @cached_property
    def __signature__(self) -> Signature:
        plain = super().__signature__
        parameters = [
            each.replace(default=self._defaults.get(name, each.default))
            for name, each in plain.parameters.items()
        ]
        return plain.replace(parameters=parameters)

    def _traced(self, arguments: dict[str, Any]) -> dict[str, Any]:
        lists = (name for name, kind in self._kinds.items() if kind is SHAPE)
        flat = {n: np.ravel(arguments[n]) for n in lists if isinstance(arguments[n], list | tuple)}
        return self._defaults | arguments | flat

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if tracer.get() is not None:
            return super().__call__(*args, **kwargs)
        arguments = self._defaults | self._bind(args, kwargs)
        self._make_constants(arguments)  # while `result_type` is among them
        results = super().__call__(**arguments)
        if isinstance(results, OpResult):  # a rescale prints them in their order
            results.op.properties = dict(sorted(results.op.properties.items()))
        return results

    def operands(self, arguments: dict[str, Any]) -> list[SSAValue]:
        self._make_constants(arguments)
        return super().operands(arguments)

    def _make_constants(self, arguments: dict[str, Any]) -> None:
        for name in self._kinds:
            if not isinstance(arguments[name], SSAValue | Operation | None):
                arguments[name] = self._constant(name, arguments)

    def _constant(self, name: str, arguments: dict[str, Any]) -> SSAValue:
        """A constant for an operand that is given as numbers. Earlier operands are values."""
        given, kind = arguments[name], self._kinds[name]
        if kind is SHAPE:
            if self.op_type is ReshapeOp:  # MLIR takes a size of -1, but TOSA does not.
                sizes = reshaped(shape_of(arguments["input1"]), tuple(np.ravel(given).tolist()))
                given = [-1 if size is None else size for size in sizes]
            return const_shape(given)
        if isinstance(kind, ConstantOperand):
            array = np.atleast_1d(given)
            element = self._element(kind, array, arguments)
            return const(_fitted(array, element, f"{self.op_type.name}: '{name}'"), element)
        if name == "bias" and issubclass(self.op_type, ConvolutionOp):
            result = arguments.get("result_type") or sum_of_products(arguments["input"]).type
            return const(np.atleast_1d(given), storage_of(element_of(result)))
        values = {n: v for n, v in arguments.items() if isinstance(v, SSAValue)}
        alike = (element_of(value) for other, value in values.items() if self._kinds[other] is kind)
        array = data_array(given, next(alike, None))
        if self.op_type.has_trait(SameOperandsRank):
            data = (v for n, v in values.items() if not isinstance(self._kinds[n], ConstantOperand))
            rank = max((len(shape_of(value) or ()) for value in data), default=0)
            array = array.reshape((1,) * (rank - array.ndim) + array.shape)
        return const(array, element_for(array.dtype))

    def _element(self, kind: ConstantOperand, array: Array, arguments: dict[str, Any]) -> Attribute:
        if kind is MULTIPLIERS and (array.dtype == np.int16 or arguments.get("scale32") is False):
            return i16
        if not isinstance(kind.element, str):
            return kind.element
        if (like := arguments.get(kind.element, arguments.get("result_type"))) is not None:
            return storage_of(element_of(like))
        if array.dtype == np.int64:
            raise TypeError(f"{self.op_type.name}: needs result_type=, or a typed 'output_zp'")
        return element_for(array.dtype)


def _fitted(array: Array, element: Attribute, what: str) -> Array:
    """The numbers in a type. A signless integer also holds unsigned ones, as their bits."""
    if isinstance(element, IntegerType):
        low, high = element.value_range()
        if (outside := (array < low) | (array >= high) | (array % 1 != 0)).any():
            raise ValueError(f"{what} holds {array[outside][0]}, which is no {element}")
    return array.astype(dtype_of(element))
