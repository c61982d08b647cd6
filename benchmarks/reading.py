"""Times scans and queries beside their peers, in one run, and prints a Markdown table.

    python benchmarks/reading.py [--runs N] [LIBRARY...]

Needs coq-dpdgraph and the libraries (Debian: libcoq-dpdgraph, libcoq-coquelicot,
libcoq-stdpp, libcoq-mathcomp-algebra, libcoq-unimath).
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import COQTOOL, measure, median, print_heading, print_row

LIBRARIES = "Coquelicot", "stdpp", "mathcomp", "Coq", "UniMath"
SAMPLED_THEOREMS = 60
PEER_SECONDS = 120


def scan_and_footprints(prefix, folder, cache):
    shutil.rmtree(folder / ".coqtool", ignore_errors=True)
    scan = measure([COQTOOL, "scan", prefix], folder, COQTOOL_CACHE=str(cache))
    return scan + measure([COQTOOL, "axioms", "--json"], folder)


def coqc(folder, text):
    (folder / "Peer.v").write_text(text)
    return measure(["coqc", "-q", "-noglob", "-w", "-all", "Peer.v"], folder, PEER_SECONDS)


def survey(folder):
    """Runs apart from the timer, whose own memory each child would otherwise report."""
    script = (
        "import coqtool, json\n"
        "graph = coqtool.Graph()\n"
        "found = graph.declarations()\n"
        "theorems = [d.name for d in found if d.kind == 'theorem' and d.visible]\n"
        "print(json.dumps([sorted({d.library for d in found}), theorems]))"
    )
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=folder))


def loaded_libraries(folder, require):
    (folder / "Peer.v").write_text(f"{require}\nPrint Libraries.\n")
    printed = subprocess.check_output(["coqc", "-q", "-w", "-all", "Peer.v"], cwd=folder, text=True)
    return printed.partition("Loaded library files:")[2].split()


def slowest_query(folder, theorem):
    path = json.loads(
        subprocess.check_output([COQTOOL, "deps", theorem, "-t", "--json"], cwd=folder)
    )
    target = (path["body"] or [theorem])[0]
    queries = ["axioms", theorem], ["deps", theorem], ["why", theorem, target]
    return max((measure([COQTOOL, *query], folder) for query in queries), key=lambda c: c.seconds)


def benchmark(prefix, folder, runs):
    cache = folder / "cache"
    scan_and_footprints(prefix, folder, cache)
    libraries, theorems = survey(folder)
    require = f"Require {' '.join(libraries)}."
    dump = "Require dpdgraph.dpdgraph. Print FileDependGraph {}."
    dump = require + "\n" + dump.format(" ".join(loaded_libraries(folder, require)))
    sample = random.Random(0).sample(theorems, SAMPLED_THEOREMS)
    costs = {name: [] for name in ("cold", "warm", "dpdgraph", "query", "load")}
    for run in range(runs):
        shutil.rmtree(cache)
        costs["cold"].append(scan_and_footprints(prefix, folder, cache))
        costs["warm"].append(scan_and_footprints(prefix, folder, cache))
        costs["query"].append(slowest_query(folder, sample[run]))
        if all(cost.finished for cost in costs["dpdgraph"]):
            costs["dpdgraph"].append(coqc(folder, dump))
        costs["load"].append(coqc(folder, require))
    cold, warm, dpdgraph, query, load = map(median, costs.values())
    printing = coqc(folder, require + "".join(f"\nPrint Assumptions {name}." for name in sample))
    each = max(printing.seconds - load.seconds, 0) / len(sample)
    printing.seconds = load.seconds + each * len(theorems)
    for work, ours, peer, theirs in (
        ("scan and all footprints, empty cache", cold, "coq-dpdgraph", dpdgraph),
        ("the same", cold, f"`Print Assumptions` × {len(theorems):,} (estimate)", printing),
        ("the same, warm cache", warm, "coq-dpdgraph", dpdgraph),
        ("one query", query, "`coqc` loading it", load),
    ):
        ratio = f"{'' if theirs.finished else 'over '}{theirs.seconds / ours.seconds:,.1f}×"
        print_row(prefix, work, ours, peer, theirs, ratio)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("libraries", nargs="*", default=LIBRARIES)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print_heading("library", "work", "coqtool", "peer", "its cost", "speed-up")
    for prefix in arguments.libraries:
        with tempfile.TemporaryDirectory() as folder:
            benchmark(prefix, Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
