"""The half of the parser that reads modules, ops and values."""

from collections.abc import Callable, Sequence
from typing import Self, TypeVar, cast

from xdsl.context import Context
from xdsl.dialects.builtin import UNKNOWN_LOC, ModuleOp, UnregisteredOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import AttributeInvT, Block, Operation, Region, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.parser import UnresolvedOperand
from xdsl.traits import IsolatedFromAbove
from xdsl.utils.lexer import Span
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.locations import read_at
from edgeir.dialects.core.misspellings import report_misspelt_attributes
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.core.text.attribute_parser import AttributeParser
from edgeir.dialects.core.text.compact_form import has_compact_form
from edgeir.dialects.core.text.compact_parser import parse_compact
from edgeir.dialects.core.text.constant_op import (
    ElementsConstantOp,
    parse_constant,
    with_fitting_class,
)
from edgeir.dialects.core.text.errors import raise_located
from edgeir.dialects.core.text.functions import parse_function

T = TypeVar("T")


class _Scopes(dict[str, tuple[SSAValue, ...]]):
    """The visible values. xDSL copies them for each region, which would take quadratic time."""

    def copy(self) -> Self:
        return self


class Parser(AttributeParser):
    """xDSL's parser, with exact constants and all of MLIR's locations."""

    def __init__(self, context: Context, source: Source) -> None:
        super().__init__(context, source)
        self.ssa_values = _Scopes()
        self._forward_uses: dict[str, Span[str]] = {}
        """The first use of each value that is not defined yet."""

    def parse_module(self, allow_implicit_module: bool = True) -> ModuleOp:
        ops = self._parse_top_level()
        if len(ops) == 1 and isinstance(ops[0], ModuleOp):
            return ops[0]
        if not allow_implicit_module:
            self.raise_error("expected one 'builtin.module'", 0)
        module = ModuleOp(ops)
        module.location = read_at(TextPosition(self.source, 0))
        return module

    def parse_only_op(self) -> Operation:
        """The one op of any kind that the whole text holds."""
        ops = self._parse_top_level()
        if len(ops) != 1:
            raise error(
                f"source must contain a single top-level operation, found: {len(ops)}",
                ops[1] if ops else TextPosition(self.source, 0),
            )
        return ops[0]

    def _parse_top_level(self) -> list[Operation]:
        ops = []
        while (kind := self._current_token.kind) is not MLIRTokenKind.EOF:
            start = self.pos
            try:
                if kind in (MLIRTokenKind.HASH_IDENT, MLIRTokenKind.EXCLAMATION_IDENT):
                    self.aliases.parse_definition()
                elif kind is MLIRTokenKind.FILE_METADATA_BEGIN:
                    self._parse_file_metadata_dictionary()
                else:
                    ops.append(self.parse_operation())
            except Exception as exception:
                raise_located(exception, self.source, start)
        self._check_values_defined(since=0)
        self._check_resources()
        for op in ops:
            report_misspelt_attributes(op)
        return ops

    def parse_operation(self) -> Operation:
        names = self._parse_op_result_list()
        start = self.pos
        try:
            op = self._parse_named_op()
        except Exception as exception:
            raise_located(exception, self.source, start)
        # xDSL's default is this very object, while a stated `loc(unknown)` is an equal one.
        stated = None if op.location is UNKNOWN_LOC else op.location
        op.location = read_at(TextPosition(self.source, start), stated)
        if op.regions and op.has_trait(IsolatedFromAbove, value_if_unregistered=False):
            self._check_values_defined(since=start)
        self._bind_results(op, names)
        return op

    def _parse_named_op(self) -> Operation:
        start, is_generic = self.pos, self._current_token.kind is MLIRTokenKind.STRING_LIT
        name = self.expect(self.parse_optional_identifier_or_str_literal, "expected an op")
        op_type = self._get_op_by_name(name)
        self._parser_state.dialect_stack.append(op_type.dialect_name())
        if is_generic:
            op = self._parse_generic_operation(op_type)
        elif issubclass(op_type, UnregisteredOp):
            self.raise_error(f"unknown op '{name}' needs the generic form, \"{name}\"(...)", start)
        else:
            op = self._parse_custom_operation(op_type, start + len(name))
        self._parser_state.dialect_stack.pop()
        return with_fitting_class(op) if op.name == ElementsConstantOp.name else op

    def _parse_custom_operation(self, op_type: type[Operation], name_end: int) -> Operation:
        op: Operation
        if op_type is FuncOp:
            op = parse_function(self)
        elif op_type.name == ElementsConstantOp.name:
            op = parse_constant(self, op_type)
        elif has_compact_form(op_type):
            op = parse_compact(self, cast(type[IRDLOperation], op_type), name_end)
        else:
            op = op_type.parse(self)
        if (location := self.parse_optional_location()) is not None:
            op.location = location
        return op

    def _parse_external_resources(self) -> None:
        self.parse_external_resources()  # they are for tools, and no part of the program

    def parse_external_resources(self) -> dict[str, dict[str, str | bool]]:
        """`{group: {key: "value", flag: true}}`, as a reproducer holds its pipeline."""

        def entries(parse_value: Callable[[], T]) -> dict[str, T]:
            def entry() -> tuple[str, T]:
                key = self.parse_identifier_or_str_literal()
                self.parse_punctuation(":")
                return key, parse_value()

            return dict(self.parse_comma_separated_list(self.Delimiter.BRACES, entry))

        def value() -> str | bool:
            flag = self.parse_optional_boolean()
            return self.parse_str_literal() if flag is None else flag

        return entries(lambda: entries(value))

    def parse_optional_region(
        self, arguments: Sequence[AttributeParser.Argument] | None = None
    ) -> Region | None:
        visible = len(self.ssa_values)
        with self.nesting:
            region = super().parse_optional_region(arguments)
        while len(self.ssa_values) > visible:
            self.ssa_values.popitem()
        return region

    def _parse_block(self) -> Block:
        if self._current_token.kind is not MLIRTokenKind.CARET_IDENT:
            self.raise_error("expected an op, a block or '}'")
        label = self._current_token.span
        block = super()._parse_block()
        self.blocks[label.text[1:]] = block, label  # xDSL forgets this after a forward reference
        return block

    def _get_op_by_name(self, name: str) -> type[Operation]:
        op_type = self.ctx.get_optional_op(name, dialect_stack=self._parser_state.dialect_stack)
        if op_type is None:
            self._refuse_unknown("op", name, (known.name for known in self.ctx.loaded_ops))
        return op_type

    def _bind_results(self, op: Operation, names: list[tuple[Span[str], int]]) -> None:
        count = sum(size for _, size in names)
        if names and count != len(op.results):
            named = "1 result is" if count == 1 else f"{count} results are"
            self.raise_error(f"{named} named, but the op has {len(op.results)}", names[0][0])
        start = 0
        for name, size in names:
            self._register_ssa_definition(name.text[1:], op.results[start : start + size], name)
            self._forward_uses.pop(name.text[1:], None)
            start += size

    def resolve_operand(
        self, operand: UnresolvedOperand, type: AttributeInvT
    ) -> SSAValue[AttributeInvT]:
        if (name := operand.operand_name) not in self.ssa_values:
            self._forward_uses.setdefault(name, operand.span)
        return super().resolve_operand(operand, type)

    def _check_values_defined(self, since: int) -> None:
        for name in self.forward_ssa_references:
            if (use := self._forward_uses[name]).start >= since:
                self.raise_error(f"use of undefined value {use.text}", use)
