"""Checks the installation, on a small project whose answers are known."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from coqtool.build.options import Backend, BuildOptions
from coqtool.errors import CannotJudge, CoqtoolError
from coqtool.graph.api import Graph
from coqtool.graph.building import build_project, clean
from coqtool.graph.verify import verify
from coqtool.prover.installation import find_prover
from coqtool.prover.sertop import find_sertop
from coqtool.vo.layout import release_name

_ANSWERS = {
    "Good.fact": [],
    "Bad.fact": ["Probe.Functors.trusted"],
    "Copy.spin": ["guard:Probe.Functors.Unchecked.spin"],
    "Copy.lie": ["positivity:Probe.Functors.Unchecked.liar"],
    "Copy.tiny": ["universes:Probe.Functors.Unchecked.tiny"],
    "Inlined.absurd": ["guard:Probe.Functors.Unchecked.spin"],
    "projected": ["Probe.Main.payload"],
    "itself": ["uip:Probe.Main.same"],
    "in_branch": ["Probe.Main.hole"],
}


class Examination(NamedTuple):
    subject: str
    passed: bool
    detail: str


def doctor() -> Iterator[Examination]:
    prover = find_prover()
    yield Examination("prover", True, f"{release_name(prover.version)} in {prover.folder}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(Path(__file__).with_name("probe"), folder, dirs_exist_ok=True)
        (folder / "_CoqProject").write_text("-Q . Probe\n")
        yield _examine("reader", lambda: _known_answers(folder, "coqc"))
        yield _examine("Print Assumptions", lambda: _agreement(folder))
        if find_sertop(prover):
            yield _examine("SerAPI", lambda: _known_answers(folder, "serapi"))


def _examine(subject: str, step: Callable[[], str]) -> Examination:
    try:
        return Examination(subject, True, step())
    except CoqtoolError as error:
        return Examination(subject, False, str(error))


def _known_answers(folder: Path, backend: Backend) -> str:
    clean(folder)
    for error in build_project(folder, BuildOptions(backend=backend, use_cache=False)).errors:
        raise CannotJudge(f"The probe does not compile: {error.message}")
    for name, expected in _ANSWERS.items():
        footprint = Graph(folder).footprint(f"Probe.Main.{name}")
        if (found := [*footprint.axioms, *footprint.unsafe]) != expected:
            raise CannotJudge(f"{name} rests on {expected}, but the reader finds {found}.")
    return f"{len(_ANSWERS)} known footprints are right"


def _agreement(folder: Path) -> str:
    result = verify(Graph(folder))
    if not result.agrees:
        raise CannotJudge(f"Missed: {result.missed}. Unanswered: {result.unanswered}.")
    return f"nothing missed in {result.checked} declarations, through {result.program}"
