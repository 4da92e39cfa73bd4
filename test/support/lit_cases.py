"""The functions of a lit test, as cases for other judges."""

import re

from xdsl.dialects.builtin import ModuleOp, StringAttr

from edgeir.passes import run_pipeline
from support.ir import op_names, parse


def rewritten_in(path):
    """Each function that the test's pipeline changes, before and after, as a module of its own."""
    text = path.read_text()
    before, after = parse(text), parse(text)
    run_pipeline(after, re.search("-p '(.*?)'", text)[1])
    for pair in zip(list(before.ops), list(after.ops), strict=True):
        case = pair[0].sym_name.data
        for each in pair:
            each.detach()
            each.sym_name = StringAttr("main")
        if op_names(pair[0]) != op_names(pair[1]):
            yield case, ModuleOp([pair[0]]), ModuleOp([pair[1]])
