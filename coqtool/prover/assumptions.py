"""Asks the prover itself what declarations rest on, with `Print Assumptions`."""

import re
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from coqtool.errors import CannotJudge
from coqtool.prover.compiler import prover_environment
from coqtool.prover.installation import Prover
from coqtool.prover.process import Processes
from coqtool.prover.sertop import Lost, Rejected, Unsupported, find_sertop, session, translate

_UNSAFE = {
    "is assumed to be guarded": "guard",
    "is assumed to be positive": "positivity",
    "relies on an unsafe hierarchy": "universes",
    "relies on definitional UIP": "uip",
}
_PHRASES = "|".join(phrase.replace(" ", r"\s+") for phrase in _UNSAFE)
_FINDING = re.compile(rf"^(\S+)\s+(?::|({_PHRASES})\.)", re.MULTILINE)
_ANSWER = re.compile(r"^(?:Closed under the global context|Axioms:|Theory:)$", re.MULTILINE)
_LOCATED = re.compile(r"(?:Constant|Inductive|Constructor)\s+(\S+)")
_WIDE = "Set Printing Width 100000."

# A check that was off ("" for an axiom or a primitive), and a full name.
Printed = tuple[str, str]
# What each query prints; nothing if it fails.
_Ask = Callable[[list[str]], list[str]]


class Oracle:
    """Talks through SerAPI where it is installed, and else through `coqtop`."""

    def __init__(self, prover: Prover, arguments: Sequence[str], processes: Processes) -> None:
        self._prover, self._arguments, self._processes = prover, arguments, processes
        try:
            self._options = translate(arguments)[0] if find_sertop(prover) else None
        except Unsupported:
            self._options = None
        self.program = "coqtop" if self._options is None else "sertop"

    def assumptions(self, library: str, names: Sequence[str]) -> dict[str, set[Printed] | None]:
        """For each name of one library, the prover's findings; None where it gave no answer."""
        if self._options is None:
            return _gather(partial(self._ask_coqtop, library), names)
        with (
            tempfile.TemporaryDirectory() as folder,
            session(self._prover, self._processes, folder, self._options) as sertop,
        ):

            def answer(query: str) -> str:
                try:
                    return sertop.run(f"{query}.")
                except Rejected:
                    return ""

            try:
                sertop.run(f"Require {library}.")
                sertop.run(_WIDE)
                return _gather(lambda queries: list(map(answer, queries)), names)
            except (Rejected, Lost) as error:
                raise CannotJudge(f"The prover cannot answer for {library}:\n{error}") from None

    def _ask_coqtop(self, library: str, queries: list[str]) -> list[str]:
        """Each answer goes to a file of its own, and `coqtop` goes on after an error."""
        if not queries:
            return []
        script = [
            f"Require {library}. {_WIDE}",
            f'Redirect "loaded" Locate Library {library}.',
            *(f'Redirect "{number}" {query}.' for number, query in enumerate(queries)),
        ]
        command = [*self._prover.command("coqtop"), "-q", *self._arguments]
        with tempfile.TemporaryDirectory() as folder:
            with self._processes.start(command, folder, prover_environment()) as child:
                child.input.write("\n".join([*script, ""]).encode())
                output, _ = child.communicate()
            answers = {file.stem: file.read_text("utf-8") for file in Path(folder).glob("*.out")}
        if "has been loaded" not in " ".join(answers.get("loaded", "").split()):
            raise CannotJudge(f"The prover cannot load {library}:\n{output.strip()[:2000]}")
        return [answers.get(str(number), "").strip() for number in range(len(queries))]


def _gather(ask: _Ask, names: Sequence[str]) -> dict[str, set[Printed] | None]:
    findings = list(map(_findings, ask([f"Print Assumptions {name}" for name in names])))
    # The prover prints the shortest names. Those behind a seal it prints whole, and cannot locate.
    short = sorted({name for found in findings for _, name in found or ()})
    matches = map(_LOCATED.match, ask([f"Locate Term {name}" for name in short]))
    full = {name: match[1] if match else name for name, match in zip(short, matches, strict=True)}
    return {
        name: None if found is None else {(check, full[short]) for check, short in found}
        for name, found in zip(names, findings, strict=True)
    }


def _findings(answer: str) -> set[Printed] | None:
    if not _ANSWER.search(answer):
        return None
    listed = answer.partition("Theory:\n")[0].partition("Axioms:\n")[2]
    return {
        (_UNSAFE.get(" ".join(phrase.split()), ""), name)
        for name, phrase in _FINDING.findall(listed)
    }
