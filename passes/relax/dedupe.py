"""Saying each piece of struct info once.

`n + n` and `2 * n`, or a device with and without its default scope, need no pattern: types are
built in a normal form.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain

from xdsl.dialects.builtin import ModuleOp, UnitAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern, op_type_rewrite_pattern
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import relax
from edgeir.dialects.core.graph import producers
from edgeir.dialects.core.shapes import TYPE_ALIASES
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.relations import adds_device, paired_dims, substituted, unify
from edgeir.dialects.relax.struct_info import ANY, dims_in, implies, merged, symbols_of
from edgeir.dialects.relax.symbolic import Dim, symbol, symbol_name, symbols_in
from edgeir.passes import PassContext, PatternPass, decline, known, pattern, producer, require
from edgeir.passes.relax import retyping
from edgeir.passes.relax.outline import Outline
from edgeir.passes.rewrite.analyses import cached_analysis


def _retyping(rewrite: Callable[[relax.MatchCastOp], SSAValue | None]) -> RewritePattern:
    """A plain xDSL pattern, since it changes types all over a function, which `@pattern` forbids.

    The function returns the value that replaces the cast, or None if the cast stays.
    """

    class Retyping(RewritePattern):
        @op_type_rewrite_pattern
        def match_and_rewrite(self, op: relax.MatchCastOp, rewriter: PatternRewriter, /) -> None:
            function, outline = _function_of(op), cached_analysis(Outline, op)
            if (value := rewrite(op)) is not None:
                rewriter.replace(op, [], [value])
            calls = outline.take_noted_calls()
            if retyping.update_signature(function):
                calls += outline.calls_of(function.sym_name.data)
            outline.note(retyping.update_calls(calls))
            rewriter.has_done_action = True

    Retyping.__name__, Retyping.__doc__ = rewrite.__name__, rewrite.__doc__
    return Retyping()


def _function_of(op: Operation) -> FuncOp:
    function = op.parent_op()
    if not (isinstance(function, FuncOp) and retyping.is_relax_function(function)):
        decline("it is not directly inside a relax function")
    return function


def _ops_after(op: Operation) -> Iterator[Operation]:
    while (following := op.next_op) is not None:
        yield from (op := following).walk()


def _require_own_symbols(op: Operation) -> None:
    is_foreign = cached_analysis(Outline, op).follows_foreign_call(op)
    require(not is_foreign, "a func.call before it gives a type in the callee's own symbols")


def _bound_before(op: Operation, names: set[str]) -> list[str]:
    """Those of the symbols that have a size when the op runs, in the order that they get it."""
    types = [argument.type for argument in _function_of(op).args]
    _require_own_symbols(op)
    outline = cached_analysis(Outline, op)
    binders = filter(None, (outline.first_binder(name, op) for name in names))
    types += [cast.results[0].type for cast in sorted(binders, key=outline.place)]
    found = (name for type in types for dim in dims_in(type) for name in sorted(symbols_in(dim)))
    return [name for name in dict.fromkeys(found) if name in names]


def _are_bound(names: set[str], op: Operation) -> bool:
    return len(_bound_before(op, names)) == len(names)


@contextmanager
def _if_still_valid(root: Operation, ops: Sequence[Operation]) -> Iterator[None]:
    """Undo the changes to these ops and decline, if a rule no longer accepts one of them."""
    saved = [(op, op.result_types, op.properties.copy()) for op in ops]
    try:
        yield
        changed = [op for op, *state in saved if state != [op.result_types, op.properties]]
        users = [use.operation for op in changed for value in op.results for use in value.uses]
        for op in (touched := dict.fromkeys([*changed, *users])):
            if isinstance(op, RelaxOp):
                op.verify_()
        cached_analysis(Outline, root).note(touched)
    except (VerifyException, ArithmeticError) as fault:
        for op, types, properties in saved:
            op.properties = properties
            for result, type in zip(op.results, types, strict=True):
                retyping.set_type(result, type)
        decline(f"an op would become invalid: it {fault}")


def _require_same_devices(a: Attribute, b: Attribute) -> None:
    require(not adds_device(a, b) and not adds_device(b, a), "the types differ in a device")


def _proved_equal(cast: relax.MatchCastOp) -> dict[str, Dim]:
    """For each symbol that the cast finds equal to a dim of older symbols, that dim."""
    pairs = [pair for pair in paired_dims(cast.result.type, cast.value.type) if pair[0] != pair[1]]
    bound = _bound_before(cast, symbols_in(*chain(*pairs))) if pairs else []
    return {
        name: other
        for pair in pairs
        for dim, other in (pair, pair[::-1])
        if (name := symbol_name(dim)) is not None
        and name in bound
        and symbols_in(other).issubset(bound[: bound.index(name)])
    }


def _is_known(cast: relax.MatchCastOp) -> bool:
    """Whether the operand has the result's type, by what the casts before this one prove."""
    source, target = cast.value.type, cast.result.type
    if any(a != b for a, b in paired_dims(source, target)):
        _require_own_symbols(cast)
        outline, other = cached_analysis(Outline, cast), None
        with suppress(VerifyException, ArithmeticError):
            while other := outline.next_comparison(symbols_of(source, target), other, cast):
                if equal := _proved_equal(other):
                    source, target = substituted(source, equal), substituted(target, equal)
    return implies(source, target)


