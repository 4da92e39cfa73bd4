"""Changing types during a conversion. Casts bridge converted and unconverted ops meanwhile."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from xdsl.dialects.builtin import FunctionType, UnrealizedConversionCastOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.diagnostics import error, note, op_name
from edgeir.dialects.core.staging import stage
from edgeir.passes.rewrite.replacement import cast_to
from edgeir.passes.rewrite.rewriter import building_before, retyped


@dataclass(frozen=True)
class TypeConverter:
    convert: Callable[[Attribute], Attribute]
    """The type that a value has after the conversion. A legal type converts to itself."""
    materialize: Callable[[SSAValue, Attribute], SSAValue] | None = None
    """Builds real ops that give a value another type, where converted and other ops meet."""

    def converted(self, value: SSAValue) -> SSAValue:
        """The value in its new type, for a pattern of a `bottom_up` conversion to build on."""
        return self.restored(value, self.convert(value.type))

    def restored(self, value: SSAValue, type: Attribute) -> SSAValue:
        """A converted value in the old type again, for ops that still take that."""
        if type == value.type:
            return value
        cast, _ = UnrealizedConversionCastOp.cast_one(value, type)
        return stage(cast).results[0]

    def convert_operands(self, op: Operation) -> None:
        op.operands = [cast_to(value, self.convert(value.type), op) for value in op.operands]

    def convert_signatures(self, root: Operation) -> None:
        """Convert what functions take and return, and the calls to them."""
        for op in list(root.walk()):
            if isinstance(op, FuncOp):
                old = op.function_type
                inputs, outputs = map(self.convert, old.inputs), map(self.convert, old.outputs)
                op.function_type = FunctionType.from_lists(list(inputs), list(outputs))
                if (entry := op.body.first_block) is not None and entry.first_op is not None:
                    for argument in entry.args:
                        self._convert_in_place(argument, entry.first_op)
            elif isinstance(op, (ReturnOp, CallOp)):
                self.convert_operands(op)
                for result in op.results:
                    assert op.next_op is not None, "a call is no terminator"
                    self._convert_in_place(result, op.next_op)

    def _convert_in_place(self, value: SSAValue, following: Operation) -> None:
        if (type := self.convert(value.type)) == value.type:
            return
        converted = retyped(value, type)
        original = cast_to(converted, value.type, following)
        converted.replace_uses_with_if(original, lambda use: use.operation is not original.owner)

    def resolve_casts(self, root: Operation, kept: Container[Operation]) -> None:
        """Remove the casts that cancel out or are unused, and materialise the others."""
        casts = [
            op
            for op in root.walk()
            if isinstance(op, UnrealizedConversionCastOp) and op not in kept
        ]
        for cast in casts:
            source = cast.inputs[0].owner
            if (
                isinstance(source, UnrealizedConversionCastOp)
                and source.operand_types == cast.result_types
            ):
                cast.outputs[0].replace_all_uses_with(source.inputs[0])
        for cast in reversed(casts):
            if cast.outputs[0].uses:
                cast.outputs[0].replace_all_uses_with(self._materialized(cast))
            Rewriter.erase_op(cast)

    def _materialized(self, cast: UnrealizedConversionCastOp) -> SSAValue:
        value, result = cast.inputs[0], cast.outputs[0]
        if self.materialize is None:
            user = next(iter(result.uses)).operation
            raise error(
                f"failed to legalize unresolved materialization from {value.type} to {result.type}",
                cast,
                note(f"'{op_name(user)}' still needs the value", user),
            )
        with building_before(cast):
            value = self.materialize(value, result.type)
        return value
