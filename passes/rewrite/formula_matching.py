"""`match`: finding a formula in the program, with backtracking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from xdsl.dialects.builtin import NoneType
from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects.core.constants import constant_attr, is_constant
from edgeir.dialects.core.diagnostics import op_name
from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.interfaces import axis_map_of
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.rewrite.formula import (
    Anything,
    Call,
    Either,
    Exactly,
    Formula,
    Literal,
    Named,
    Option,
    Result,
    Several,
    Term,
    Variable,
)
from edgeir.passes.rewrite.formula_cache import formula_of
from edgeir.passes.rewrite.formula_literals import describe_literal, unreadable, why_not_literal
from edgeir.passes.rewrite.matching import Declined, Wanted, describe_value


class Match(SimpleNamespace):
    """One attribute for each variable: None if its operand is absent or its alternative unused."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"the formula has no variable '{name}'; it has {', '.join(vars(self))}"
        )


class Mismatch(Declined):
    """The program differs from a formula. Most are never read, so the words come on demand."""

    def __str__(self) -> str:
        explain, details = self.args
        return str(explain(*details))


@dataclass(frozen=True)
class WantedFormula(Wanted):
    formula: Formula


def match(
    root: Operation | SSAValue, formula: Callable[..., Any], *, shared: bool = False
) -> Match:
    """The values of a formula's variables; decline unless it computes the op or the value.

    The formula is a function that calls builders on its parameters. Only with `shared` may the ops
    behind the root have users outside the formula.
    """
    traced, search = formula_of(formula), _Search()
    search.shared = shared
    bound: dict[Term, Any] = {}
    search.bound = bound
    values: Sequence[SSAValue] = (root,) if isinstance(root, SSAValue) else root.results
    for value in values:
        search.root = value
        if _FIND[type(traced.root)](search, traced.root, value, None, None):
            return Match(**{variable.name: bound.get(variable) for variable in traced.variables})
    raise Mismatch(*search.failure).wanting(WantedFormula(values[0], traced) if values else None)


_Goals = tuple[Term, Any, Operation | None, "_Goals"] | None
"""What is left to match: a term, its value, the op that uses the value, and the goals after it."""


class _Search:
    """Each `_find_*` matches one term and then all the goals after it, or leaves `bound` alone."""

    root: SSAValue
    shared: bool
    bound: dict[Term, Any]
    """The value of each term so far. That of a `Call` is its op."""
    furthest = -1
    failure: tuple[Callable[..., str], tuple[Any, ...]] = (str, ("the op has no results",))
    """How to explain the failure of the attempt that got furthest."""

    def fail(self, explain: Callable[..., str], *details: Any, progress: int = 0) -> bool:
        if (reach := 2 * len(self.bound) + progress) > self.furthest:
            self.furthest, self.failure = reach, (explain, details)
        return False

    def proceed(self, goals: _Goals) -> bool:
        if goals is None:
            return self.shared or self.has_no_other_users()
        term, value, user, rest = goals
        return _FIND[type(term)](self, term, value, user, rest)

    def has_no_other_users(self) -> bool:
        ops = {id(op): op for term, op in self.bound.items() if type(term) is Call}
        root = self.root.owner
        for op in ops.values():
            if op is not root:
                for result in op.results:
                    for use in result.uses:
                        if id(use.operation) not in ops and not is_source(op):
                            return self.fail(_other_user, op, use.operation, progress=1)
        return True


def _find_call(search: _Search, call: Call, value: Any, user: Any, rest: _Goals) -> bool:
    if type(value) is not OpResult or type(op := value.op) is not call.op_type:
        return search.fail(_other_op, call, value, user)
    bound = search.bound
    if call in bound:
        return search.proceed(rest) if bound[call] is op else search.fail(_two_ops, call)
    properties = op.properties
    for option in call.options:
        attr = properties.get(option.name)
        if attr is not option.stored and attr != option.stored and not _allows(option, op):
            return search.fail(_other_option, op, option, progress=1)
    if call.result_type is not None and call.result_type not in (value.type, element_of(value)):
        return search.fail(_other_type, value, call.result_type, progress=1)
    for name, variable in call.captures:
        rest = variable, value.type if name == "result_type" else op.option(name), op, rest
    values = [*op.operands] if call.names is None else [getattr(op, name) for name in call.names]
    bound[call] = op
    for terms in call.orders:
        goals, index = rest, len(terms) - 1
        while index > 0:
            goals = terms[index], values[index], op, goals
            index -= 1
        if (
            _FIND[type(terms[0])](search, terms[0], values[0], op, goals)
            if terms
            else search.proceed(rest)
        ):
            return True
    del bound[call]
    return False


def _allows(option: Option, op: TensorOp) -> bool:
    if op.option(option.name) in option.choices:
        return True
    if not option.is_given:
        return op.ignores(option.name)
    axes = axis_map_of(op)
    if axes is None or axes.axis_property != option.name or not axes.is_permutable:
        return False
    (axis,) = axes.worked_along
    return axis in option.choices or axis - len(axes.axes) in option.choices


def _find_result(search: _Search, result: Result, value: Any, user: Any, rest: _Goals) -> bool:
    is_of_call = type(value) is OpResult and type(value.op) is result.call.op_type
    if is_of_call and result.index not in (value.index, value.index - len(value.op.results)):
        return search.fail(_other_result, result, value, user)
    return _find_call(search, result.call, value, user, rest)


