"""What `op.padding` gives: the xDSL attribute, which also compares as its plain Python value.

xDSL's attributes equal no string or number, so a guard such as `op.padding != "SAME"` would always
hold. Their classes are final, so a stand-in forwards to the attribute. Ops store the real one.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ArrayAttr, FloatAttr
from xdsl.ir import Attribute
from xdsl.irdl import IRDLOperation
from xdsl.irdl.operations import OptionalPropertyAccessor, PropertyAccessor

from edgeir.dialects.core.constraints import Property
from edgeir.dialects.core.lookups import QuickABCMeta
from edgeir.dialects.core.xdsl_compat import quick_accessor

_NUMBERS = Number, np.bool_


def _comparison(holds: Callable[[Any, Any], Any]) -> Any:
    return lambda self, other: holds(self._plain, self._comparable(other))


class PropertyValue:
    """An attribute to `isinstance` and to its readers, and a plain value to comparisons."""

    def __init__(self, attr: Any, plain: Any, name: str, constr: Property[Any] | None) -> None:
        self._attr, self._plain, self._name, self._constr = attr, plain, name, constr

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._attr)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._attr, name)

    def __reduce_ex__(self, protocol: object) -> Any:
        return stored, (self._attr,)

    def __repr__(self) -> str:
        return repr(self._attr)

    def __str__(self) -> str:
        return str(self._attr)

    def __bool__(self) -> bool:
        return bool(self._plain)

    def __hash__(self) -> int:
        return hash(self._plain)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Attribute):
            return bool(self._attr == stored(other))
        return bool(self._plain == self._comparable(other))

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def _comparable(self, other: Any) -> Any:
        """The other value as this property would hold it. One that it never could is a mistake."""
        if isinstance(other, PropertyValue):
            return other._plain
        if not isinstance(other, (*_NUMBERS, str, list, tuple)):
            return other
        if isinstance(self._plain, _NUMBERS) and isinstance(other, _NUMBERS):
            is_float = isinstance(self._attr, FloatAttr)
            return FloatAttr(float(other), self._attr.type).value.data if is_float else other  # type: ignore[arg-type]
        if self._constr is None:
            return other
        if not (isinstance(self._plain, _NUMBERS) and isinstance(other, str)):
            with suppress(TypeError, ValueError):
                if self._constr.accepts(attr := self._constr.encode(other)):
                    return self._constr.decode(attr)
        if isinstance(self._plain, tuple) and isinstance(other, list | tuple):
            return tuple(other)
        raise ValueError(
            f"the property '{self._name}' is {self._constr.description}, and so never {other!r}; "
            f'op.option("{self._name}") gives its value'
        )


class _PropertyList(PropertyValue, Sequence[Any]):
    def __len__(self) -> int:
        return len(self._plain)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(self._attr, ArrayAttr) and isinstance(index, int):
            return PropertyValue(self._attr.data[index], self._plain[index], self._name, None)
        return self._plain[index]


def stored(value: Any) -> Any:
    """The attribute that a `PropertyValue` stands for. Anything else stays as it is."""
    return value._attr if isinstance(value, PropertyValue) else value


@dataclass(frozen=True)
class _Accessor:
    plain: PropertyAccessor | OptionalPropertyAccessor

    def __get__(self, op: IRDLOperation | None, owner: type | None = None) -> Any:
        if op is None:
            return self
        attr, name = stored(self.plain.__get__(op)), self.plain.property_name
        constr = op.get_irdl_definition().properties[name].constr
        if not isinstance(constr, Property) or not constr.accepts(attr):
            return attr
        if isinstance(value := constr.decode(attr), Attribute | Mapping):
            return attr
        wrapper = _PropertyList if isinstance(value, tuple) else PropertyValue
        return wrapper(attr, value, name, constr)

    def __set__(self, op: IRDLOperation, value: Any) -> None:
        self.plain.__set__(op, stored(value))


class GivesPropertyValues(QuickABCMeta):
    """The metaclass of our ops. It wraps the accessors that `irdl_op_definition` puts on them."""

    def __setattr__(cls, name: str, value: Any) -> None:
        is_accessor = isinstance(value, PropertyAccessor | OptionalPropertyAccessor)
        super().__setattr__(name, _Accessor(value) if is_accessor else quick_accessor(value))
