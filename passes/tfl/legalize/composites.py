"""Composites, replaced by their decompositions."""

from collections.abc import Iterator, Mapping, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects.core import element_of, shape_of
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.diagnostics import Diagnostic, did_you_mean
from edgeir.dialects.core.shapes import compatible
from edgeir.dialects.core.staging import stage
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl.companions import CompositeOp
from edgeir.dialects.tfl.targets.kernel import Condition
from edgeir.passes import pattern, require


@pattern
def inline_composite(op: CompositeOp, functions: Mapping[str, Operation]) -> list[SSAValue]:
    """composite(x)  =>  the body of its decomposition"""
    return inlined(functions[op.option("decomposition")], op.inputs, "decomposition")


def inlined(function: Operation, inputs: Sequence[SSAValue], role: str) -> list[SSAValue]:
    """Build a copy of a function's body, and give what it returns."""
    region = function.regions[0]
    require(len(region.blocks) == 1, f"its {role} is not one block")
    require(
        not any(is_variable(result) for inner in region.walk() for result in inner.results),
        f"a copy of its {role} would have variables of its own",
    )
    values: dict[SSAValue, SSAValue] = dict(zip(region.block.args, inputs, strict=True))
    require(
        all(
            element_of(formal) == element_of(actual)
            and compatible(shape_of(formal), shape_of(actual))
            for formal, actual in values.items()
        ),
        f"its {role} takes other types than it is given",
    )
    *body, terminator = region.block.ops
    for inner in body:
        stage(inner.clone(values))
    return [values[value] for value in terminator.operands]


def none_named(names: Sequence[str]) -> list[Condition]:
    """What makes a target refuse the composites of these names."""

    def is_other(op: Operation) -> bool:
        return not isinstance(op, CompositeOp) or op.option("name") not in names

    return [Condition(is_other, "is to be inlined")] if names else []


def misspelt(module: ModuleOp, names: Sequence[str]) -> Iterator[Diagnostic]:
    """A warning for each name that no composite has, if one has nearly that name."""
    held = {op.option("name") for op in module.walk() if isinstance(op, CompositeOp)}
    for name in names:
        if name not in held and (hint := did_you_mean(name, sorted(held - set(names)))):
            yield Diagnostic(f"no composite is named '{name}'{hint}", severity="warning")


def erase_unused_functions(module: ModuleOp, kept: Sequence[Operation]) -> None:
    """Erase the private functions that nothing uses, but for the `kept` ones and what they use."""
    uses = SymbolUses(module)
    needed = uses.reachable(kept).union(kept)
    for function in uses.unused():
        if function not in needed:
            Rewriter.erase_op(function)
