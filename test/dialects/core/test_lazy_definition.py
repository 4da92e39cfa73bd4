"""An op that is defined on first use behaves like one that xDSL has defined at once."""

import pickle
import subprocess
import sys

import pytest
from xdsl.dialects.builtin import f32
from xdsl.ir import Block
from xdsl.irdl import irdl_op_definition, operand_def, prop_def, result_def, traits_def
from xdsl.traits import Commutative, ConstantLike, Pure
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core import I32, TensorOp
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import tensor_type

TYPE = tensor_type(f32, [2])


@pytest.fixture(params=[irdl_op_definition, lazy_op_definition])
def op_type(request):
    class Base(TensorOp):
        input = operand_def()
        output = result_def()
        traits = traits_def(Pure())

    @request.param
    class ScaleOp(Base):
        name = "test.scale"
        factor = prop_def(I32, default_value=I32.encode(3))
        traits = traits_def(Commutative())

    return ScaleOp


def test_a_class_has_the_traits_of_its_bases(op_type):
    assert set(op_type.traits) == {Pure(), Commutative()}


def test_an_added_trait_stays(op_type):
    op_type.traits.add_trait(ConstantLike())
    assert set(op_type.get_irdl_definition().traits) == {Pure(), Commutative(), ConstantLike()}
    assert op_type.has_trait(ConstantLike)


def test_the_first_op_has_accessors_and_defaults(op_type):
    (x,) = Block(arg_types=[TYPE]).args
    op = op_type.create(operands=[x], result_types=[TYPE])
    assert (op.input, op.output, op.factor) == (x, op.results[0], 3)


def test_the_first_op_of_a_subclass_is_held_to_the_definition(op_type):
    class Derived(op_type):
        pass

    with pytest.raises(VerifyException, match="operand"):
        Derived.create(result_types=[TYPE]).verify_()


@pytest.mark.slow
def test_a_pickled_op_works_in_a_new_process():
    block = Block(arg_types=[TYPE])
    block.add_op(tfl.AbsOp.create(operands=block.args, result_types=[TYPE]))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).first_op.output.type)"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(block))
    assert printed.strip() == b"tensor<2xf32>"
