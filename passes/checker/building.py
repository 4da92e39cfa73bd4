"""Turning a sketch into a program that the verifier and the runtime accept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from xdsl.dialects.builtin import FunctionType, ModuleOp, UnitAttr, i32, i64
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.irdl import OptionalDef
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.builder import SelfBuildingOp, build
from edgeir.dialects.core.constants import VARIABLE_MARK
from edgeir.dialects.core.constraints import ConstantOperand, Property
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import (
    Array,
    QuantizedType,
    dtype_of,
    is_float,
    is_integer,
    storage_of,
)
from edgeir.dialects.core.graph import captured_values, reachable
from edgeir.dialects.core.interfaces import SameOperandsRank, why_not_conforming
from edgeir.dialects.core.ops import Certainty, InferredElement, TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType, quantized
from edgeir.dialects.core.shapes import (
    element_of,
    is_shaped,
    product,
    shape_of,
    tensor_type,
    with_rank,
)
from edgeir.dialects.core.staging import building, stage
from edgeir.dialects.core.symbols import MAIN, find_callee, symbols_used
from edgeir.passes.checker.definitions import operands_of, options_of, type_of
from edgeir.passes.checker.drawing import stored
from edgeir.passes.checker.sketch import MAX_ELEMENTS, Kind, Op, Sketch, Tensor, Value
from edgeir.passes.rewrite.runnable import why_not_runnable

_REFUSALS = VerifyException, DiagnosticError, TypeError, ValueError, IndexError, ArithmeticError


class Invalid(Exception):
    """An op of the sketch is refused."""

    def __init__(self, node: int, reason: str, progress: Sequence[int] = ()) -> None:
        self.node, self.reason = node, reason
        self.progress = tuple(progress)
        """It is greater if more checks were passed."""


@dataclass
class Program:
    sketch: Sketch
    module: ModuleOp
    function: FuncOp
    values: dict[Value, SSAValue]
    root: Operation

    def rescaling_node(self) -> int | None:
        """An op that only moves elements, and yet states another scale. Few models have one."""
        for number, op in self.sketch.ops().items():
            if op.element is not None and (value := self.values.get(Value(number))) is not None:
                assert isinstance(value.owner, Operation)
                for stated, inferred in _stated_and_inferred(value.owner):
                    if inferred.certainty is Certainty.FIXED and stated != inferred.type:
                        return number
        return None

    @cached_property
    def origins(self) -> dict[SSAValue, Value]:
        return {built: value for value, built in self.values.items()}


def build_program(sketch: Sketch) -> Program:
    """The sketch as a function. It raises `Invalid` for the first op that is refused."""
    sketch.prune()
    builder = _Builder(sketch)
    with building(builder.block):
        for position, (number, op) in enumerate(sketch.ops().items()):
            try:
                objection = builder.add_op(number, op)
            except _REFUSALS as refusal:
                raise Invalid(number, _reason(refusal), [position, 0, *_depth(refusal)]) from None
            if objection:
                raise Invalid(number, objection, [position, 1])
    return builder.finish()


class _Builder:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.block = sketch, Block()
        self.values: dict[Value, SSAValue] = {}
        self.ops: dict[int, Operation] = {}

    def add_op(self, number: int, op: Op) -> str | None:
        """Build an op, and tell what a runtime or the checker has against it, if anything."""
        operands = self._operands(op)
        # Most ops are as they were in the last sketch, and their rules take most of the time.
        key = [self.sketch.nodes[value.node] for value in op.inputs], [v.type for v in operands]
        known = next((built for other, built in op.built if other == key), None)
        built = _new_op(op, operands) if known is None else stage(_copy(known, operands))
        self.ops[number] = built
        for result in built.results:
            self._define(Value(number, result.index), result)
        if known is None and (objection := _objection(built)):
            return objection
        if known is None and not built.regions:
            op.built[1:] = [(key, _copy(built, ()))]
        return None

    def _define(self, value: Value, built: SSAValue) -> None:
        self.values[value], self.sketch.types[value] = built, built.type

    def _operands(self, op: Op) -> list[SSAValue]:
        if op.original is not None:
            return [self._value(value, op.kind) for value in op.inputs]
        operands: list[SSAValue] = []
        if op.kind.has_trait(SameOperandsRank):
            self._equalize_ranks(op)
        for operand, values in zip(operands_of(op.kind), op.operands, strict=True):
            if operand.constant and values and values[0] not in self.values:
                self._fit_constant(values[0], operand.constant, op)
            is_bias = values and operand.may_be_none and operand.name.endswith("bias")
            if is_bias and values[0] not in self.values:
                self._scale_bias(values[0], operands)
            operands += [self._value(value, op.kind) for value in values]
            if is_bias:  # Kernels only count its elements, but converters write nothing else.
                with_rank(operands[-1], 1, operand.name)
            if not values and operand.may_be_none and not operand.is_list:
                assert issubclass(op.kind, TensorOp)
                operands += stage(op.kind.absent_operand()).results
            elif not (values or operand.is_list or isinstance(operand.definition, OptionalDef)):
                raise VerifyException(f"needs '{operand.name}'")
        return operands

    def _equalize_ranks(self, op: Op) -> None:
        """Tensors get the leading sizes of 1 that another dialect's broadcast would imply."""
        pairs = zip(operands_of(op.kind), op.operands, strict=True)
        values = [value for operand, given in pairs if not operand.constant for value in given]
        tensors = {value: tensor for value in values if (tensor := self.sketch.like(value))}
        rank = max((len(tensor.sizes) for tensor in tensors.values()), default=0)
        for value in tensors.keys() - self.values.keys():
            node = self.sketch.nodes[value.node]
            if isinstance(node, Tensor) and (added := rank - len(node.sizes)):
                sizes = (1,) * added + node.sizes
                data = None if node.data is None else node.data.reshape(sizes)
                dynamic = {axis + added: name for axis, name in node.dynamic.items()}
                self.sketch.edit(value.node, sizes=sizes, data=data, dynamic=dynamic)

    def _fit_constant(self, value: Value, kind: ConstantOperand, op: Op) -> None:
        """Its rank and its type follow from the op, so that no change elsewhere spoils it."""
        tensor = self.sketch.nodes[value.node]
        if not isinstance(tensor, Tensor) or tensor.data is None:
            return
        element = tensor.element if kind.usual else kind.element
        if isinstance(kind.element, str):
            given = dict(zip((o.name for o in operands_of(op.kind)), op.operands, strict=True))
            like = self.sketch.like(given[kind.element][0]) if kind.element in given else None
            element = storage_of(like.element if like else op.element or tensor.element)
        assert not isinstance(element, str)
        if dtype_of(element).kind in "cO":
            raise VerifyException("has elements of a type that is no real number")
        data = tensor.data.ravel()[: None if kind.default is None else 1]
        if (element, data.shape, kind.wrapper) != (tensor.element, tensor.sizes, tensor.wrapper):
            data = stored(data, element)
            self.sketch.edit(
                value.node, element=element, data=data, sizes=data.shape, wrapper=kind.wrapper
            )

    def _scale_bias(self, value: Value, factors: Sequence[SSAValue]) -> None:
        """Kernels add a bias to sums of products as it is, so no other scale would be true."""
        bias = self.sketch.nodes[value.node]
        elements = [e for e in map(element_of, factors) if isinstance(e, AffineQuantizedType)]
        if not isinstance(bias, Tensor) or len(elements) != 2:
            return
        scales = np.multiply(elements[0].scales, elements[1].scales)
        storage = i64 if elements[0].storage_type.bitwidth > 8 else i32
        element = quantized(storage, scales, [0] * len(scales), 0 if len(scales) > 1 else None)
        data = None if bias.data is None else np.asarray(np.round(bias.data), dtype_of(element))
        self.sketch.edit(value.node, element=element, data=data)

    def _value(self, value: Value, user: Kind) -> SSAValue:
        if value not in self.values:
            if not isinstance(tensor := self.sketch.nodes[value.node], Tensor):
                raise VerifyException("uses a result that its producer lacks")
            self._define(value, self._tensor(tensor, user))
        return self.values[value]

    def _tensor(self, tensor: Tensor, user: Kind) -> SSAValue:
        _check_scales(tensor.element, tensor.sizes)
        if tensor.data is None:
            sizes = [tensor.dynamic.get(axis, size) for axis, size in enumerate(tensor.sizes)]
            type = type_of(tensor.wrapper, tensor.element, sizes)
            return self.block.insert_arg(type, len(self.block.args))
        if not tensor.built:
            constant = _constant(user, tensor.data, tensor.element)
            if constant.results[0].type != type_of(tensor.wrapper, tensor.element, tensor.sizes):
                raise VerifyException("has an operand of a type that no constant has")
            if tensor.is_variable:
                constant.attributes[VARIABLE_MARK] = UnitAttr()
            tensor.built.append((None, constant))
        return stage(_copy(tensor.built[0][1], ())).results[0]

    def finish(self) -> Program:
        sketch, root = self.sketch, self.ops[self.sketch.root]
        others = [self.values[value] for value in sketch.also_returned if value in self.values]
        used = {self.values[use.value] for use in sketch.uses()}
        unused = [result for result in root.results if result not in used]
        self.block.add_op(returned := ReturnOp(*unused, *others))
        type = FunctionType.from_lists(self.block.arg_types, returned.operand_types)
        function = FuncOp(MAIN, type, Region(self.block))
        originals = [op.original for op in sketch.ops().values() if op.original is not None]
        module = ModuleOp([function, *_copies_of_callees(originals)])
        return Program(sketch, module, function, self.values, root)


