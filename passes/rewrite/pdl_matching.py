"""Matching the ops of a `pdl.pattern`. xDSL's matcher lacks ranges, which PDLL always uses."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from xdsl.dialects import pdl
from xdsl.dialects.builtin import FusedLoc, NoneType
from xdsl.ir import Attribute, Operation, OpResult, SSAValue, TypedAttribute
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.constants import elements_type, is_elements
from edgeir.dialects.core.diagnostics import op_name, op_position
from edgeir.dialects.core.locations import parts_of, position_of
from edgeir.dialects.core.source import Position
from edgeir.passes.rewrite.matching import Declined, describe_value

Bindings = dict[SSAValue, Any]
"""For each value of the pattern: an op, a value, a type, an attribute, or a tuple for a range."""


def source_of(op: Operation) -> Position | None:
    """Where an op of a pattern was written: in the .pdll file, if it says so."""
    stated = parts_of(op.location) if isinstance(op.location, FusedLoc) else ()
    return next(filter(None, map(position_of, stated)), None) or op_position(op)


def is_range(handle: SSAValue) -> bool:
    return isinstance(handle.type, pdl.RangeType)


def is_open_range(handle: SSAValue) -> bool:
    """Whether it stands for any number of operands or types."""
    owner = handle.owner
    is_stated = isinstance(owner, pdl.TypesOp) and owner.constantTypes is not None
    return is_range(handle) and not isinstance(owner, pdl.ResultsOp) and not is_stated


def results_named(selector: pdl.ResultOp | pdl.ResultsOp, op: Operation) -> tuple[SSAValue, ...]:
    """The results that `pdl.result` or `pdl.results` picks. The latter counts declared groups."""
    results: tuple[SSAValue, ...] = tuple(op.results)
    if selector.index is None:
        return results
    index = selector.index.value.data
    if isinstance(selector, pdl.ResultOp) or not isinstance(op, IRDLOperation):
        return results[index:] if is_range(selector.val) else results[index : index + 1]
    groups = op.get_irdl_definition().results
    group = getattr(op, groups[index][0]) if index < len(groups) else None
    return (group,) if isinstance(group, SSAValue) else tuple(group or ())


def match(pattern: pdl.PatternOp, root: SSAValue, op: Operation) -> Bindings:
    """Match the pattern with `root` as this op, or decline."""
    matcher = _Matcher({})
    matcher.operation(root, op)
    return matcher.complete([o for o in pattern.body.ops if isinstance(o, pdl.OperationOp)])


def _decline(at: SSAValue, reason: str) -> NoReturn:
    assert isinstance(at, OpResult)
    raise Declined(f"{reason}, at {source_of(at.op)}")


class _Matcher:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings

    def complete(self, wanted: Sequence[pdl.OperationOp]) -> Bindings:
        """Find the ops that do not lead to the root, among the users of what has been matched."""
        missing = [each for each in wanted if each.op not in self.bindings]
        if not missing:
            return self.bindings
        for each in missing:
            if (used := next(self._known_operands(each), None)) is None:
                continue
            for user in dict.fromkeys(use.operation for use in used.uses):
                attempt = _Matcher(dict(self.bindings))
                try:
                    attempt.operation(each.op, user)
                    return attempt.complete(missing)
                except Declined:
                    continue
            _decline(each.op, "no user of the value matches")
        _decline(missing[0].op, "an op of the pattern shares no value with the others")

    def _known_operands(self, wanted: pdl.OperationOp) -> Iterator[SSAValue]:
        for handle in wanted.operand_values:
            owner = handle.owner
            if handle in self.bindings:
                yield from self.bindings[handle] if is_range(handle) else [self.bindings[handle]]
            elif isinstance(owner, pdl.ResultOp | pdl.ResultsOp) and owner.parent_ in self.bindings:
                yield from results_named(owner, self.bindings[owner.parent_])

    def _binds(self, handle: SSAValue, found: Any, what: str) -> bool:
        """Whether the handle is new. One that occurs twice must stand for one thing."""
        if handle not in self.bindings:
            self.bindings[handle] = found
            return True
        if self.bindings[handle] != found:
            _decline(handle, f"the pattern uses one {what} twice, but the program has two")
        return False

    def operation(self, handle: SSAValue, op: Operation) -> None:
        wanted, name = handle.owner, op_name(op)
        assert isinstance(wanted, pdl.OperationOp)
        if wanted.opName is not None and wanted.opName.data != name:
            _decline(handle, f"the op is '{name}', not '{wanted.opName.data}'")
        if not self._binds(handle, op, "op"):
            return
        for key, attribute in zip(wanted.attributeValueNames, wanted.attribute_values, strict=True):
            if (found := _attribute_of(op, key.data)) is None:
                _decline(handle, f"'{name}' has no '{key.data}'")
            self._attribute(attribute, found, f"'{key.data}' of '{name}'")
        operands = _split(wanted.operand_values, op.operands)
        types = _split(wanted.type_values, op.result_types)
        if operands is None or types is None:
            what = "operands" if operands is None else "results"
            _decline(handle, f"'{name}' has another number of {what}")
        for operand, values in operands:
            self._values(operand, values)
        for type, stated in types:
            self._types(type, stated)

    def _values(self, handle: SSAValue, values: tuple[SSAValue, ...]) -> None:
        wanted = handle.owner
        if not self._binds(handle, values if is_range(handle) else values[0], "value"):
            return
        if isinstance(wanted, pdl.ResultOp | pdl.ResultsOp):
            if not isinstance(first := values[0], OpResult):
                _decline(wanted.parent_, f"the value is {describe_value(first)}, not a result")
            self.operation(wanted.parent_, first.op)
            if results_named(wanted, first.op) != values:
                _decline(handle, f"the value is another result of '{op_name(first.op)}'")
        elif isinstance(wanted, pdl.OperandOp | pdl.OperandsOp) and wanted.value_type is not None:
            self._types(wanted.value_type, tuple(value.type for value in values))

    def _types(self, handle: SSAValue, types: tuple[Attribute, ...]) -> None:
        found = types if is_range(handle) else types[0]
        if (wanted := stated_by(handle)) is not None and wanted != found:
            _decline(handle, f"the type is {', '.join(map(str, types))}")
        self._binds(handle, found, "type")

    def _attribute(self, handle: SSAValue, attr: Attribute, what: str) -> None:
        wanted = handle.owner
        assert isinstance(wanted, pdl.AttributeOp)
        if wanted.value is not None and wanted.value != attr:
            _decline(handle, f"{what} is {attr}, not {wanted.value}")
        if self._binds(handle, attr, "attribute") and wanted.value_type is not None:
            self._types(wanted.value_type, (_type_of(attr),))


def stated_by(handle: SSAValue) -> Any:
    """The attribute, type or types that the pattern spells out for a handle, if it does."""
    owner = handle.owner
    if isinstance(owner, pdl.TypesOp):
        return None if owner.constantTypes is None else tuple(owner.constantTypes)
    if isinstance(owner, pdl.TypeOp):
        return owner.constantType
    return owner.value if isinstance(owner, pdl.AttributeOp) else None


def _type_of(attr: Attribute) -> Attribute:
    if is_elements(attr):
        return elements_type(attr)
    return attr.get_type() if isinstance(attr, TypedAttribute) else NoneType()


def _attribute_of(op: Operation, name: str) -> Attribute | None:
    """A property that is absent has its default."""
    if (attr := op.get_attr_or_prop(name)) is not None or not isinstance(op, IRDLOperation):
        return attr
    definition = op.get_irdl_definition().properties.get(name)
    return None if definition is None else definition.default_value


def _split(handles: Sequence[SSAValue], items: Sequence[Any]) -> list[tuple[SSAValue, Any]] | None:
    """Each handle with its share of an op's operands or result types; None if they do not fit."""
    shares, start = [], 0
    for position, handle in enumerate(handles):
        owner, count = handle.owner, 1
        if is_open_range(handle):
            count = max(len(items) - start - (len(handles) - position - 1), 0)
        elif isinstance(owner, pdl.TypesOp):
            count = len(stated_by(handle))
        elif is_range(handle) and start < len(items) and isinstance(items[start], OpResult):
            assert isinstance(owner, pdl.ResultsOp)
            count = len(results_named(owner, items[start].op)) or 1
        shares.append((handle, tuple(items[start : start + count])))
        start += count
    return shares if start == len(items) else None
