"""Changing what a function takes and returns."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FunctionType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from edgeir.dialects.core.bookkeeping import TENSOR_METADATA, result_metadata
from edgeir.dialects.core.locations import location_naming, tensor_name
from edgeir.dialects.tfl.interface import forget_interface, io_attributes


class IoEditor:
    """Edits a function that nothing calls. Its signatures go, since they no longer hold."""

    def __init__(self, function: FuncOp) -> None:
        self._function, self._block = function, function.body.block
        terminator = function.get_return_op()
        assert terminator is not None
        self._terminator = terminator
        ports = zip(function.args, io_attributes(function, "inputs"), strict=True)
        self._metadata: dict[SSAValue, Attribute | None] = {
            argument: attributes.get(TENSOR_METADATA) for argument, attributes in ports
        }

    def __enter__(self) -> "IoEditor":
        return self

    def __exit__(self, *exception: object) -> None:
        function = self._function
        forget_interface(function)
        metadata = [self._metadata[argument] for argument in self._block.args]
        if any(entry is not None for entry in metadata):  # it holds the default sizes
            function.properties["arg_attrs"] = ArrayAttr(
                DictionaryAttr({} if m is None else {TENSOR_METADATA: m}) for m in metadata
            )
        function.function_type = FunctionType.from_lists(
            self._block.arg_types, self._terminator.operand_types
        )

    @property
    def results(self) -> Sequence[SSAValue]:
        return self._terminator.operands

    @results.setter
    def results(self, values: Sequence[SSAValue]) -> None:
        self._terminator.operands = values

    def holds(self, op: Operation) -> bool:
        return op.parent is self._block

    def make_input(self, value: SSAValue) -> None:
        """Let a new argument take the place of a value, and its name."""
        argument = self._block.insert_arg(value.type, len(self._block.args))
        argument.location = location_naming([tensor_name(value)]) or argument.location
        argument.name_hint = value.name_hint
        metadata = result_metadata(value.op)[value.index] if isinstance(value, OpResult) else {}
        self._metadata[argument] = DictionaryAttr(metadata) if metadata else None
        value.replace_all_uses_with(argument)