def _new_op(op: Op, operands: Sequence[SSAValue]) -> Operation:
    if op.original is not None:
        has_body = op.original.regions or any(symbols_used(op.original))
        inputs = (*op.original.operands, *captured_values(op.original))
        if has_body and [each.type for each in operands] != [each.type for each in inputs]:
            raise VerifyException("has an operand of another type than its body was written for")
        built = stage(op.original.clone(dict(zip(inputs, operands, strict=True))))
        if not has_body:  # A callee cannot be looked up yet.
            built.verify()
        return built
    if issubclass(op.kind, TensorOp):
        built = build(op.kind, operands, op.properties, op.element)
        # The rule of a bitcast knows a shape only once the result has its element type.
        is_unranked = built.results and shape_of(built.results[0]) is None
        if is_unranked and op.element is not None and (shape := built.infer_shape()) is not None:
            built.retype(0, built.make_result_type(op.element, shape))
        return built
    return stage(_plain_op(op, operands))


def _copy(op: Operation, operands: Sequence[SSAValue]) -> Operation:
    return op.create(
        operands=operands,
        result_types=op.result_types,
        properties=dict(op.properties),
        attributes=dict(op.attributes),
    )


def _constant(user: Kind, data: Array, element: Attribute) -> Operation:
    if issubclass(user, TensorOp) and user.MATERIALIZER is not None:
        return user.make_constant(data, element)
    from edgeir.dialects import tfl  # Only a dialect without constants of its own needs it.

    return tfl.ConstOp.make_constant(data, element)


