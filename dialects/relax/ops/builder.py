"""Builders as TVM has them: properties go by position too, and lists become shapes and tuples."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from inspect import Parameter, Signature
from typing import Any

from xdsl.ir import SSAValue

from edgeir.dialects.core.builder import Builder, data_array
from edgeir.dialects.core.constraints import Constraint
from edgeir.dialects.core.diagnostics import refuse_op
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.structure import ShapeOp, TupleOp, const
from edgeir.dialects.relax.struct_info import SHAPE, TENSOR, TENSORS, TUPLE

_ANNOTATIONS = {
    SHAPE: "SSAValue | Sequence[DimLike]",
    TUPLE: "SSAValue | Sequence[Operand]",
    TENSORS: "SSAValue | Sequence[Operand]",
}


class RelaxBuilder(Builder):
    op_type: type[RelaxOp]

    def __init__(self, op_type: type[RelaxOp]) -> None:
        super().__init__(op_type)
        self.__name__ = op_type.name.rpartition(".")[2]

    @cached_property
    def __signature__(self) -> Signature:
        entries: list[tuple[str, str, Any]] = []
        for name, constr, is_optional, is_list in self.op_type.operand_specs():
            annotation = "Sequence[Operand]" if is_list else _ANNOTATIONS.get(constr, "Operand")
            entries.append((name, annotation, None if is_optional else Parameter.empty))
        for name, (prop, is_required, default) in self.op_type.property_specs().items():
            entries.append((name, prop.annotation, Parameter.empty if is_required else default))
        parameters, has_default = [], False
        passing: Any = Parameter.POSITIONAL_OR_KEYWORD
        for name, annotation, default in entries:
            if has_default and default is Parameter.empty:
                passing = Parameter.KEYWORD_ONLY
            has_default |= default is not Parameter.empty
            annotation += " | None" if default is None and "None" not in annotation else ""
            parameters.append(Parameter(name, passing, default=default, annotation=annotation))
        result_type = Parameter(
            "result_type", Parameter.KEYWORD_ONLY, default=None, annotation="ResultType"
        )
        return Signature([*parameters, result_type], return_annotation="SSAValue")

    @cached_property
    def _names(self) -> tuple[list[str], set[str], set[str]]:
        """The names of the positional parameters, of the required ones, and of all."""
        parameters = self.__signature__.parameters
        return (
            [name for name, p in parameters.items() if p.kind is not Parameter.KEYWORD_ONLY],
            {name for name, p in parameters.items() if p.default is Parameter.empty},
            set(parameters),
        )

    def _bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        positional, required, known = self._names
        arguments = dict(zip(positional, args, strict=False), **kwargs)
        if len(arguments) != len(args) + len(kwargs) or not required <= arguments.keys() <= known:
            return super()._bind(args, kwargs)  # it names the mistake, but is slow
        return arguments

    def _traced(self, arguments: dict[str, Any]) -> dict[str, Any]:
        for name, constr, _, is_list in self.op_type.operand_specs():
            if not is_list and constr in _ANNOTATIONS and isinstance(arguments.get(name), Sequence):
                maker = RelaxBuilder(ShapeOp if constr is SHAPE else TupleOp)
                arguments[name] = maker(arguments[name])
        return arguments

    def operands(self, arguments: dict[str, Any]) -> list[SSAValue]:
        given: list[tuple[Any, Constraint[Any]]] = []
        for name, constr, is_optional, is_list in self.op_type.operand_specs():
            argument = arguments.pop(name, None)
            if is_list:
                given += [(item, constr) for item in argument]
            elif argument is not None or not is_optional:
                given.append((argument, constr))
        return [
            value if isinstance(value, SSAValue) else _value(value, constr, [v for v, _ in given])
            for value, constr in given
        ]


def _value(given: Any, constr: Constraint[Any], siblings: list[Any]) -> SSAValue:
    """An array keeps its dtype, and a Python number takes that of the last tensor beside it."""
    if isinstance(given, SSAValue):
        return given
    refuse_op(given, "an operand")
    if constr is SHAPE:
        return ShapeOp.assemble((), {"values": given}, None).result
    if constr in (TUPLE, TENSORS):
        return TupleOp.assemble([_value(item, TENSOR, given) for item in given], {}, None).result
    if hasattr(given, "dtype"):
        return const(given)
    tensors = [v for v in siblings if isinstance(v, SSAValue) and TENSOR.accepts(v.type)]
    return const(data_array(given, element_of(tensors[-1]) if tensors else None))
