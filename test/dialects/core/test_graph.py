from itertools import islice

from edgeir.dialects.core.graph import post_order, reachable

EDGES = {"a": "bc", "b": "d", "c": "da", "d": "", "e": "a"}


def test_post_order_visits_each_node_once_and_cuts_a_cycle():
    assert "".join(post_order("ac", EDGES.get)) == "dbca"


def test_post_order_does_not_recurse():
    assert post_order([10_000], lambda n: [n - 1] if n else []) == list(range(10_001))


def test_reachable_includes_the_roots_and_nothing_upstream():
    assert sorted(reachable("c", EDGES.get)) == list("abcd")


def test_reachable_is_lazy():
    assert list(islice(reachable([0], lambda n: [n + 1]), 3)) == [0, 1, 2]
