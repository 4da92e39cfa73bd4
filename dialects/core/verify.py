"""The verifier: dominance, structure, and each op's own checks, as located errors.

xDSL's `Operation.verify` does not check dominance, and prints the whole module into an error.
"""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import Any

from xdsl.dialects.builtin import DenseIntOrFPElementsAttr, UnregisteredOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import (
    Attribute,
    Block,
    ErasedSSAValue,
    Operation,
    OpTrait,
    Region,
    SSAValue,
)
from xdsl.irdl import (
    AttrConstraint,
    IRDLOperation,
    OpDef,
    OperandDef,
    OptionalDef,
    RangeOf,
    ResultDef,
    VariadicDef,
)
from xdsl.traits import IsolatedFromAbove, IsTerminator, NoTerminator
from xdsl.utils.exceptions import DiagnosticException, VerifyException

from edgeir.dialects.core import diagnostics
from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.constraints import Constraint, constraint_of
from edgeir.dialects.core.graph import block_of
from edgeir.dialects.core.misspellings import refuse_unknown_properties
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.symbols import is_plain_call
from edgeir.dialects.core.xdsl_compat import operands_of, ops_in_block, successors_of, type_of


def verify(op: Operation) -> None:
    """Raise `DiagnosticError` with the first fault of each function in the op."""
    if faults := _faults(op, verify_op):
        raise diagnostics.DiagnosticError(*faults)


def verify_changes(root: Operation) -> None:
    """`verify`, without the checks that are known to hold. The journal has just surveyed it."""
    if faults := _faults(root, partial(shared, verify_op)):
        raise diagnostics.DiagnosticError(*faults)


def is_valid(op: Operation) -> bool:
    return not _faults(op, verify_op)


def _faults(op: Operation, check: Callable[[Operation], None]) -> list[diagnostics.Diagnostic]:
    verifier = _Verifier(check)
    verifier.verify_isolated(op)
    return verifier.faults


def verify_op(op: Operation) -> None:
    """Run one op's own checks."""
    try:
        try:
            if isinstance(op, TensorOp) and surely_fits_definition(op):
                op.verify_rules()
            elif not (is_plain_call(op) or is_plain_constant(op)):
                op.verify_()
        except VerifyException:
            refuse_unknown_properties(op)
            if isinstance(op, TensorOp):
                op.verify_inputs()  # names the property at fault, which xDSL does not
            raise
    except diagnostics.DiagnosticError:
        raise
    except DiagnosticException as fault:
        raise diagnostics.op_error(op, diagnostics.one_line(fault)) from None
    except Exception as crash:
        if not diagnostics.is_plugin(type(op)):
            raise
        message = f"has a rule that {diagnostics.describe_crash(crash)}"
        raise diagnostics.op_error(op, message, diagnostics.traceback_note(crash)) from crash


def is_plain_constant(op: Operation) -> bool:
    """Whether it is an `arith.constant` of a tensor that is surely valid."""
    if op.name != "arith.constant" or operands_of(op) or op.regions or successors_of(op):
        return False
    value = op.properties.get("value")
    if type(value) is not DenseIntOrFPElementsAttr or len(op.properties) != 1:
        return False
    return op.result_types == (value.type,)


def is_isolated(op: Operation) -> bool:
    return op.has_trait(IsolatedFromAbove, value_if_unregistered=False)


class _Verifier:
    """It holds values by `id`, as xDSL hashes them in Python."""

    def __init__(self, check: Callable[[Operation], None]) -> None:
        self._check = check
        self.faults: list[diagnostics.Diagnostic] = []

    def verify_isolated(self, op: Operation) -> None:
        try:
            self._verify_with_regions(op, set())
        except diagnostics.DiagnosticError as error:
            self.faults += error.diagnostics

    def _verify_with_regions(self, op: Operation, visible: set[int]) -> None:
        for region in op.regions:
            self._verify_region(op, region, visible)
        if not _is_plain_function(op):
            verify_op(op)

    def _verify_region(self, parent: Operation, region: Region, visible: set[int]) -> None:
        has_branches = len(region.blocks) > 1
        blocks = [(block, ops_in_block(block)) for block in region.blocks]
        for block, ops in blocks:
            _verify_terminator(parent, block, ops, has_branches)
        dominance = Dominance(region) if has_branches else None
        for block, ops in blocks:
            defined: list[SSAValue] = list(block.args)
            if dominance is not None:
                defined += dominance.inherited_by(block)
            visible.update(map(id, defined))
            for op in ops:
                if not visible.issuperset(map(id, operands_of(op))):
                    raise _dominance_error(op, visible)
                if not op.regions:
                    self._check(op)
                elif is_isolated(op):
                    self.verify_isolated(op)
                else:
                    self._verify_with_regions(op, visible)
                visible.update(map(id, results := op.results))
                defined += results
            visible.difference_update(map(id, defined))


def _is_plain_function(op: Operation) -> bool:
    """Whether it is a `func.func` that is valid if its body is.

    xDSL judges a copy with an empty body, or it would check each op's isolation again.
    """
    if type(op) is not FuncOp or op.operands or op.results or op.successors or len(op.regions) != 1:
        return False
    if (entry := op.body.first_block) is None:
        return False
    body = Region(Block(arg_types=entry.arg_types))
    try:
        op.create(properties=op.properties, attributes=op.attributes, regions=[body]).verify_()
    except VerifyException:
        return False
    return True