def _bind(search: _Search, term: Term, value: Any, user: Any, rest: _Goals) -> bool:
    bound = search.bound
    if type(value) is OpResult and type(value.type) is NoneType:
        value = None
    if term in bound:
        is_same = bound[term] is value or _are_equal(bound[term], value)
        return search.proceed(rest) if is_same else search.fail(_two_values, term, value, user)
    bound[term] = value
    if search.proceed(rest):
        return True
    del bound[term]
    return False


def _are_equal(a: Any, b: Any) -> bool:
    """Files repeat their constants, and equal ones are one value."""
    if isinstance(a, SSAValue) and isinstance(b, SSAValue):
        return (attr := constant_attr(a)) is not None and (attr, a.type) == (
            constant_attr(b),
            b.type,
        )
    return bool(a == b)


def _find_named(search: _Search, named: Named, value: Any, user: Any, rest: _Goals) -> bool:
    return search.proceed((named.term, value, user, (named.variable, value, user, rest)))


def _find_either(search: _Search, either: Either, value: Any, user: Any, rest: _Goals) -> bool:
    bound = search.bound
    if either in bound:
        return _bind(search, either, value, user, rest)
    bound[either] = value
    furthest = search.furthest
    for term in either.alternatives:
        if _FIND[type(term)](search, term, value, user, rest):
            return True
    if search.furthest == 2 * len(bound) > furthest:  # not one alternative got anywhere
        search.failure = _other_op, (either, value, user)
    del bound[either]
    return False


def _find_literal(search: _Search, literal: Literal, value: Any, user: Any, rest: _Goals) -> bool:
    if (reason := why_not_literal(literal, value, user)) is None:
        return search.proceed(rest)
    if reason is unreadable and not is_constant(value):
        return search.fail(_other_op, literal, value, user)
    return search.fail(_other_constant, reason, literal, value, user, progress=1)


def _find_exactly(search: _Search, term: Exactly, value: Any, user: Any, rest: _Goals) -> bool:
    if _are_equal(present(value), present(term.value)) or value is term.value:
        return search.proceed(rest)
    return search.fail(_other_op, term, value, user)


def _find_several(search: _Search, term: Several, values: Any, user: Any, rest: _Goals) -> bool:
    if len(values) != len(term.items):
        return search.fail(_other_count, user, len(values), len(term.items))
    for item, value in zip(reversed(term.items), reversed(values), strict=True):
        rest = item, value, user, rest
    return search.proceed(rest)


_FIND: dict[type[Term], Callable[[_Search, Any, Any, Any, _Goals], bool]] = {
    Anything: lambda search, term, value, user, rest: search.proceed(rest),
    Call: _find_call,
    Either: _find_either,
    Exactly: _find_exactly,
    Literal: _find_literal,
    Named: _find_named,
    Result: _find_result,
    Several: _find_several,
    Variable: _bind,
}


def _place(value: Any, user: Operation | None) -> str:
    if not isinstance(user, TensorOp):
        return "the value"
    for name, _ in user.get_irdl_definition().operands:
        if (operand := getattr(user, name)) is value:
            return f"'{name}' of '{user.name}'"
        if isinstance(operand, Sequence) and value in operand:
            return f"'{name}' #{operand.index(value)} of '{user.name}'"
    return f"a property of '{user.name}'"


def _wanted(term: Term) -> Iterator[str]:
    if isinstance(term, Either):
        for each in term.alternatives:
            yield from _wanted(each)
    elif isinstance(term, Named | Result):
        yield from _wanted(term.term if isinstance(term, Named) else term.call)
    elif isinstance(term, Call):
        yield f"the result of '{term.op_type.name}'"
    elif isinstance(term, Literal):
        yield f"the constant {describe_literal(term.array)}"
    elif isinstance(term, Exactly):
        yield "absent" if term.value is None else "the value that the formula names"
    else:
        yield f"'{term.name}'" if isinstance(term, Variable) else "the operands that are listed"


def _other_op(term: Term, value: Any, user: Operation | None) -> str:
    wanted = " or ".join(dict.fromkeys(_wanted(term))).replace(" or the result of ", " or ")
    found = "a list" if isinstance(value, Sequence) else describe_value(value)
    return f"{_place(value, user)} is {found}, not {wanted}"


def _other_constant(reason: Callable[..., str], literal: Literal, value: Any, user: Any) -> str:
    return f"{_place(value, user)} {reason(literal, value)}"


def _other_option(op: TensorOp, option: Option) -> str:
    wanted = " or ".join(map(repr, option.choices))
    return f"'{op.name}' has {option.name}={op.option(option.name)!r}, not {wanted}"


def _other_type(value: OpResult, wanted: object) -> str:
    return f"'{value.op.name}' gives {value.type}, not {wanted}"


def _other_result(result: Result, value: OpResult, user: Operation | None) -> str:
    found = f"result #{value.index} of '{value.op.name}'"
    return f"{_place(value, user)} is {found}, not #{result.index}"


def _other_count(user: Operation, found: int, wanted: int) -> str:
    return f"'{user.name}' has a list of {found} operands, not of {wanted}"


def _other_user(op: Operation, user: Operation) -> str:
    return f"'{op.name}' is also used by '{op_name(user)}'"


def _two_ops(call: Call) -> str:
    return f"the formula has one '{call.op_type.name}' where the program has two"


def _two_values(term: Term, value: Any, user: Operation | None) -> str:
    name = f"'{term.name}'" if isinstance(term, Variable) else "its alternatives"
    return f"{_place(value, user)} is another value than the formula has for {name} elsewhere"
