"""The checker can make nearly every op, as a root and as a producer, from its definition alone."""

import pytest

from edgeir.dialects import loco, relax, tfl
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes import producer
from edgeir.passes.checker.definitions import concrete_kinds, dialect_named
from edgeir.passes.checker.search import Search
from edgeir.passes.checker.subjects import Subject
from edgeir.passes.checker.trial import Examiner
from edgeir.passes.rewrite.pattern import Pattern

OUT_OF_REACH = {
    "has a region or a callee": "tfl.call_once tfl.control_node tfl.if tfl.while relax.call",
    "has no kernel, in the interpreter or in LiteRT": """
        tfl.NumericVerify tfl.builtin tfl.concat_embeddings tfl.custom tfl.external_const
        tfl.lsh_projection tfl.multinomial tfl.random_standard_normal tfl.random_uniform
        tfl.skip_gram""",
    "uses a resource": """
        tfl.assign_variable tfl.read_variable tfl.var_handle tfl.hashtable tfl.hashtable_find
        tfl.hashtable_import tfl.hashtable_size""",
    "stands for a tensor that is absent, or stored in a form of its own": """
        tfl.no_value tfl.pseudo_undefined tfl.pseudo_qconst tfl.pseudo_sparse_const
        tfl.pseudo_sparse_qconst""",
    "has a kernel that demands much more than its shape rule": """
        tfl.basic_lstm tfl.lstm tfl.unidirectional_sequence_lstm tfl.bidirectional_sequence_lstm
        tfl.bidirectional_sequence_rnn tfl.embedding_lookup_sparse relax.nn.attention_var_len""",
}
TAKES_ANYTHING = {"tfl": tfl.RankOp, "loco": loco.ForwardOp, "relax": relax.TupleOp}


def reaches(root, rewrite):
    """A pattern that crashes is wrong as soon as it gets there, on a program that runs."""
    subject = Subject(Pattern(rewrite, "crash", (root,)))
    search = Search(Examiner(subject, Tolerance()), seed=0, effort=0.3)
    return next(search.run([], lambda: None), None) is not None


def kinds_of(dialect):
    excused = " ".join(OUT_OF_REACH.values()).split()
    return [k for k in concrete_kinds(dialect_named(dialect).operations) if k.name not in excused]


@pytest.mark.parametrize("dialect", TAKES_ANYTHING)
def test_as_a_root(dialect):
    assert [kind.name for kind in kinds_of(dialect) if not reaches(kind, lambda op: 1 / 0)] == []


@pytest.mark.parametrize("dialect", TAKES_ANYTHING)
def test_as_a_producer(dialect):
    def is_grown(kind):
        return reaches(TAKES_ANYTHING[dialect], lambda op: producer(op.operands[0], kind).nothing)

    assert [kind.name for kind in kinds_of(dialect) if not is_grown(kind)] == []
