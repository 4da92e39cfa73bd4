"""The smallest changes to a sketch: one new op, tensor, property or element type."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
from xdsl.dialects.builtin import IndexType
from xdsl.ir import Attribute

from edgeir.dialects.core.constraints import ConstantOperand
from edgeir.dialects.core.elements import Array, dtype_of, is_integer
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.passes.checker.definitions import (
    ELEMENTS,
    QUANTIZED,
    Form,
    Operand,
    Option,
    combinations_of,
    concrete_kinds,
    dialect_named,
    operands_of,
    options_of,
)
from edgeir.passes.checker.drawing import Draw, cropped, stored
from edgeir.passes.checker.indices import indices_of_shape, new_indices, other_indices
from edgeir.passes.checker.options import other_value
from edgeir.passes.checker.sketch import MAX_ELEMENTS, Kind, Op, Sizes, Sketch, Tensor, Value


class Editor:
    """Changes one sketch in place. What it leaves may be invalid, and need repair."""

    def __init__(self, sketch: Sketch, draw: Draw) -> None:
        self.sketch, self.draw = sketch, draw

    def add_op(self, kind: Kind, like: Tensor, alternatives: tuple[Kind, ...] = ()) -> Value:
        """A first guess at an op whose operands resemble a tensor."""
        state = kind.STATE if issubclass(kind, TensorOp) else ()
        operands = []
        for index, operand in enumerate(operands_of(kind)):
            count = self.draw.choice((2, 2, 2, 3)) if operand.is_list else 1
            if operand.may_be_absent and not operand.is_list and self.draw.chance(0.3):
                count = 0
            operands.append(tuple(self.add_operand(kind, operand, like) for _ in range(count)))
            for value in operands[-1] if index in state else ():
                zeros = np.zeros(like.sizes, dtype_of(like.element))
                self.sketch.nodes[value.node] = replace(like, data=zeros, is_variable=True)
        properties = {
            option.name: other_value(self.draw, option, None, [like.sizes])
            for option in options_of(kind)
            if option.is_required
        }
        value = self.sketch.add(Op(kind, tuple(operands), properties, alternatives=alternatives))
        self.conform(value.node)
        return value

    def conform(
        self, number: int, kept: Collection[int] = (), result: Attribute | None = None
    ) -> bool:
        """Give an op element types that its specification allows, if it has one.

        They are mostly near those that it has. The ops behind it follow.
        """
        op = self.sketch.op(number)
        if op.original is not None or not (combinations := combinations_of(op.kind)):
            return False
        places = [
            (operand.name, value, tensor.element if (tensor := self.sketch.like(value)) else None)
            for operand, values in zip(operands_of(op.kind), op.operands, strict=True)
            for value in values
            if operand.name in combinations[0]
        ]
        last = list(combinations[0])[-1]

        def merit(types: Mapping[str, Attribute]) -> float:
            agreeing = (1 + 3 * (v.node in kept) for name, v, own in places if types[name] == own)
            is_wanted = types[last] == (result or (op.element if number in kept else None))
            return sum(agreeing) + 10 * is_wanted + self.draw.expovariate(1.5)

        types = max(combinations, key=merit)
        self.sketch.edit(number, element=types[last])
        for name, value, own in places:
            if own != types[name] and isinstance(self.sketch.nodes[value.node], Tensor):
                self.retype(value.node, types[name])
            elif own != types[name]:
                self.conform(value.node, kept, types[name])
        return True

    def add_operand(self, user: Kind, operand: Operand, like: Tensor) -> Value:
        draw = self.draw
        if not operand.forms:
            return self.add_op(draw.choice(_sources(user) or [user]), like)
        forms = [form for form in operand.forms if form.wrapper is like.wrapper]
        form = draw.choice(forms or operand.forms)
        if constant := operand.constant:
            data = stored(self.new_numbers(constant, [like.sizes]), form.elements[0])
            return self.sketch.add(Tensor(form.elements[0], data.shape, data, form.wrapper))
        if operand.is_index:
            data = stored(new_indices(draw, [like.sizes]), form.elements[0])
            return self.sketch.add(Tensor(form.elements[0], data.shape, data))
        element = like.element
        if _stand_in(element) not in form.elements:
            element = draw.element(form.elements)
        sizes = like.sizes
        if len(sizes) not in form.ranks:
            sizes = (*draw.sizes(5), *sizes)[::-1][: draw.choice(form.ranks)][::-1]
        dynamic = like.dynamic if sizes == like.sizes else {}
        return self.sketch.add(Tensor(element, sizes, None, form.wrapper, dynamic))

    def new_numbers(self, kind: ConstantOperand, around: Sequence[Sizes], count: int = 1) -> Array:
        if kind.default is not None:
            return np.array([kind.default])
        if kind.usual:
            return self.draw.arrays.choice(kind.usual, count)
        if around and around[0] and self.draw.chance(0.6):  # Most have an entry for each axis.
            return indices_of_shape(self.draw, (len(around[0]),), around)
        return new_indices(self.draw, around).ravel()

    def operand_of(self, number: int) -> Operand | None:
        """The definition of an operand that a node is given to."""
        for use in self.sketch.uses():
            if use.value.node == number and (user := self.sketch.op(use.user)).original is None:
                return operands_of(user.kind)[use.operand]
        return None

    def sizes_at(self, number: int) -> list[Sizes]:
        """The sizes of an op's operands, and then all the others. Index operands do not count."""
        op = self.sketch.op(number)
        indices = {
            value
            for each in self.sketch.ops().values()
            if each.original is None
            for operand, values in zip(operands_of(each.kind), each.operands, strict=True)
            if operand.is_index
            for value in values
        }
        values = dict.fromkeys([*op.inputs, *map(Value, self.sketch.nodes)])
        tensors = (self.sketch.like(value) for value in values if value not in indices)
        return [tensor.sizes for tensor in tensors if tensor is not None and all(tensor.sizes)]

    def sizes_around(self, number: int) -> list[Sizes]:
        user = next((use.user for use in self.sketch.uses() if use.value.node == number), None)
        return [] if user is None else self.sizes_at(user)

    def vary_property(self, number: int, option: Option) -> None:
        old = self.sketch.op(number).properties.get(option.name)
        is_reset = old is not None and not option.is_required and self.draw.chance(0.4)
        new = None if is_reset else other_value(self.draw, option, old, self.sizes_at(number))
        if new is not None or is_reset:
            self.sketch.set_property(number, option.name, new)

    def vary_sizes(self, number: int, tensor: Tensor) -> None:
        if self.holds_indices(number, tensor):
            around = self.sizes_around(number)
            self.set_data(number, new_indices(self.draw, around, self._integer_constants()))
        else:
            self.resize(number, self.draw.other_sizes(tensor.sizes, self.sizes_around(number)))

    def vary_data(self, number: int, tensor: Tensor) -> None:
        draw, around, old = self.draw, self.sizes_around(number), tensor.data
        if old is None or tensor.is_variable:
            return
        alike = [t.data for t in self.sketch.tensors().values() if t.element == tensor.element]
        operand = self.operand_of(number)
        if operand and operand.constant and operand.constant.usual and draw.chance(0.7):
            count = draw.choice((old.size, old.size, 1, *(around[0][-1:] if around else ())))
            self.set_data(number, self.new_numbers(operand.constant, around, count))
        elif self.holds_indices(number, tensor):
            self.set_data(number, other_indices(draw, old, around, self._integer_constants()))
        elif (other := draw.choice(alike)) is not None and other is not old and draw.chance(0.25):
            self.set_data(number, cropped(other, tensor.sizes))
        elif old.size > 1 and draw.chance(0.2):
            new = old.copy()
            new.flat[draw.randrange(old.size)] = draw.data(tensor.element, (), around)
            self.set_data(number, new)
        else:
            sizes = () if draw.chance(0.1) else tensor.sizes
            self.set_data(number, draw.data(tensor.element, sizes, around))

    def holds_indices(self, number: int, tensor: Tensor) -> bool:
        """Some dialects declare no index operands, so any integers may be such."""
        operand = self.operand_of(number)
        if operand is not None and operand.constant is not None:
            return tensor.data is not None
        is_integers = tensor.data is not None and is_integer(tensor.element)
        return is_integers and ((operand is not None and operand.is_index) or self.draw.chance(0.4))

    def _integer_constants(self) -> list[Array]:
        tensors = self.sketch.tensors().values()
        return [
            t.data
            for t in tensors
            if t.data is not None and (is_integer(t.element) or t.element == IndexType())
        ]

    def vary_element(self, number: int, tensor: Tensor) -> None:
        draw, form = self.draw, self._form(number, tensor)
        others = [other.element for other in self.sketch.tensors().values()]
        if isinstance(tensor.element, AffineQuantizedType) and draw.chance(0.5):
            element = draw.quantized(tensor.sizes, tensor.element)
        elif _stand_in(other := draw.choice(others)) in form.elements and draw.chance(0.4):
            element = other
        else:
            element = draw.element(form.elements, tensor.sizes)
        self.retype(number, element)

    def vary_result(self, number: int) -> None:
        """State another element type for an op's results, or leave it to the op."""
        draw, op = self.draw, self.sketch.op(number)
        inputs = [t for t in map(self.sketch.like, op.inputs) if t is not None]
        given = draw.choice(
            [t.element for t in (*inputs, *self.sketch.tensors().values())] or [None]
        )
        if op.element is not None and draw.chance(0.3):
            element = None
        elif draw.chance(0.35):
            element = given
        elif isinstance(given, AffineQuantizedType) and draw.chance(0.7):
            element = draw.quantized(like=given)
        else:
            element = draw.element(ELEMENTS, inputs[0].sizes if inputs else ())
        self.sketch.edit(number, element=element)

    def vary_count(self, number: int, index: int) -> None:
        """Add a value to an operand that is optional or a list, or drop one."""
        op = self.sketch.op(number)
        operand, values = operands_of(op.kind)[index], list(op.operands[index])
        like = next(filter(None, map(self.sketch.like, (*values, *op.inputs))), None)
        if values and (not operand.is_list or (len(values) > 1 and self.draw.chance(0.5))):
            del values[self.draw.randrange(len(values))]
        elif like is not None:
            values.append(self.add_operand(op.kind, operand, like))
        self.sketch.set_operand(number, index, values)

    def _form(self, number: int, tensor: Tensor) -> Form:
        forms: Sequence[Form] = operand.forms if (operand := self.operand_of(number)) else ()
        fitting = (form for form in forms if form.wrapper is tensor.wrapper)
        return next(fitting, Form(tensor.wrapper, (), ELEMENTS))

    def set_data(self, number: int, data: Array) -> None:
        tensor = self.sketch.tensors()[number]
        if data.dtype != dtype_of(tensor.element):
            data = stored(data, tensor.element)
        self.sketch.edit(number, data=data, sizes=data.shape, dynamic={})

    def make_constant(self, number: int, tensor: Tensor) -> None:
        self.set_data(number, self.draw.ordinary_data(tensor.element, tensor.sizes))

    def resize(self, number: int, sizes: Sizes) -> None:
        """A constant that holds one number keeps it."""
        tensor = self.sketch.tensors()[number]
        if math.prod(sizes) > max(MAX_ELEMENTS, math.prod(tensor.sizes)):
            return
        data = tensor.data
        if data is not None:
            is_kept = data.size and (data == data.flat[0]).all() and self.draw.chance(0.7)
            if is_kept or (data.size > 1 and self.draw.chance(0.5)):
                data = cropped(data, sizes)
            else:
                data = self.draw.ordinary_data(tensor.element, sizes)
        dynamic = tensor.dynamic if len(sizes) == len(tensor.sizes) else {}
        self.sketch.edit(number, sizes=sizes, data=data, dynamic=dynamic)

    def retype(self, number: int, element: Attribute) -> None:
        tensor = self.sketch.tensors()[number]
        data = tensor.data
        if data is not None:
            elements = tensor.element, element
            scaled = [isinstance(each, AffineQuantizedType) for each in elements]
            if scaled[0] == scaled[1] and all(dtype_of(e).kind in "iuf" for e in elements):
                data = stored(data, element)
            else:
                data = self.draw.ordinary_data(element, tensor.sizes)
        self.sketch.edit(number, element=element, data=data)


def _stand_in(element: Attribute) -> Attribute:
    return QUANTIZED if isinstance(element, AffineQuantizedType) else element


def _sources(user: Kind) -> list[Kind]:
    """The ops that may give what is no tensor, such as a shape, a tuple or a resource."""
    return [
        kind
        for kind in concrete_kinds(dialect_named(user.dialect_name()).operations)
        if getattr(kind, "HAS_BUILDER", True)
        and kind.get_irdl_definition().results
        and all(operand.is_list and operand.forms for operand in operands_of(kind))
    ]