@_retyping
def drop_known_cast(op: relax.MatchCastOp) -> SSAValue:
    """match_cast(x, what is known of x)  =>  x"""
    source, target = op.value.type, op.result.type
    require(_is_known(op), "it checks something at run time")
    _require_same_devices(source, target)
    names = symbols_of(target)
    require(not names or _are_bound(names, op), "it binds a symbol")
    with _if_still_valid(op, [op]):
        retyping.set_type(op.result, source)
    return op.value


@_retyping
def merge_casts(op: relax.MatchCastOp) -> SSAValue:
    """match_cast(match_cast(x, a), b)  =>  match_cast(x, a and b)"""
    first = producer(op.value, relax.MatchCastOp, single_use=True)
    a, b = first.result.type, op.result.type
    both = known(merged(b, a), "the types of the two casts contradict each other")
    require(implies(both, a) and implies(both, b), "no one type makes both checks")
    require(merged(both, first.value.type), "the casts can never succeed")
    _require_same_devices(a, b)
    next_cast = next(other for other in _ops_after(first) if isinstance(other, relax.MatchCastOp))
    require(next_cast is op, "a cast between them may bind a symbol")
    with _if_still_valid(op, [first, op]):
        retyping.set_type(first.result, both)
        retyping.set_type(op.result, both)
    return op.value


@_retyping
def replace_bound_symbols(op: relax.MatchCastOp) -> None:
    """match_cast(x: [2 * n], [m]), m new  =>  2 * n for m everywhere"""
    pairs = list(paired_dims(op.result.type, op.value.type))
    require(pairs, "the dims of its operand are unknown")
    bound = {name: symbol(name) for name in _bound_before(op, symbols_in(*chain(*pairs)))}
    pairs = [pair for pair in pairs if symbols_in(pair[1]) <= bound.keys()]
    new = {name: dim for name, dim in unify(pairs, bound).items() if name not in bound}
    require(new, "it binds no symbol to a known dim")
    _replace_symbols(op, new, op)


@_retyping
def replace_equal_symbols(op: relax.MatchCastOp) -> None:
    """match_cast(x: [n], [m]), m known  =>  the older of the two, after the cast"""
    equal = _proved_equal(op)
    require(equal, "it proves no dims equal")
    _replace_symbols(op, equal)


def _replace_symbols(cast: Operation, values: dict[str, Dim], *also_in: Operation) -> None:
    """Replace symbols in all that comes after the cast."""
    ops = [*also_in, *cached_analysis(Outline, cast).users_after(values, cast)]
    with _if_still_valid(cast, ops):
        changes = [retyping.substitute_in(op, values) for op in ops]
    require(any(changes), "nothing uses such a symbol")


def _noted(new: SSAValue, root: Operation) -> SSAValue:
    cached_analysis(Outline, root).note(producers([new]))
    return new


@pattern
def drop_known_move(op: relax.ToVdeviceOp) -> SSAValue:
    """to_vdevice(x, the device of x)  =>  x"""
    require(op.data.type == op.result.type, "it changes the device or the type")
    return op.data


@pattern
def merge_moves(op: relax.ToVdeviceOp) -> SSAValue:
    """to_vdevice(to_vdevice(x, a), b)  =>  to_vdevice(x, b)"""
    first = producer(op.data, relax.ToVdeviceOp, single_use=True)
    return _noted(relax.to_vdevice(first.data, op.option("dst_vdevice")), op)


@pattern
def spell_out_shape(op: relax.ShapeOfOp) -> SSAValue:
    """shape_of(x: [n, 3])  =>  shape([n, 3])"""
    dims = known(relax.info_of(op.x).dims, "the dims are unknown")
    require(_are_bound(symbols_in(*dims), op), "nothing binds one of its symbols")
    return _noted(relax.shape(dims), op)


@pattern
def take_known_field(op: relax.TupleGetItemOp) -> SSAValue:
    """tuple_get_item(tuple(a, b), 1)  =>  b"""
    field: SSAValue = producer(op.tuple_value, relax.TupleOp).operands[op.option("index")]
    require(field.type == op.result.type, "the field has another type")
    return field


@pattern
def share_equal(
    op: relax.ShapeOp | relax.PrimValueOp | relax.ShapeOfOp | relax.MatchCastOp | relax.ToVdeviceOp,
) -> SSAValue:
    """a shape, cast or move that repeats an earlier one  =>  the earlier one"""
    first = cached_analysis(Outline, op).first_like(op)
    require(first is not op, "no equal op comes before it")
    return first.results[0]


class DedupeStructInfo(PatternPass):
    """Spells equal struct info in one way, drops what restates it, and prints it once as an alias.

    A cast that checks or binds something at run time stays, and no value changes its device.
    """

    name = "relax-dedupe-struct-info"
    anchor = ModuleOp.name
    patterns = (
        drop_known_cast,
        replace_bound_symbols,
        replace_equal_symbols,
        merge_casts,
        drop_known_move,
        merge_moves,
        spell_out_shape,
        take_known_field,
        share_equal,
    )

    def run(self, op: Operation, shared: PassContext) -> None:
        ops_before, types_before = _census(op)
        super().run(op, shared)
        ops_after, types_after = _census(op)
        shared.count("removed ops", ops_before - ops_after)
        shared.count("distinct types before", types_before)
        shared.count("distinct types after", types_after)
        if types_after:
            op.attributes[TYPE_ALIASES] = UnitAttr()


def _census(module: Operation) -> tuple[int, int]:
    """How many ops there are, and how many different pieces of struct info."""
    ops = list(module.walk())
    types = {type for op in ops for type in op.result_types}
    types.update(type for op in ops if isinstance(op, FuncOp) for type in op.function_type.inputs)
    return len(ops), sum(map(ANY.accepts, types))