def _verify_terminator(
    parent: Operation, block: Block, ops: Sequence[Operation], has_branches: bool
) -> None:
    last = block.last_op
    kinds = {type(op) for op in ops}
    terminators = {k for k in kinds if k.has_trait(IsTerminator, value_if_unregistered=False)}
    for op in ops:
        if (type(op) in terminators or successors_of(op)) and op is not last:
            raise diagnostics.op_error(op, "must be the last operation in its block")
    if last is not None and any(target.parent is not block.parent for target in last.successors):
        raise diagnostics.op_error(last, "branches to a block of another region")
    if isinstance(parent, UnregisteredOp) or (parent.has_trait(NoTerminator) and not has_branches):
        return
    if last is None:
        raise diagnostics.op_error(parent, "has an empty block, which needs a terminator")
    if not last.has_trait(IsTerminator):
        raise diagnostics.op_error(last, "ends its block, but is not a terminator")


def _dominance_error(op: Operation, visible: set[int]) -> diagnostics.DiagnosticError:
    index, value = next(entry for entry in enumerate(op.operands) if id(entry[1]) not in visible)
    if isinstance(value, ErasedSSAValue):
        return diagnostics.op_error(op, f"operand #{index} has been erased")
    definer = value.owner if isinstance(value.owner, Operation) else value.owner.parent_op()
    return diagnostics.op_error(
        op,
        f"operand #{index} does not dominate this use",
        diagnostics.note("operand defined here", definer),
    )


class Dominance:
    """Dominance between the blocks of a region. xDSL's takes minutes on a few thousand blocks.

    As in MLIR, a block that nothing reaches is dominated by all others.
    """

    def __init__(self, region: Region) -> None:
        self._bits = {block: 1 << index for index, block in enumerate(region.blocks)}
        entry, *others = self._bits
        sources: dict[Block, list[Block]] = {block: [] for block in self._bits}
        for block in self._bits:
            for target in _targets(block):
                sources[target].append(block)
        everything = (1 << len(self._bits)) - 1
        self._dominators = {entry: self._bits[entry]} | dict.fromkeys(others, everything)
        pending = deque(self._bits)
        while pending:
            block = pending.popleft()
            incoming = [self._dominators[source] for source in sources[block]]
            dominators = self._bits[block] | reduce(operator.and_, incoming, everything)
            if block is not entry and dominators != self._dominators[block]:
                self._dominators[block] = dominators
                pending.extend(_targets(block))

    def strictly_dominates(self, above: Block | None, block: Block) -> bool:
        """Whether every way to a block leads through another of the region."""
        if above is None or above is block:
            return False
        return bool(self._bits.get(above, 0) & self._dominators[block])

    def inherited_by(self, block: Block) -> list[SSAValue]:
        """The values that a block uses, and that another block defines on every way to it."""
        used = (value for op in block.walk() for value in op.operands)
        return [value for value in used if self.strictly_dominates(block_of(value), block)]


def _targets(block: Block) -> list[Block]:
    return [] if block.last_op is None else list(block.last_op.successors)


_Test = Callable[[Attribute], bool]


def surely_fits_definition(op: IRDLOperation) -> bool:
    """A quick test that an op fits its definition, which xDSL's verifier takes far longer to say.

    It only ever vouches for an op. xDSL's verifier judges the rest, and words the errors.
    """
    check = _check_for(type(op))
    return check is not None and check.passes(op)


class _Check:
    def __init__(self, definition: OpDef) -> None:
        self._definition = definition
        self._values: dict[tuple[int, int], list[_Test] | None] = {}
        """The tests, by the numbers of operands and results."""
        properties = definition.properties.items()
        self._properties = {name: _test_of(each.constr) for name, each in properties}
        self._required = {name for name, each in properties if not isinstance(each, OptionalDef)}

    def passes(self, op: Operation) -> bool:
        operands, results, properties = operands_of(op), op.results, op.properties
        counts = len(operands), len(results)
        if counts not in self._values:
            self._values[counts] = self._value_tests(*counts)
        if (tests := self._values[counts]) is None or op.regions or successors_of(op):
            return False
        if not all(map(operator.call, tests, map(type_of, operands + results))):
            return False
        for name, attr in properties.items():
            if not self._properties.get(name, _doubt)(attr):
                return False
        return self._required <= properties.keys()

    def _value_tests(self, operand_count: int, result_count: int) -> list[_Test] | None:
        operands = _tests_for([each for _, each in self._definition.operands], operand_count)
        results = _tests_for([each for _, each in self._definition.results], result_count)
        return None if operands is None or results is None else operands + results


@cache
def _check_for(op_type: type[IRDLOperation]) -> _Check | None:
    definition = op_type.get_irdl_definition()
    if definition.options or definition.regions or definition.successors or definition.attributes:
        return None
    if any(type(trait).verify is not OpTrait.verify for trait in definition.traits):
        return None
    return _Check(definition)


def _doubt(attr: Attribute) -> bool:
    return False


def _test_of(constraint: AttrConstraint[Any]) -> _Test:
    return constraint.accepts if isinstance(constraint, Constraint) else _doubt


def _tests_for(definitions: Sequence[OperandDef | ResultDef], count: int) -> list[_Test] | None:
    """A test for each of `count` values; None if that number may be wrong."""
    varying = [each for each in definitions if isinstance(each, VariadicDef)]
    spare = count - len(definitions) + len(varying)
    most = 0 if not varying else 1 if isinstance(varying[0], OptionalDef) else spare
    if len(varying) > 1 or not 0 <= spare <= most:
        return None
    tests = []
    for each in definitions:
        varies = isinstance(each, VariadicDef)
        own = constraint_of(each)
        if own is None or (varies and not isinstance(each.constr, RangeOf)):
            return None
        tests += [own.accepts] * (spare if varies else 1)
    return tests
