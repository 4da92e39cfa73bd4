"""Checking a program against TOSA 1.0."""

from collections.abc import Iterator

from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation

from edgeir.dialects.core import DiagnosticError, shape_of, static_shape
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.interfaces import why_not_conforming
from edgeir.dialects.tosa.ops.base import TosaOp
from edgeir.passes import Pass, PassContext


class CheckConformance(Pass):
    """Lists the ops that are valid IR, but are in no profile or extension of TOSA 1.0.

    Those are ops of other dialects, and ops with dynamic sizes, with types that TOSA lacks, or with
    a zero point or the like that is no constant. The limits of a level are not checked.
    """

    name = "tosa-check-conformance"

    def run(self, op: Operation, shared: PassContext) -> None:
        errors = [
            op_error(each, why) for each in op.walk() if each is not op for why in _faults(each)
        ]
        if errors:
            raise DiagnosticError(*(each for error in errors for each in error.diagnostics))


def _faults(op: Operation) -> Iterator[str]:
    if not isinstance(op, TosaOp):
        if not isinstance(op, FuncOp | ReturnOp):
            yield "is no part of TOSA"
    elif reason := why_not_conforming(op):
        yield reason
    else:
        shapes = (static_shape(shape_of(value)) for value in (*op.operands, *op.results))
        if None in shapes:
            yield "needs static shapes in TOSA 1.0"
