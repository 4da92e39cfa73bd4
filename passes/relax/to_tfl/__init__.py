"""Lowering `relax` to `tfl`."""

from collections.abc import Iterable, Iterator, Sequence

from xdsl.dialects.builtin import FunctionType, ModuleOp, UnrealizedConversionCastOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects import relax
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.ops.attention import AnyAttentionOp
from edgeir.dialects.relax.struct_info import TupleStructInfo
from edgeir.passes import (
    ConversionTarget,
    Pass,
    PassContext,
    TypeConverter,
    apply_conversion,
    apply_patterns,
    decline,
    pattern,
)
from edgeir.passes.analysis import sizes
from edgeir.passes.common.fold_constants import FoldConstants
from edgeir.passes.relax.decompose import DecomposeOps
from edgeir.passes.relax.to_tfl import (
    elementwise,
    indexing,
    layouts,
    manipulation,
    reduction,
    resize,
    structure,
    windows,
)
from edgeir.passes.relax.to_tfl.lowering import converted
from edgeir.passes.rewrite.rewriter import building_before
from edgeir.passes.tfl.optimize.fuse_affine import fuse_bias

_FAMILIES = structure, elementwise, manipulation, indexing, reduction, layouts, windows, resize


@pattern
def refuse_composite(
    op: AnyAttentionOp
    | relax.BatchNormOp
    | relax.LayerNormOp
    | relax.RmsNormOp
    | relax.CrossEntropyWithLogitsOp
    | relax.NllLossOp,
) -> None:
    """Says why a norm, an attention or a loss is still there"""
    decline("it decomposes only with known dims and float dtypes, on one device")


class RelaxToTfl(Pass):
    """Lowers every `relax` op to `tfl`. An op that TFLite cannot express is an error.

    Norms, attention and losses are decomposed first. Symbolic dims become dynamic sizes. At the
    end, constants are folded and biases join their layers.
    """

    name = "relax-to-tfl"
    anchor = "builtin.module"
    patterns = (*(each for family in _FAMILIES for each in family.PATTERNS), refuse_composite)

    def run(self, op: Operation, shared: PassContext) -> None:
        apply_patterns(op, DecomposeOps.patterns, instrumentations=shared.instrumentations)
        _spread_tuples(op)
        apply_conversion(
            op,
            ConversionTarget(legal=["tfl", "func", ModuleOp, UnrealizedConversionCastOp]),
            self.patterns,
            full=True,
            types=TypeConverter(converted),
            instrumentations=shared.instrumentations,
        )
        # TFLite's layers want their weights laid out already, and their biases as operands.
        FoldConstants().run(op, shared)
        apply_patterns(op, [fuse_bias], instrumentations=shared.instrumentations)


def _spread_tuples(root: Operation) -> None:
    """TFLite's functions take and return only tensors, so tuples there are spread out."""
    for op in list(root.walk()):
        if isinstance(op, FuncOp):
            _spread_signature(op)
        elif isinstance(op, (ReturnOp, CallOp)):
            with building_before(op):
                op.operands = [*_leaves(op.operands)]
            if isinstance(op, CallOp):
                _spread_results(op)


def _spread_signature(function: FuncOp) -> None:
    old = function.function_type
    function.function_type = FunctionType.from_lists(
        _leaf_types(old.inputs), _leaf_types(old.outputs)
    )
    if (block := function.body.first_block) is None or block.first_op is None:
        return
    for argument in block.args:
        if isinstance(argument.type, TupleStructInfo):
            leaves = [block.insert_arg(t, argument.index) for t in _leaf_types([argument.type])]
            with building_before(block.first_op):
                argument.replace_all_uses_with(_gathered(argument.type, iter(leaves)))
            block.erase_arg(argument)


def _spread_results(call: CallOp) -> None:
    if (types := _leaf_types(call.result_types)) == [*call.result_types]:
        return
    with building_before(call):
        leaves = iter(stage(CallOp(call.callee, call.operands, types)).results)
        results = [_gathered(type, leaves) for type in call.result_types]
    Rewriter.replace_op(call, [], results)


def _leaf_types(types: Iterable[Attribute]) -> list[Attribute]:
    return [leaf for type in types for leaf in sizes.leaves(type)]


def _leaves(values: Sequence[SSAValue]) -> Iterator[SSAValue]:
    for value in values:
        if isinstance(value.type, TupleStructInfo):
            yield from _leaves(
                [relax.tuple_get_item(value, i) for i in range(len(value.type.fields))]
            )
        else:
            yield value


def _gathered(type: Attribute, leaves: Iterator[SSAValue]) -> SSAValue:
    if isinstance(type, TupleStructInfo):
        return relax.tuple([_gathered(field, leaves) for field in type.fields])
    return next(leaves)
