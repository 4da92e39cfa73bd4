"""No op loses the device, whatever is known of its operands."""

import random

import pytest
from xdsl.ir import Block
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import relax
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.struct_info import SHAPE, TENSORS, vdevices_in

GPU, CPU = "cuda:1:shared", "llvm:0"
DIMS = ["n", 4, 4, 4]

OPERATORS = [op for op in relax.Relax.operations if issubclass(op, Operator)]
WITH_TENSORS = [op for op in OPERATORS if not op.__module__.endswith(".structure")]

# A valid call has operands of rank 4 and dtype float32, unless these tables say otherwise.
SHAPES = {
    **dict.fromkeys(["gamma", "beta", "moving_mean", "moving_var", "weights"], (4,)),
    **dict.fromkeys(["begin", "end", "strides", "rms_norm.weight"], (4,)),
    "fill_value": (),
    "size": (2, 2),
    "targets": DIMS[:3],
    "take.indices": (2,),
}
DTYPES = dict.fromkeys(["indices", "targets", "begin", "end", "strides"], "int64")
DTYPES["condition"] = "bool"
REQUIRED = {
    "axis": 1,
    "axes": [1],
    "begin": [0],
    "end": [2],
    "num_workers": 2,
    "indices_or_sections": 2,
    "pad_width": [1] * 8,
    "index_map": lambda n, c, h, w: (n, h, w, c),
    "repeats": 2,
    "min": 0,
    "max": 1,
    "dtype": "int8",
}
OPTIONS = {
    "take": {"axis": 1},
    "unique": {"return_index": True, "return_inverse": True, "return_counts": True},
}


def operand_type(op, spec, vdevice, forget):
    short = op.name.rpartition(".")[2]
    dims = SHAPES.get(f"{short}.{spec.name}", SHAPES.get(spec.name, DIMS))
    dims = dims[:3] if "conv1d" in short else dims
    shape, dtype = forget(dims, DTYPES.get(spec.name, "float32"))
    if spec.constr is SHAPE:
        return relax.shape_type(shape)
    tensor = relax.tensor_type(shape, dtype, vdevice)
    return relax.tuple_type([tensor, tensor]) if spec.constr is TENSORS else tensor


def result_devices(op, vdevices, forget=lambda dims, dtype: (dims, dtype)):
    pairs = zip(op.operand_specs(), vdevices, strict=False)
    block = Block(arg_types=[operand_type(op, spec, vdevice, forget) for spec, vdevice in pairs])
    properties = {
        name: REQUIRED[name] for name, spec in op.property_specs().items() if spec.is_required
    }
    properties |= OPTIONS.get(op.name.rpartition(".")[2], {})
    return set(vdevices_in(op.assemble(block.args, properties, None).result.type))


def test_only_structural_ops_can_state_a_device():
    others = {op.name for op in relax.Relax.operations if op not in OPERATORS}
    names = "constant", "tuple", "tuple_get_item", "to_vdevice", "match_cast", "call"
    assert others == {f"relax.{name}" for name in names}
    assert len(WITH_TENSORS) >= 110
    for op in OPERATORS:
        assert op.infer_type is Operator.infer_type
        assert op.checked_result is Operator.checked_result


@pytest.mark.parametrize("op", WITH_TENSORS, ids=lambda op: op.name)
def test_no_result_and_no_field_loses_or_invents_a_device(op):
    assert result_devices(op, [GPU] * 7) == {GPU}
    assert result_devices(op, [None] * 7) == {None}
    rng, valid = random.Random(op.name), 0

    def forget(dims, dtype):
        renamed = [f"s{axis}" for axis in range(len(dims))]
        return rng.choice([dims] * 5 + [renamed, len(dims), None]), rng.choice([dtype] * 9 + [None])

    for _ in range(60):
        try:
            devices = result_devices(op, [GPU] * 7, forget)
        except VerifyException:
            continue
        valid += 1
        assert devices == {GPU}
    assert valid >= 5


@pytest.mark.parametrize(
    ("op", "operands", "expected"),
    [
        (relax.TakeOp, [GPU, CPU], {GPU}),
        (relax.TakeOp, [None, CPU], {None}),
        (relax.FullOp, [None, GPU], {GPU}),
        (relax.AddOp, [None, GPU], {GPU}),
        (relax.MatmulOp, [None, GPU], {GPU}),
        (relax.MatmulOp, [CPU, GPU], {None}),
        (relax.NllLossOp, [None, CPU, GPU], {GPU}),
        (relax.CollapseSumLikeOp, [GPU, None], {GPU}),
        (relax.CollapseSumLikeOp, [GPU, CPU], {CPU}),
        (relax.BatchNormOp, [GPU, None, None, CPU, CPU], {GPU, CPU}),
    ],
)
def test_policies(op, operands, expected):
    assert result_devices(op, operands) == expected


def test_strict_ops_refuse_two_devices():
    with pytest.raises(VerifyException, match=f'two devices, "{GPU}" and "{CPU}"'):
        result_devices(relax.AddOp, [GPU, CPU])


def test_structural_ops_keep_the_device():
    (x,) = Block(arg_types=[relax.tensor_type(1, "float32", GPU)]).args
    pair = relax.match_cast(relax.tuple([x, x]), relax.tuple_type([relax.tensor_type(["n"])] * 2))
    assert relax.tuple_get_item(pair, 1).type == relax.tensor_type(["n"], None, GPU)
