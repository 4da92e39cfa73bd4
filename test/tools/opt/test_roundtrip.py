"""--verify-roundtrip finds a custom syntax that loses something."""

import pytest
from xdsl.irdl import IRDLOperation, irdl_op_definition

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.source import Source
from edgeir.dialects.registry import new_context
from edgeir.tools.files import read_module
from edgeir.tools.opt.roundtrip import verify_roundtrip


@irdl_op_definition
class ForgetfulOp(IRDLOperation):
    name = "mine.forgetful"

    def print(self, printer):
        pass

    @classmethod
    def parse(cls, parser):
        return cls()


def test_lost_attribute_is_shown():
    context = new_context()
    context.load_op(ForgetfulOp)
    module = read_module(context, Source("t.mlir", '"mine.forgetful"() {size = 3} : () -> ()'))
    with pytest.raises(DiagnosticError, match=r"(?s)custom form reads back.*\n-.*size = 3"):
        verify_roundtrip(module, context)
