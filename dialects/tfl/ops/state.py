"""Variables, hash tables and random numbers: ops whose order matters."""

from abc import ABC

from xdsl.dialects.builtin import f32, i32, i64
from xdsl.ir import Attribute
from xdsl.irdl import operand_def, result_def, traits_def

from edgeir.dialects.core import I32, I64, STRING, TENSOR, AxisMap, Shape, element_of, shape_of
from edgeir.dialects.core.constraints import INDICES, TYPE, Constraint
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import OPEN_ELEMENT, Certainty, InferredElement
from edgeir.dialects.core.shapes import is_tensor, merge_shapes, with_rank
from edgeir.dialects.tfl.ops.base import READS_STATE, UPDATES_STATE, AllocatesResults, TflOp
from edgeir.dialects.tfl.ops.rules import size_vector
from edgeir.dialects.tfl.ops.suppression import stated_count
from edgeir.dialects.tfl.tf_type import ResourceType

# Older files number their resources with plain integers.
_HANDLE = Constraint[Attribute](
    "a tensor of !tf_type.resource",
    lambda type: (
        is_tensor(type) and (isinstance(element_of(type), ResourceType) or element_of(type) == i32)
    ),
)


class OpensResource(TflOp, ABC):
    """An op that gives the handle of the resource that its properties name."""

    output = result_def(_HANDLE)

    traits = traits_def(AllocatesResults())

    def infer_element(self) -> InferredElement:
        return InferredElement(ResourceType(), Certainty.USUAL)


@lazy_op_definition
class VarHandleOp(OpensResource):
    """The handle of a variable. Equal names give the same variable, in every function."""

    name = "tfl.var_handle"

    container = STRING.default("")
    shared_name = STRING.default("")

    @property
    def variable_key(self) -> tuple[str, str]:
        return self.option("container"), self.option("shared_name")


@lazy_op_definition
class ReadVariableOp(TflOp):
    """The tensor that was last assigned to a variable."""

    name = "tfl.read_variable"

    resource_id = operand_def(_HANDLE)
    output = result_def(TENSOR)

    traits = traits_def(*READS_STATE)

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


@lazy_op_definition
class AssignVariableOp(TflOp):
    """Stores a tensor in a variable."""

    name = "tfl.assign_variable"

    resource_id = operand_def(_HANDLE)
    value = operand_def(TENSOR)

    traits = traits_def(*UPDATES_STATE)


@lazy_op_definition
class HashtableOp(OpensResource):
    """The handle of a hash table. Equal ids give the same table, in every function."""

    name = "tfl.hashtable"

    table_id = I32.required()
    key_dtype = TYPE.required()
    value_dtype = TYPE.required()


@lazy_op_definition
class HashtableFindOp(TflOp):
    """The value of each key, or `default_value` for a key that the table lacks."""

    name = "tfl.hashtable_find"

    hash_table = operand_def(_HANDLE)
    keys = operand_def(TENSOR)
    default_value = operand_def(TENSOR)
    output = result_def(TENSOR)

    traits = traits_def(*READS_STATE)

    def infer_shape(self) -> Shape:
        return shape_of(self.keys)

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.default_value)

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.keys), operands=[1]))


@lazy_op_definition
class HashtableImportOp(TflOp):
    """Fills a table, unless it has been filled before."""

    name = "tfl.hashtable_import"

    hash_table = operand_def(_HANDLE)
    keys = operand_def(TENSOR)
    values = operand_def(TENSOR)

    traits = traits_def(*UPDATES_STATE)

    def infer_shape(self) -> Shape:
        return merge_shapes(shape_of(self.keys), shape_of(self.values), "'keys' and 'values'")


@lazy_op_definition
class HashtableSizeOp(TflOp):
    """The number of keys in a table. Files declare it a scalar; the runtime gives it shape [1]."""

    name = "tfl.hashtable_size"

    hash_table = operand_def(_HANDLE)
    output = result_def(TENSOR)

    traits = traits_def(*READS_STATE)

    def infer_element(self) -> InferredElement:
        return InferredElement(i64)


class RandomOp(TflOp, ABC):
    """An op that draws from a generator of its own, and so advances it."""

    output = result_def(TENSOR)

    seed = I64.implied(0)
    seed2 = I64.implied(0)

    traits = traits_def(*UPDATES_STATE)


class RandomFill(RandomOp, ABC):
    """An op that fills a tensor of the given shape with random floats."""

    shape = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        return size_vector(self.shape, "shape")

    def infer_element(self) -> InferredElement:
        return InferredElement(f32, Certainty.USUAL)


@lazy_op_definition
class RandomUniformOp(RandomFill):
    """Random numbers, uniform in [0, 1)."""

    name = "tfl.random_uniform"


@lazy_op_definition
class RandomStandardNormalOp(RandomFill):
    """Random numbers, normal with mean 0 and variance 1."""

    name = "tfl.random_standard_normal"


@lazy_op_definition
class MultinomialOp(RandomOp):
    """For each row of logits, `num_samples` random classes."""

    name = "tfl.multinomial"

    logits = operand_def(TENSOR)
    num_samples = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        batch, _ = with_rank(self.logits, 2, "logits")
        return batch, stated_count(self.num_samples, "num_samples")

    def infer_element(self) -> InferredElement:
        return InferredElement(i64, Certainty.USUAL)
