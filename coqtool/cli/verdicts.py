"""Prints the outcomes of `check`, `index` and `verify`."""

import sys
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING

from coqtool.cli.output import chain_json, counted, emit, place, say, say_chain, say_list

if TYPE_CHECKING:
    from coqtool.gate.check import Finding, Verdict
    from coqtool.graph.verify import Verification
    from coqtool.site.index import Index

_POLICY_KEYS = {"axiom": "axioms", "admitted": "admitted", "unsafe": "unsafe", "theory": "theory"}


def _finding_json(finding: "Finding") -> dict[str, object]:
    plain = {key: value for key, value in vars(finding).items() if key != "chain"}
    return plain | chain_json(finding.chain)


def show_verdict(verdict: "Verdict", as_json: bool) -> None:
    from coqtool.cli.building import build_summary

    if as_json:
        findings = list(map(_finding_json, verdict.findings))
        return emit(
            {"passed": verdict.passed, "findings": findings, "build": asdict(verdict.build)}
        )
    if not verdict.build.succeeded:
        return say(
            f"Check failed: the project does not build. {build_summary(verdict.build)}", "red"
        )
    for finding in verdict.findings:
        where = place(finding.file, finding.line)
        say(f"{where}: {finding.message}" if where else finding.message, "red")
        if finding.affected:
            say(f"  It reaches {counted(len(finding.affected), 'declaration')}, such as:")
            say_chain(finding.chain)
        if key := _POLICY_KEYS.get(finding.kind):
            say(f'  To accept it, add {key} = ["{finding.name}"] to an [[allow]] in coqtool.toml.')
        say()
    size = f"{counted(verdict.declarations, 'declaration')} and {counted(verdict.claims, 'claim')}"
    if verdict.passed:
        say(f"Check passed: {size}, with nothing outside the policy.", "green")
    else:
        say(f"Check failed: {counted(len(verdict.findings), 'finding')} in {size}.", "red")


def show_index(index: "Index", as_json: bool) -> None:
    if as_json:
        return emit({"index": str(index.page), "claims": index.claims_json()})
    for status in index.claims:
        if status.problems:
            say(f"{status.claim.id}: {status.status}", "red")
            say_list([reason for _, reason in status.problems], 5)
    tally = Counter(status.status for status in index.claims).most_common()
    statuses = ", ".join(f"{count} {status}" for status, count in tally)
    say(f"{counted(len(index.claims), 'claim')}: {statuses}.")
    say(f"Index: {index.page}")


def show_count(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done:,}/{total:,}", end="\n" if done == total else "", file=sys.stderr)


def show_verification(result: "Verification", as_json: bool) -> None:
    if as_json:
        return emit({"agrees": result.agrees, **asdict(result)})
    for extra in result.extra:
        say(f"{extra.name}: only coqtool finds {extra.finding}")
        say(f"  {' -> '.join(extra.path)}")
    for excused in result.excused:
        say(f"{excused.name}: the prover reports {excused.finding}, which is a false alarm in 8.16")
    for missed in result.missed:
        say(f"{missed.name}: coqtool MISSES {missed.finding}", "red")
    for name in result.unanswered:
        say(f"{name}: the prover gave no answer", "red")
    say(
        f"{counted(result.checked, 'declaration')} compared: {len(result.missed)} missed,"
        f" {len(result.extra)} extra, {len(result.unanswered)} unanswered.",
        "green" if result.agrees else "red",
    )
