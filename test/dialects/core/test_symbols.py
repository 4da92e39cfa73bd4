"""The remembered functions of a module follow its edits."""

from xdsl.dialects.builtin import StringAttr

from edgeir.dialects.core.symbols import find_callee
from support.ir import parse


def test_lookups_follow_renaming_and_removal():
    module = parse("func.func @a() { return } func.func @b() { return }")
    a, b = module.ops
    user = a.get_return_op()
    assert [find_callee(user, name) for name in "abc"] == [a, b, None]
    a.sym_name, b.sym_name = StringAttr("b"), StringAttr("c")
    assert [find_callee(user, name) for name in "bca"] == [a, b, None]
    b.detach()
    assert find_callee(user, "c") is None
    assert find_callee(b.get_return_op(), "b") is None
