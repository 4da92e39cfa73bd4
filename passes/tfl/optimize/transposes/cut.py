"""The cheapest way to partition the nodes of a hypergraph in two."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable
from itertools import permutations
from math import inf


def source_side(
    edges: Iterable[tuple[Collection[Hashable], int]], source: Hashable, sink: Hashable
) -> Collection[Hashable]:
    """The smallest side of a minimum cut. An edge costs its weight if it has nodes on both."""
    room: defaultdict[Hashable, dict[Hashable, float]] = defaultdict(dict)
    for nodes, weight in edges:
        if len(ends := set(nodes)) == 2:
            for start, end in permutations(ends):
                room[start][end] = room[start].get(end, 0) + weight
        elif len(ends) > 2:
            entry, exit = object(), object()
            room[entry][exit] = weight
            for node in ends:
                room[node][entry] = room[exit][node] = inf

    # Edmonds and Karp's maximum flow, but one search serves every path that it finds.
    while sink in (reached := _search(room, source, sink)):
        blocked: set[Hashable] = set()  # Those whose path has filled up since the search.
        for last in [node for node in reached if room[node].get(sink)]:
            path, node = [(last, sink)], last
            while node != source and node not in blocked and room[reached[node]][node]:
                path.append((reached[node], node))
                node = reached[node]
            if node != source:
                blocked.update(start for start, _ in path)
                continue
            flow = min(room[start][end] for start, end in path)
            for start, end in path:
                room[start][end] -= flow
                room[end][start] = room[end].get(start, 0) + flow
    return reached


def _search(
    room: dict[Hashable, dict[Hashable, float]], source: Hashable, sink: Hashable
) -> dict[Hashable, Hashable]:
    """The nodes that more can flow to, each with the one before it on a shortest path."""
    reached = {source: source}
    queue = deque([source])
    while queue:
        start = queue.popleft()
        for end, left in room[start].items():
            if left and end not in reached:
                reached[end] = start
                if end != sink:
                    queue.append(end)
    return reached
