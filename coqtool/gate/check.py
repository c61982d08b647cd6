"""Applies the policy and the claims to a built project."""

from dataclasses import dataclass
from pathlib import Path

from coqtool.build.options import BuildOptions
from coqtool.build.report import BuildListener, BuildReport
from coqtool.files import stored_path
from coqtool.graph.api import Graph
from coqtool.graph.audit import Violation, audit, forbidden_switches
from coqtool.graph.building import build_project
from coqtool.graph.claims import resolve_claim
from coqtool.graph.updating import Folder
from coqtool.graph.walks import shortest_chain
from coqtool.project.claims import CLAIMS_FILE, Claim, read_claims
from coqtool.project.coqproject import project_root
from coqtool.project.policy import Allowance, read_policy
from coqtool.store.database import PROJECT
from coqtool.store.snapshot import Declaration, Snapshot


@dataclass(frozen=True)
class Finding:
    """One root cause, however many declarations it reaches."""

    kind: str  # build, axiom, admitted, unsafe, theory or claim
    name: str  # as the policy would list it, or the claim's id
    message: str
    file: str | None = None
    line: int | None = None
    chain: tuple[Declaration, ...] = ()
    affected: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    build: BuildReport
    findings: list[Finding]
    declarations: int = 0
    claims: int = 0

    @property
    def passed(self) -> bool:
        return not self.findings


def check(
    folder: Folder = ".", options: BuildOptions | None = None, listener: BuildListener | None = None
) -> Verdict:
    root = project_root(folder)
    policy, claims = read_policy(root), read_claims(root)
    report = build_project(root, options, listener)
    if not report.succeeded:
        return Verdict(report, _build_findings(root, report))
    with Graph(root).snapshot() as graph:
        ids = graph.ids_with_role(PROJECT)
        findings = _policy_findings(graph, policy, ids) + _claim_findings(graph, claims)
    return Verdict(report, findings, len(ids), len(claims))


def _build_findings(root: Path, report: BuildReport) -> list[Finding]:
    places = [(stored_path(root, error.path), error) for error in report.errors]
    return [Finding("build", path, error.message, path, error.line) for path, error in places]


def _policy_findings(graph: Snapshot, policy: list[Allowance], ids: list[int]) -> list[Finding]:
    found, roles = audit(graph, policy, ids), graph.libraries()
    findings = [_violation_finding(graph, violation) for violation in found.violations]
    for switch in forbidden_switches(graph, policy):
        if roles[switch.library] == PROJECT or switch in found.switches:
            name = f"{switch.check}:{switch.library}"
            message = f"{switch.library} turns off {switch.check} checking."
            findings.append(Finding("unsafe", name, message, switch.file, switch.line))
    for option, library in found.theory.items():
        message = f"{library} is compiled with {option}, which changes the logic."
        findings.append(Finding("theory", option, message))
    return findings


def _violation_finding(graph: Snapshot, violation: Violation) -> Finding:
    assumption, cause, nodes = violation.assumption, violation.declaration, graph.nodes
    if assumption.is_unsafe:
        how = "relies on definitional UIP" if assumption.kind == "uip" else None
        kind, message = "unsafe", how or f"was accepted without {assumption.kind} checking"
    elif cause.admitted:
        kind, message = "admitted", "is admitted"
    else:
        kind, message = "axiom", "is an axiom that the policy does not allow"
    # A chain from a theorem says more than one from the cause to itself.
    others = [number for number in violation.users if number != assumption.id]
    starts = [n for n in others if nodes[n].kind == "theorem"] or others or violation.users
    chain = shortest_chain(graph, starts, assumption.id.__eq__)
    steps = graph.declarations(chain)
    return Finding(
        kind,
        str(assumption),
        f"{cause.name} {message}. {cause.note or ''}".strip(),
        cause.file,
        cause.line,
        tuple(steps[number] for number in chain),
        tuple(sorted(nodes[number].name for number in violation.users)),
    )


def _claim_findings(graph: Snapshot, claims: list[Claim]) -> list[Finding]:
    return [
        Finding("claim", claim.id, f"Claim {claim.id}: {error}", CLAIMS_FILE, claim.line)
        for claim in claims
        for error in resolve_claim(graph, claim)[1].values()
    ]
