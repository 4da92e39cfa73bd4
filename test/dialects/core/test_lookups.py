"""The quick lookups give what xDSL's own, and a fresh decoding, give."""

import copy
import gc
import weakref
from typing import Protocol

import numpy as np
import pytest
from xdsl.dialects.builtin import DYNAMIC_INDEX, TensorType, UnrankedTensorType, f32, i8
from xdsl.irdl import VarIRConstruct
from xdsl.irdl.operations import irdl_op_arg_definition

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, TensorOp
from edgeir.dialects.core.constants import constant_array, constant_ints, from_array, to_array
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from support.ir import function


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int32", "int64", "bool", "float32"])
def test_constants_read_alike_each_time(dtype):
    rng = np.random.default_rng(0)
    for _ in range(20):
        array = rng.integers(-99, 99, rng.integers(0, 9, rng.integers(0, 4))).astype(dtype)
        value = tfl.const(array)
        for _ in range(2):
            read = constant_array(value)
            assert (read.dtype, read.shape, read.flags.writeable) == (dtype, array.shape, False)
            assert constant_ints(value) == tuple(array.ravel().tolist())
            assert read.tobytes() == array.tobytes()


def test_one_attribute_serves_constants_of_either_signedness():
    data = from_array(np.int8([-1, 2]))
    types = (tensor_type(element, [2]) for element in (i8, element_of(tfl.const(np.uint8(0)))))
    ops = [tfl.ConstOp.create(result_types=[type], properties={"value": data}) for type in types]
    assert [constant_ints(op.output) for op in ops * 2] == [(-1, 2), (255, 2)] * 2


def test_a_reader_cannot_change_what_the_next_one_gets():
    data = from_array(np.int32([1, 2]))
    assert to_array(data) is not to_array(data)


def test_the_elements_of_a_copied_attribute_are_read_only():
    to_array(data := from_array(np.int32([1, 2])))
    assert not to_array(copy.deepcopy(data)).flags.writeable


@pytest.mark.parametrize("base", [QuantizedType, TensorOp])
def test_a_class_can_also_derive_from_a_protocol(base):
    class Named(Protocol):
        def label(self): ...

    class Derived(base, Named):
        pass

    assert issubclass(Derived, base)
    assert not issubclass(base, Derived)


def test_no_lookup_keeps_weights_alive():
    data = from_array(np.arange(4000))
    to_array(data)
    alive = weakref.ref(data)
    del data
    gc.collect(0)
    assert alive() is None


def test_kept_facts_leave_equality_and_hashes_alone():
    element = quantized(i8, [0.5], [1])
    asked, other = (TensorType(element, [2, DYNAMIC_INDEX]) for _ in range(2))
    assert [shape_of(asked), shape_of(asked), element_of(asked)] == [(2, None), (2, None), element]
    assert (asked, hash(asked), repr(asked)) == (other, hash(other), repr(other))
    assert shape_of(UnrankedTensorType(f32)) is None


def test_named_values_are_those_of_xdsl():
    def body(x):
        flat = tfl.reshape(x, [4])
        old = tfl.reshape(flat, None, new_shape=[1, 4])
        return tfl.topk_v2(tfl.concatenation([old, tfl.sub(old, flat)]), 2)

    compared = 0
    for op in function(body, tensor_type(f32, [2, 2])).body.block.first_op.body.ops:
        accessors = {}
        for construct in (VarIRConstruct.OPERAND, VarIRConstruct.RESULT):
            irdl_op_arg_definition(accessors, construct, op.get_irdl_definition())
        for name, accessor in accessors.items():
            assert getattr(op, name) == accessor.__get__(op)
            compared += 1
            with pytest.raises(NotImplementedError):
                setattr(op, name, None)
    assert compared > 15
