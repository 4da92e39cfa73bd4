"""Ops that turn words and ids into features: n-grams, hashes and embeddings."""

from collections.abc import Sequence

from xdsl.dialects.builtin import IntegerType, Signedness, i32
from xdsl.ir import SSAValue
from xdsl.irdl import operand_def, opt_operand_def, result_def, var_operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import BOOL, I32, TENSOR, Shape, element_of, one_of, shape_of
from edgeir.dialects.core.constraints import INDICES, Constraint, array_of
from edgeir.dialects.core.elements import StringType
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import OPEN_ELEMENT, InferredElement
from edgeir.dialects.core.shapes import Dim, is_tensor, merge_dim, product, with_rank
from edgeir.dialects.tfl.ops.base import PureOp
from edgeir.dialects.tfl.ops.rules import size_vector

_I32_ARRAY = array_of(I32, "an array of i32")
_HASH_BITS = 32


def _rows(value: SSAValue, what: str) -> tuple[Dim, Shape]:
    """The number of an operand's rows, and the shape of each."""
    shape = shape_of(value)
    if shape == ():
        raise VerifyException(f"needs '{what}' to have rows, but it is a scalar")
    return (None, None) if shape is None else (shape[0], shape[1:])


@lazy_op_definition
class HashtableLookupOp(PureOp):
    """For each id, the row of `values` at its place in the sorted `keys`, and a hit flag."""

    name = "tfl.hashtable_lookup"

    lookup = operand_def(INDICES)
    keys = operand_def(INDICES)
    values = operand_def(TENSOR)
    output = result_def(TENSOR)
    hits = result_def(TENSOR)

    def infer_shapes(self) -> Sequence[Shape]:
        ids = with_rank(self.lookup, 1, "lookup")
        rows, row = _rows(self.values, "values")
        merge_dim(with_rank(self.keys, 1, "keys")[0], rows, "the numbers of keys and values")
        return [None if row is None else ids + row, ids]

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        hits = InferredElement(IntegerType(8, Signedness.UNSIGNED))
        return [InferredElement.copied_from(self.values), hits]


@lazy_op_definition
class EmbeddingLookupSparseOp(PureOp):
    """Weighs the rows of `value` that a sparse tensor of ids picks, and combines its last axis."""

    name = "tfl.embedding_lookup_sparse"

    ids = operand_def(INDICES)
    indices = operand_def(INDICES)
    dense_shape = operand_def(INDICES)
    weights = operand_def(TENSOR)
    value = operand_def(TENSOR)
    output = result_def(TENSOR)

    combiner = one_of("SUM", "MEAN", "SQRTN").default("SUM")

    def infer_shape(self) -> Shape:
        count, rank = with_rank(self.indices, 2, "indices")
        for what, operand in (("ids", self.ids), ("weights", self.weights)):
            (length,) = with_rank(operand, 1, what)
            count = merge_dim(count, length, f"the numbers of indices and {what}")
        sizes = size_vector(self.dense_shape, "dense_shape")
        _, row = _rows(self.value, "value")
        if sizes is not None:
            merge_dim(rank, len(sizes), "the lengths of an index and of 'dense_shape'")
        return None if sizes is None or row is None else sizes[:-1] + row

    def infer_element(self) -> InferredElement:
        return InferredElement.computed_from(self.value)


@lazy_op_definition
class LshProjectionOp(PureOp):
    """Locality-sensitive hashes of `input`: one bit for each seed, packed by row if SPARSE."""

    name = "tfl.lsh_projection"

    hash = operand_def(TENSOR)
    input = operand_def(TENSOR)
    weight = opt_operand_def(TENSOR)
    output = result_def(TENSOR)

    type = one_of("UNKNOWN", "SPARSE", "DENSE").required()

    def infer_shape(self) -> Shape:
        functions, bits = with_rank(self.hash, 2, "hash")
        if bits is not None and bits > _HASH_BITS:
            raise VerifyException(f"takes at most {_HASH_BITS} seeds in a row, but has {bits}")
        rows, _ = _rows(self.input, "input")
        if self.weight is not None:
            (weights,) = with_rank(self.weight, 1, "weight")
            merge_dim(rows, weights, "the numbers of rows and weights")
        sizes = {"SPARSE": functions, "DENSE": product((functions, bits))}
        return (sizes.get(self.option("type")),)

    def infer_element(self) -> InferredElement:
        return InferredElement(i32)


@lazy_op_definition
class SkipGramOp(PureOp):
    """The n-grams of a sentence, which may skip words."""

    name = "tfl.skip_gram"

    input = operand_def(
        Constraint(
            "a tensor of strings", lambda type: is_tensor(type) and element_of(type) == StringType()
        )
    )
    output = result_def(TENSOR)

    ngram_size = I32.required()
    max_skip_size = I32.default(0)
    include_all_ngrams = BOOL.default(False)

    def infer_shape(self) -> Shape:
        return (None,)


@lazy_op_definition
class ConcatEmbeddingsOp(PureOp):
    """Joins the embeddings of several channels. No standard kernel runs it."""

    name = "tfl.concat_embeddings"

    inputs = var_operand_def(TENSOR)
    output = result_def(TENSOR)

    num_channels = I32.required()
    num_columns_per_channel = _I32_ARRAY.default(())
    embedding_dim_per_channel = _I32_ARRAY.default(())

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT
