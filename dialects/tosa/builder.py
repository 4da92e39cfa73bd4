"""Builders that make the constants which TOSA wants: shapes, zero points, equal ranks."""

from functools import cached_property
from inspect import Signature
from typing import Any

import numpy as np
from xdsl.dialects.builtin import AnyFloat, FloatAttr, IntegerAttr, IntegerType
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from edgeir.dialects.core import (
    Array,
    Builder,
    dtype_of,
    element_of,
    shape_of,
    storage_of,
)
from edgeir.dialects.core.builder import data_array, is_list, tracer
from edgeir.dialects.core.constraints import constraint_of
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.property_values import stored
from edgeir.dialects.tosa.constraints import MULTIPLIERS, NUMBER, SHAPE, Parameter
from edgeir.dialects.tosa.ops.binary import BroadcastingOp
from edgeir.dialects.tosa.ops.constants import const, const_shape
from edgeir.dialects.tosa.ops.layout import ReshapeOp, reshaped
from edgeir.dialects.tosa.ops.windows import ConvolutionOp, sum_of_products


class TosaBuilder(Builder):
    """Zero points, a `pad_const` and the `shift` of a `mul` are 0 unless they are given."""

    @cached_property
    def _kinds(self) -> dict[str, Any]:
        operands = self.op_type.get_irdl_definition().operands
        return {name: constraint_of(definition) for name, definition in operands}

    @cached_property
    def _defaults(self) -> dict[str, int]:
        return {
            name: kind.default
            for name, kind in self._kinds.items()
            if isinstance(kind, Parameter) and kind.default is not None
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
        return self._defaults | arguments

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if tracer.get() is not None:
            return super().__call__(*args, **kwargs)
        arguments = self._defaults | self._bind(args, kwargs)
        for name, kind in self._kinds.items():
            given = arguments[name]
            if not isinstance(given, SSAValue | Operation):
                arguments[name] = self._constant(name, kind, arguments)
        for name, definition in self.op_type.get_irdl_definition().properties.items():
            if definition.constr is NUMBER:
                arguments[name] = _number(arguments[name], element_of(arguments["input"]))
        results = super().__call__(**arguments)
        if isinstance(results, OpResult):
            results.op.properties = dict(sorted(results.op.properties.items()))
        return results

    def _constant(self, name: str, kind: Any, arguments: dict[str, Any]) -> Any:
        """A constant for an operand that is given as numbers. Earlier operands are values."""
        given = arguments[name]
        if self.op_type is ReshapeOp and kind is SHAPE:
            # MLIR takes a size of -1, but TOSA does not.
            sizes = reshaped(shape_of(arguments["input1"]), tuple(np.ravel(given).tolist()))
            return const_shape([-1 if size is None else size for size in sizes])
        if kind is SHAPE:
            return const_shape(given)
        if isinstance(kind, Parameter):
            array = np.atleast_1d(given)
            is_short = kind is MULTIPLIERS and (
                array.dtype == np.int16 or arguments.get("scale32") is False
            )
            element = IntegerType(16) if is_short else self._element(kind, array, arguments)
            return const(_fitted(array, element, f"{self.op_type.name}: '{name}'"), element)
        if name == "bias" and issubclass(self.op_type, ConvolutionOp):
            result = arguments.get("result_type") or sum_of_products(arguments["input"]).type
            return const(np.atleast_1d(given), storage_of(element_of(result)))
        if is_list(dict(self.op_type.get_irdl_definition().operands)[name]):
            return given
        values = [
            value
            for other, value in arguments.items()
            if isinstance(value, SSAValue) and self._kinds.get(other) is kind
        ]
        array = data_array(given, element_of(values[0]) if values else None)
        if issubclass(self.op_type, BroadcastingOp):
            ranks = [len(shape_of(v) or ()) for v in arguments.values() if isinstance(v, SSAValue)]
            array = array.reshape((1,) * (max(ranks, default=0) - array.ndim) + array.shape)
        return const(array, element_for(array.dtype))

    def _element(self, kind: Parameter, array: Array, arguments: dict[str, Any]) -> Attribute:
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
        if array.min() < low or array.max() >= high:
            raise ValueError(f"{what} is {array.tolist()}, which does not fit {element}")
    return array.astype(dtype_of(element))


def _number(given: Any, element: Attribute) -> Attribute:
    """A bound in an element type. One beyond the range of integers bounds nothing more."""
    given, element = stored(given), storage_of(element)
    value = given.value.data if isinstance(given, IntegerAttr | FloatAttr) else given
    if isinstance(element, AnyFloat):
        return FloatAttr(float(value), element)
    assert isinstance(element, IntegerType)
    limits = np.iinfo(dtype_of(element))
    return IntegerAttr(int(min(max(value, limits.min), limits.max)), element)
