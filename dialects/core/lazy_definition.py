"""Defining an op when it is first used. A run meets a few of a dialect's many ops."""

from threading import RLock
from typing import TypeVar

from xdsl.ir import OpTraits
from xdsl.irdl import OpDef, irdl_op_definition

from edgeir.dialects.core.ops import TensorOp

OpClass = TypeVar("OpClass", bound=type[TensorOp])

_defining = RLock()


def lazy_op_definition(op_type: OpClass) -> OpClass:
    """`irdl_op_definition`, put off until something asks for the definition.

    Creating an op asks for it, in xDSL's `__post_init__`, and so does deriving a class.
    """
    if op_type.assembly_format is not None:  # a parser calls `parse` before any op exists
        irdl_op_definition(op_type)
        return op_type

    # A class is asked for its traits, which are those of all its bases, before any op exists.
    stated = [vars(base)["traits"] for base in op_type.__mro__ if "traits" in vars(base)]
    traits = OpTraits(lambda: tuple(trait for each in stated for trait in each.gen_traits()))

    def define(_: type[TensorOp]) -> OpDef:
        with _defining:
            if vars(op_type)["get_irdl_definition"] is stand_in:
                irdl_op_definition(op_type)
                op_type.traits = op_type.get_irdl_definition().traits = traits
        return op_type.get_irdl_definition()

    stand_in = classmethod(define)
    op_type.get_irdl_definition = stand_in  # type: ignore[method-assign, assignment]
    op_type.traits = traits
    return op_type
