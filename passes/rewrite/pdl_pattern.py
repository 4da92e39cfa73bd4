"""A `pdl.pattern` as one of our patterns, so that the same rules and checks hold for it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from xdsl.context import Context
from xdsl.dialects import pdl
from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.builder import build
from edgeir.dialects.core.diagnostics import DiagnosticError, did_you_mean, error, op_name
from edgeir.dialects.core.edits import EditWatch
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.staging import Stage, stage
from edgeir.passes.rewrite.group_pattern import GroupPattern, Steps
from edgeir.passes.rewrite.matching import only_if, require
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pdl_matching import (
    Bindings,
    is_open_range,
    is_range,
    match,
    results_named,
    source_of,
    stated_by,
)

_NO_NATIVE_CODE = "is C++, which edgeir cannot run; write this pattern in Python"


def pdl_pattern(source: pdl.PatternOp, name: str, context: Context) -> Pattern:
    """The pattern for a verified op. What cannot run is an error now, and not at a match."""
    _refuse_unsupported(source)
    rewrite = source.body.block.last_op
    assert isinstance(rewrite, pdl.RewriteOp)
    wanted = [op for op in source.walk() if isinstance(op, pdl.OperationOp)]
    classes = {op: _class_of(op, context) for op in wanted}
    root = rewrite.root or [op for op in wanted if op.parent_op() is source][-1].op
    assert isinstance(root.owner, pdl.OperationOp)
    root_class = classes[root.owner]
    if root_class is None or issubclass(root_class, UnregisteredOp):
        root_class = Operation

    def plan(op: Operation) -> _Rewrite:
        only_if(op.dialect_name() != pdl.PDL.name, "the op is part of a pattern")
        return _Rewrite(rewrite, match(source, root, op), classes)

    return _PdlPattern(plan, name, (root_class,), source.benefit.value.data, is_plugin=True)


def _fault(op: Operation, message: str) -> DiagnosticError:
    return error(message, source_of(op))


def _refuse_unsupported(pattern: pdl.PatternOp) -> None:
    for op in pattern.walk():
        if isinstance(op, pdl.ApplyNativeConstraintOp):
            raise _fault(op, f"the constraint '{op.constraint_name.data}' {_NO_NATIVE_CODE}")
        if isinstance(op, pdl.ApplyNativeRewriteOp):
            raise _fault(op, f"the rewrite '{op.constraint_name.data}' {_NO_NATIVE_CODE}")
        if isinstance(op, pdl.RewriteOp):
            if op.name_ is not None:
                raise _fault(op, f"the rewrite '{op.name_.data}' {_NO_NATIVE_CODE}")
            if not any(isinstance(each, pdl.ReplaceOp) for each in op.body.ops) and not all(
                isinstance(each, pdl.EraseOp) for each in op.body.ops
            ):
                raise _fault(op, "a rewrite that builds ops must replace one")
            if not op.body.ops:
                raise _fault(op, "the rewrite does nothing")
        if isinstance(op, pdl.ReplaceOp | pdl.EraseOp):
            if op.op_value.owner.parent_op() is not pattern:
                raise _fault(op, "only an op that was matched can be replaced or erased")
        elif isinstance(op, pdl.OperationOp) and op.parent_op() is pattern:
            lists = op.operand_values, op.type_values
            if any(sum(map(is_open_range, handles)) > 1 for handles in lists):
                raise _fault(op, "an op can be matched with only one range of operands or types")


def _class_of(wanted: pdl.OperationOp, context: Context) -> type[Operation] | None:
    """A misspelt op or property would never match, or be left at its default."""
    if wanted.opName is None:
        return None
    name = wanted.opName.data
    if (op_type := context.get_optional_op(name)) is None:
        hint = did_you_mean(name, (known.name for known in context.loaded_ops))
        raise _fault(wanted, f"unknown op '{name}'{hint}")
    if issubclass(op_type, TensorOp):
        known = op_type.get_irdl_definition().properties
        for key in (key.data for key in wanted.attributeValueNames):
            if key not in known and "." not in key and (hint := did_you_mean(key, known)):
                raise _fault(wanted, f"'{name}' has no property '{key}'{hint}")
    return op_type


class _Rewrite:
    """The body of a `pdl.rewrite` at one match. Each op is built when a step first needs it."""

    def __init__(
        self,
        body: pdl.RewriteOp,
        bindings: Bindings,
        classes: dict[pdl.OperationOp, type[Operation] | None],
    ) -> None:
        self._ops, self._bindings, self._classes = list(body.body.ops), bindings, classes
        self._successors: dict[SSAValue, SSAValue] = {}
        """What has taken the place of each value that an earlier step replaced."""
        self.replaces = [op for op in self._ops if isinstance(op, pdl.ReplaceOp)]
        self.erased = [bindings[op.op_value] for op in self._ops if isinstance(op, pdl.EraseOp)]

    def steps(self) -> Steps:
        for replace in self.replaces:
            target = self._bindings[replace.op_value]
            require(target.parent is not None, f"it would replace one '{op_name(target)}' twice")
            yield target, partial(self._replacement, replace)
        self.require_erasable()

    def require_erasable(self) -> None:
        for op in self.erased:
            users = (use.operation for result in op.results for use in result.uses)
            require(all(user in self.erased for user in users), f"'{op_name(op)}' is still used")

    def _replacement(self, replace: pdl.ReplaceOp, target: Operation) -> list[SSAValue]:
        if replace.repl_operation is None:
            values = self._flat(replace.repl_values)
        else:
            new = self._evaluate(replace.repl_operation, target.result_types)
            values = [self._successors.get(result, result) for result in new.results]
        if replace is self.replaces[-1]:  # the rest are built for their effects
            for op in self._ops:
                if isinstance(op, pdl.OperationOp):
                    self._evaluate(op.op)
        self._successors.update(zip(target.results, values, strict=False))
        return values

    def _flat(self, handles: Sequence[SSAValue]) -> list[Any]:
        found = ((self._evaluate(handle), is_range(handle)) for handle in handles)
        items = (item for each, is_many in found for item in (each if is_many else [each]))
        return [self._successors.get(i, i) if isinstance(i, SSAValue) else i for i in items]

    def _evaluate(self, handle: SSAValue, types: Sequence[Attribute] | None = None) -> Any:
        """What a handle stands for. A new op that states no result types takes `types`."""
        if handle not in self._bindings:
            self._bindings[handle] = self._compute(handle, types)
        return self._bindings[handle]

    def _compute(self, handle: SSAValue, types: Sequence[Attribute] | None) -> Any:
        owner = handle.owner
        assert isinstance(owner, Operation)
        if isinstance(owner, pdl.OperationOp):
            return self._build(owner, types)
        if isinstance(owner, pdl.RangeOp):
            return tuple(self._flat(owner.arguments))
        if isinstance(owner, pdl.ResultOp | pdl.ResultsOp):
            results = results_named(owner, op := self._evaluate(owner.parent_))
            if not is_range(handle) and len(results) != 1:
                raise _fault(owner, f"'{op_name(op)}' has no such result")
            return results if is_range(handle) else results[0]
        if (stated := stated_by(handle)) is None:
            raise _fault(owner, f"nothing in the match gives this '{owner.name}' a value")
        return stated

    def _build(self, wanted: pdl.OperationOp, types: Sequence[Attribute] | None) -> Operation:
        op_type, operands = self._classes[wanted], self._flat(wanted.operand_values)
        assert op_type is not None
        if wanted.type_values and all(map(self._is_known, wanted.type_values)):
            types = self._flat(wanted.type_values)
        keys = [key.data for key in wanted.attributeValueNames]
        attributes = dict(zip(keys, self._flat(wanted.attribute_values), strict=True))
        known = (
            op_type.get_irdl_definition().properties if issubclass(op_type, IRDLOperation) else ()
        )
        properties = {key: attributes.pop(key) for key in keys if key in known}
        if not issubclass(op_type, TensorOp):
            return stage(
                op_type.create(
                    operands=operands,
                    result_types=types or (),
                    properties=properties,
                    attributes=attributes,
                )
            )
        try:
            op = build(op_type, operands, properties, types)
        except VerifyException as fault:
            raise _fault(wanted, str(fault)) from None
        op.attributes |= attributes
        return op

    def _is_known(self, type: SSAValue) -> bool:
        """A `pdl.type` that nothing binds asks for the type to be inferred."""
        is_made = isinstance(type.owner, pdl.RangeOp)
        return is_made or type in self._bindings or stated_by(type) is not None


class _PdlPattern(GroupPattern):
    def _apply(
        self, op: Operation, plan: Any, staged: Stage, rewriter: PatternRewriter, watch: EditWatch
    ) -> None:
        if plan.replaces:
            super()._apply(op, plan.steps(), staged, rewriter, watch)
        else:
            plan.require_erasable()
        for erased in _users_first(plan.erased):
            rewriter.erase(erased)


def _users_first(ops: Sequence[Operation]) -> Iterator[Operation]:
    """Those of the ops that are still in the program, each once nothing uses it."""
    while pending := [op for op in ops if op.parent is not None]:
        yield next(op for op in pending if not any(result.uses for result in op.results))
