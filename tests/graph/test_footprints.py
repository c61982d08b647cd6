import networkx
from hypothesis import given
from hypothesis import strategies as st

from coqtool.graph.footprints import Reach
from coqtool.store.snapshot import Node

IDS = st.integers(0, 11)


@given(st.lists(st.tuples(IDS, IDS), max_size=25), st.sets(IDS))
def test_reach_agrees_with_networkx_even_on_cycles(edges, axioms):
    graph = networkx.DiGraph(edges)
    nodes = {
        n: Node(f"n{n:02}", "axiom" if n in axioms else "theorem", "", [], list(graph[n]))
        for n in graph
    }
    reach = Reach(nodes, nodes)
    for n in graph:
        reached = (networkx.descendants(graph, n) | {n}) & axioms
        assert reach.footprint(reach.masks[n], 0).axioms == tuple(
            f"n{m:02}" for m in sorted(reached)
        )
