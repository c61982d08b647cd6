"""Runs a plan."""

import heapq
import os
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import CycleError, TopologicalSorter

from coqtool.build.ledger import Ledger
from coqtool.build.loaded import LoadedLibraries
from coqtool.build.plan import Unit, plan
from coqtool.build.report import BuildListener, BuildReport
from coqtool.files import Fingerprint, content_digest, fingerprint, is_unchanged, written_at
from coqtool.project.coqproject import Project
from coqtool.project.loadpath import LoadPath
from coqtool.prover.compiler import Compilation, Compiler, Diagnostic, outputs_of
from coqtool.prover.installation import Prover

# What a compile gave, how long it took, and the files that it wrote.
_Result = tuple[Compilation, float, list[str]]


class Build:
    def __init__(self, project: Project, prover: Prover, listener: BuildListener) -> None:
        self.project, self._prover, self._listener = project, prover, listener
        load_path = LoadPath([*prover.installed_mappings(), *project.mappings])
        self.units = plan(project, load_path)
        self._loaded = LoadedLibraries(project, load_path, self.units)
        self._compiler = Compiler(prover, project)
        self._ledger = Ledger.load(project.root)
        self._report = BuildReport()
        # Taken before compiling, so that a later edit shows.
        self.inputs: dict[str, Fingerprint] = {
            path: fingerprint(path) for unit in self.units.values() for path in unit.inputs
        }

    def run(self, jobs: int) -> BuildReport:
        ledger = self._ledger
        try:
            for source in ledger.keys.keys() - self.units.keys():
                ledger.discard(source)
            if not self._externals_are_unchanged():
                ledger.keys = dict.fromkeys(ledger.keys, "")
                ledger.externals = {}
            self._schedule(jobs)
        finally:
            ledger.save()
        report = self._report
        handled = {*report.compiled, *report.failed, *report.unchanged}
        report.skipped = [path for path in map(self._shown, self.units) if path not in handled]
        return report

    def is_current(self) -> bool:
        """Whether `run` would have nothing to do."""
        ledger = self._ledger
        return (
            ledger.keys.keys() == self.units.keys()
            and self._externals_are_unchanged()
            and all(ledger.is_current(source, self._key(u)) for source, u in self.units.items())
        )

    def output(self, unit: Unit) -> Fingerprint:
        made = self._ledger.outputs[unit.compiled]
        found = fingerprint(unit.compiled, made)
        return found if found.digest == made.digest else made

    def _externals_are_unchanged(self) -> bool:
        known = self._ledger.externals
        return all(self._loaded.external_interface(name) == known[name] for name in known)

    def _shown(self, source: str) -> str:
        return os.path.relpath(source, self.project.root)

    def _key(self, unit: Unit) -> str:
        inputs = [self.inputs[path].digest for path in unit.inputs]
        required = [self._ledger.outputs[self.units[s].compiled].digest for s in unit.requires]
        prover = self._prover.coqlib, self._prover.version
        parts = prover, self.project.arguments, unit.library, inputs, required
        return content_digest(repr(parts).encode())

    def _schedule(self, jobs: int) -> None:
        order = TopologicalSorter({source: unit.requires for source, unit in self.units.items()})
        try:
            order.prepare()
        except CycleError as error:
            self._fail_cycle(error.args[1][::-1])
        urgency = self._longest_chains()
        ready: list[tuple[int, str, str]] = []
        running: dict[Future[_Result], tuple[Unit, str]] = {}
        report = self._report
        with ThreadPoolExecutor(jobs) as pool:
            try:
                while True:
                    while sources := order.get_ready():
                        for source in sources:
                            self._loaded.admit(self.units[source])
                            key = self._key(self.units[source])
                            if self._ledger.is_current(source, key):
                                report.unchanged.append(self._shown(source))
                                order.done(source)
                            else:
                                heapq.heappush(ready, (-urgency[source], source, key))
                    while ready and len(running) < jobs:
                        _, source, key = heapq.heappop(ready)
                        self._ledger.discard(source)
                        done = len(report.compiled) + len(report.unchanged) + len(report.failed)
                        self._listener.started(self._shown(source), done, len(self.units))
                        running[pool.submit(self._compile, source)] = self.units[source], key
                    if not running:
                        return
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        unit, key = running.pop(future)
                        if self._accept(unit, key, future.result()):
                            order.done(unit.source)
            finally:
                self._compiler.stop()

    def _longest_chains(self) -> dict[str, int]:
        """For each file, the bytes of source on the longest chain that waits for it."""
        chains = dict.fromkeys(self.units, 0)
        order = TopologicalSorter({source: unit.requires for source, unit in self.units.items()})
        try:
            sources = list(order.static_order())
        except CycleError:
            return chains
        for source in reversed(sources):
            chains[source] += os.path.getsize(source)
            for required in self.units[source].requires:
                chains[required] = max(chains[required], chains[source])
        return chains

    def _compile(self, source: str) -> _Result:
        before = {output: written_at(output) for output in outputs_of(source)}
        start = time.monotonic()
        outcome = self._compiler.compile(source)
        written = [output for output, then in before.items() if written_at(output) != then]
        return outcome, time.monotonic() - start, written

    def _accept(self, unit: Unit, key: str, result: _Result) -> bool:
        outcome, seconds, written = result
        self._ledger.record(unit.source, key, written)
        if outcome.error is None and (problem := self._objection(unit, written)):
            outcome = Compilation(outcome.output, problem)
        if outcome.error:
            self._ledger.discard(unit.source)
            self._report.failed.append(self._shown(unit.source))
            self._report.errors.append(outcome.error)
        else:
            self._report.compiled.append(self._shown(unit.source))
        self._listener.finished(self._shown(unit.source), outcome, seconds)
        return outcome.error is None

    def _objection(self, unit: Unit, written: list[str]) -> Diagnostic | None:
        if unit.compiled not in written:
            return Diagnostic(unit.source, "The prover wrote no .vo file. Check the -arg options.")
        for path in unit.inputs:
            if not is_unchanged(path, self.inputs[path]):
                return Diagnostic(path, "This file changed during the build. Build again.")
        review = self._loaded.review(unit)
        if isinstance(review, Diagnostic):
            return review
        self._ledger.externals |= review
        return None

    def _fail_cycle(self, cycle: list[str]) -> None:
        source, required = cycle[:2]
        require = self.units[source].requires[required]
        chain = " -> ".join(map(self._shown, cycle))
        error = Diagnostic(require.path, f"These files form a cycle: {chain}", require.line)
        self._report.failed += map(self._shown, cycle[:-1])
        self._report.errors.append(error)
        self._listener.finished(self._shown(source), Compilation("", error), 0)