def _plain_op(op: Op, operands: Sequence[SSAValue]) -> Operation:
    """An op without a shape rule can only be tried with the shape of its first operand."""
    properties = {}
    for option in options_of(op.kind):
        if (value := op.properties.get(option.name)) is not None:
            is_plain = isinstance(option.constraint, Property) and not isinstance(value, Attribute)
            properties[option.name] = option.constraint.encode(value) if is_plain else value  # type: ignore[attr-defined]
    first = operands[0].type
    type = first if op.element is None else tensor_type(op.element, shape_of(first))
    types = [type] * len(op.kind.get_irdl_definition().results)
    built = op.kind.create(operands=operands, result_types=types, properties=properties)
    built.verify()
    return built


def _check_scales(element: Attribute, sizes: Sequence[int | None]) -> None:
    """The verifier lets this pass, as real models get it wrong."""
    is_per_axis = isinstance(element, AffineQuantizedType) and element.axis is not None
    if is_per_axis and tuple(sizes[element.axis :][:1]) != (len(element.scales),):  # type: ignore[attr-defined]
        raise VerifyException("has a type whose scales do not fit its axis")


def _objection(op: Operation) -> str | None:
    for value in (*op.operands, *op.results):
        if is_shaped(value.type) and (shape := shape_of(value)):
            if 0 in shape:
                return "has an empty tensor"
            if (product(size or 1 for size in shape) or 0) > MAX_ELEMENTS:
                return "has too large a tensor"
            try:
                _check_scales(element_of(value), shape)
            except VerifyException as fault:
                return str(fault)
    if reason := why_not_conforming(op):
        return reason
    for stated, inferred in _stated_and_inferred(op):
        if not inferred.must_be_stated and _family(stated) != _family(inferred.type):
            return "has a result of a type that its kernel does not give"
    return why_not_runnable(op)


def _stated_and_inferred(op: Operation) -> list[tuple[Attribute, InferredElement]]:
    if not isinstance(op, TensorOp) or isinstance(op, SelfBuildingOp) or op.regions:
        return []
    return list(zip(map(element_of, op.results), op.infer_elements(len(op.results)), strict=True))


def _family(element: Attribute) -> tuple[bool, ...]:
    return is_float(element), is_integer(element), isinstance(element, QuantizedType)


def _copies_of_callees(ops: Sequence[Operation]) -> list[Operation]:
    def callees(op: Operation) -> list[Operation]:
        found = (find_callee(inner, name) for inner in op.walk() for name in symbols_used(inner))
        return [callee for callee in found if callee is not None]

    called = reachable([callee for op in ops for callee in callees(op)], callees)
    return [callee.clone() for callee in called]


def _reason(refusal: Exception) -> str:
    return refusal.diagnostics[0].message if isinstance(refusal, DiagnosticError) else str(refusal)


def _depth(refusal: BaseException) -> list[int]:
    """How far each function had got, from the builder down to the check that failed."""
    while refusal.__context__ is not None:
        refusal = refusal.__context__
    offsets, entry = [], refusal.__traceback__
    while entry is not None:
        offsets.append(entry.tb_lasti)
        entry = entry.tb_next
    return offsets
