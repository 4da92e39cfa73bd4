"""Our ops' `create` against xDSL's."""

import pytest
from xdsl.dialects.builtin import UNKNOWN_LOC, StringAttr, TensorType, f32
from xdsl.ir import Block, Operation, Region

from edgeir.dialects import tfl
from edgeir.dialects.core.locations import name_location

TYPE = TensorType(f32, [2])


def state_after(create, op_type, is_full):
    block, target = Block(arg_types=[TYPE, TYPE]), Block()
    x, y = block.args
    parts = {
        "operands": [x, y, x],
        "result_types": [TYPE, f32],
        "properties": {"p": StringAttr("p")},
        "attributes": {"a": StringAttr("a")},
        "location": name_location("n"),
        "successors": [target],
        "regions": [Region(Block())],
    }
    op = create(op_type, **(parts if is_full else {}))
    assert op.properties is not parts["properties"]
    assert op.attributes is not parts["attributes"]
    return (
        [operand.index for operand in op.operands],
        [[(use.operation is op, use.index) for use in each.uses] for each in (x, y, target)],
        [(result.op is op, result.index, result.type) for result in op.results],
        [(type(entries), list(entries.items())) for entries in (op.properties, op.attributes)],
        (op.location, op.location is UNKNOWN_LOC),
        [successor is target for successor in op.successors],
        [region.parent is op for region in op.regions],
        (type(op.results), op.parent, op.next_op, op.prev_op),
    )


@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize("op_type", [tfl.AddOp, tfl.Conv2DOp, tfl.QuantizeOp])
def test_it_makes_what_xdsl_makes(op_type, is_full):
    ours, theirs = op_type.create.__func__, Operation.create.__func__
    assert ours is not theirs
    assert state_after(ours, op_type, is_full) == state_after(theirs, op_type, is_full)
