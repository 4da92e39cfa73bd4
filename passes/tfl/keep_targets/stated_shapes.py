"""Keeping rewrites from relying on a static size that the op's rule does not bear out.

A tensor without a shape signature states only its default shape, and LiteRT resizes it as its op
demands. Such sizes are dynamic while the passes run, and are stated again afterwards.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core import DiagnosticError, Shape, TensorOp, shape_of, static_shape
from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.shapes import compatible, is_tensor, join_shapes, merge_shapes
from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.matching import require
from edgeir.passes.tfl.shapes.inference.callees import callee_names, unshared_callees
from edgeir.passes.tfl.shapes.inference.cfg import CFG
from edgeir.passes.tfl.shapes.inference.lattice import LatticeValue, ShapeSolver
from edgeir.passes.tfl.shapes.inference.store import computed_values, with_shape


class _RuledShapes(ShapeSolver):
    """Believes only the types that have a dynamic size, as their writer knew of such sizes."""

    def results_of(self, op: Operation) -> list[LatticeValue]:
        operands = [replace(self[value], is_changed=True) for value in op.operands]
        states = self.apply_rule(op, operands, op.properties)
        return [
            replace(state, shape=merge_shapes(state.shape, stated, "both"))
            if static_shape(stated) is None and compatible(state.shape, stated)
            else state
            for state, stated in zip(states, map(shape_of, op.results), strict=True)
        ]


def _ruled(op: Operation) -> list[tuple[SSAValue, Shape]]:
    """The op's tensors, each with the shape that its rule gives."""
    shapes = op.infer_shapes() if isinstance(op, TensorOp) and op.operands else None
    return [pair for pair in zip(op.results, shapes or (), strict=False) if is_tensor(pair[0].type)]


def _outdoes_its_rule(op: Operation) -> bool:
    return any(
        static_shape(shape) is None and static_shape(shape_of(result)) is not None
        for result, shape in _ruled(op)
    )


def _open_shapes(root: Operation) -> dict[SSAValue, Shape]:
    """The values whose stated shape may not be the one at run time, with what is certain of it."""
    module = root.parent_op() if isinstance(root, FuncOp) else root
    outdoing = (shared(_outdoes_its_rule, op) for op in ops_inside(root) if op.operands)
    if isinstance(module, ModuleOp) and any(outdoing):
        with suppress(DiagnosticError):  # such a model does not run
            solver = _RuledShapes(CFG(module, [root] if isinstance(root, FuncOp) else ()), {})
            return {
                value: certain
                for value in computed_values(solver.cfg)
                if static_shape(stated := shape_of(value)) is not None
                and (certain := join_shapes(stated, solver[value].shape)) != stated
                and root.is_ancestor(value.owner)
            }
    return {}


def _update_function_types(root: Operation) -> None:
    for op in root.walk():
        if isinstance(op, FuncOp) and not op.is_declaration:
            op.update_function_type()  # type: ignore[no-untyped-call]


@dataclass
class StatedShapes:
    shapes: dict[SSAValue, Shape]
    """What was stated for each value that is now dynamic. None for one inside a replacement."""

    def require_restorable(self, replaced: Mapping[SSAValue, SSAValue]) -> None:
        """Decline to merge two values that would have to get different shapes back."""
        for old, new in replaced.items():
            if self.shapes and old.owner.parent is not None and new.owner.parent is not None:
                is_alike = self.shapes.get(old) == self.shapes.get(new)
                require(is_alike, "only one of two tensors states its dynamic size")

    def follow(self, rewrite: ProposedRewrite) -> None:
        if any(old in self.shapes for old in rewrite.values):
            for old, new in rewrite.values.items():
                self.shapes[new] = self.shapes.get(old)
            for op in rewrite.new_ops:
                self.shapes |= {value: self.shapes.get(value) for value in op.results}

    def restore(self, root: Operation) -> None:
        for op in root.walk():
            ruled = dict(_ruled(op))
            arguments = [a for region in op.regions for block in region.blocks for a in block.args]
            for value in filter(self.shapes.__contains__, (*op.results, *arguments)):
                shape = merge_shapes(shape_of(value), ruled.get(value), "both")
                if compatible(shape, stated := self.shapes[value]):
                    with_shape(value, merge_shapes(shape, stated, "both"))


@contextmanager
def opened_shapes(root: Operation) -> Iterator[StatedShapes]:
    """Make the sizes dynamic that may differ at run time, for as long as the block lasts."""
    stated, shapes = StatedShapes({}), _open_shapes(root)
    if not shapes:
        yield stated
        return
    with ExitStack() as stack:
        users = (use.operation for value in shapes for use in value.uses)
        if isinstance(root, ModuleOp) and any(map(callee_names, users)):
            stack.enter_context(unshared_callees(root))
            shapes = _open_shapes(root)
        for value, certain in shapes.items():
            stated.shapes[with_shape(value, certain)] = shape_of(value)
        _update_function_types(root)
        yield stated
        stated.restore(root)
        _update_function_types(root)
