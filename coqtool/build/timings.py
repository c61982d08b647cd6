"""Where a build's time goes."""

from dataclasses import dataclass
from typing import NamedTuple

from coqtool.build.schedule import longest_chains
from coqtool.build.state import State
from coqtool.prover.compiler import SentenceTime
from coqtool.prover.coqc import Coqc
from coqtool.prover.process import Processes


class FileTime(NamedTuple):
    file: str
    seconds: float
    megabytes: int


@dataclass(frozen=True)
class Timings:
    """As recorded when each file was last compiled."""

    total_seconds: float
    files: list[FileTime]  # the slowest
    sentences: list[tuple[str, SentenceTime]]  # the slowest, in those files
    critical_path: list[FileTime]  # no number of cores builds faster than this chain


def timings(state: State, top: int) -> Timings:
    """The project must be built. Slow files whose sentences were never timed are run again."""
    records, units, shown = state.ledger.records, state.units, state.project.shown
    seconds = {source: records[source].seconds or 0 for source in units}
    slowest = sorted(units, key=seconds.__getitem__, reverse=True)[:top]
    compiler = Coqc(state.prover, state.project, Processes(), None)
    for source in slowest:
        if not records[source].sentences:
            records[source].sentences = compiler.time_sentences(source)
    state.ledger.save()
    sentences = [
        (shown(s), SentenceTime(*timed)) for s in slowest for timed in records[s].sentences
    ]

    chains, path = longest_chains(units, seconds), []
    following = list(units)
    while following:
        path.append(max(following, key=chains.__getitem__))
        following = [source for source, unit in units.items() if path[-1] in unit.requires]

    def times(sources: list[str]) -> list[FileTime]:
        return [FileTime(shown(s), seconds[s], records[s].megabytes) for s in sources]

    sentences.sort(key=lambda item: item[1].seconds, reverse=True)
    return Timings(sum(seconds.values()), times(slowest), sentences[:top], times(path))
