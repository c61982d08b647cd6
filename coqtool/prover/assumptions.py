"""Asks the prover itself what declarations rest on, with `Print Assumptions`."""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from coqtool.errors import CannotJudge
from coqtool.prover.installation import Prover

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

# A check that was off ("" for an axiom or a primitive), and a full name.
Printed = tuple[str, str]


def print_assumptions(
    prover: Prover, arguments: Sequence[str], library: str, names: Sequence[str]
) -> dict[str, set[Printed] | None]:
    """For each name of one library, the prover's findings; None where it gave no answer."""
    answers = _ask(prover, arguments, library, [f"Print Assumptions {name}" for name in names])
    findings = [_findings(answer) for answer in answers]
    # The prover prints the shortest names. Those behind a seal it prints whole, and cannot locate.
    short = sorted({name for found in findings for _, name in found or ()})
    located = _ask(prover, arguments, library, [f"Locate Term {name}" for name in short])
    matches = zip(short, map(_LOCATED.match, located), strict=True)
    full = {name: match[1] if match else name for name, match in matches}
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


def _ask(prover: Prover, arguments: Sequence[str], library: str, queries: list[str]) -> list[str]:
    """Each answer goes to a file of its own, and `coqtop` goes on after an error."""
    if not queries:
        return []
    script = [
        f"Require {library}.",
        "Set Printing Width 100000.",
        f'Redirect "loaded" Locate Library {library}.',
        *(f'Redirect "{number}" {query}.' for number, query in enumerate(queries)),
    ]
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(
            [*prover.command("coqtop"), "-q", *arguments],
            input="\n".join(script) + "\n",
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        answers = {file.stem: file.read_text("utf-8") for file in Path(folder).glob("*.out")}
    if "has been loaded" not in " ".join(answers.get("loaded", "").split()):
        raise CannotJudge(f"The prover cannot load {library}:\n{result.stderr.strip()[:2000]}")
    return [answers.get(str(number), "").strip() for number in range(len(queries))]
