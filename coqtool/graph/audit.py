"""Holds declarations to the policy. `check` and the index both judge by this."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce
from operator import or_

from coqtool.graph.footprints import Assumption, Reach
from coqtool.graph.walks import closure
from coqtool.project.policy import Allowance
from coqtool.store.database import PROJECT
from coqtool.store.snapshot import Declaration, Snapshot, Switch


@dataclass(frozen=True)
class Violation:
    assumption: Assumption
    declaration: Declaration  # the axiom, or what was accepted unchecked
    users: list[int]  # those audited that reach it and may not


@dataclass(frozen=True)
class Audit:
    violations: list[Violation]
    switches: list[Switch]  # not allowed
    theory: dict[str, str]  # options not allowed, each with a library that has it


def audit(graph: Snapshot, policy: list[Allowance], ids: Collection[int]) -> Audit:
    """A switch counts if what it covers carries no flag, and `ids` reach its library."""
    used = closure(graph, ids)
    reach = Reach(graph.nodes, used)
    causes = graph.declarations({assumption.id for assumption in reach.assumptions})
    roles = graph.libraries()

    def allows(allowance: Allowance, assumption: Assumption) -> bool:
        if assumption.is_unsafe:
            return allowance.allows_unsafe(assumption.kind, assumption.name)
        cause = causes[assumption.id]
        # An installed library may come without sources; its axioms are then plain axioms.
        admitted = cause.admitted if roles[cause.library] == PROJECT else bool(cause.admitted)
        return allowance.allows_axiom(assumption.name, admitted)

    harmless = reach.mask_of(assumption.kind == "primitive" for assumption in reach.assumptions)
    grants = [(rule, reach.mask_of(allows(rule, a) for a in reach.assumptions)) for rule in policy]
    users: dict[int, list[int]] = {}  # by the assumptions that they may not have
    for number in ids:
        if mask := reach.masks[number] & ~harmless:
            name = graph.nodes[number].name
            granted = reduce(or_, (grant for rule, grant in grants if rule.covers(name)), 0)
            if forbidden := mask & ~granted:
                users.setdefault(forbidden, []).append(number)
    by_assumption: dict[Assumption, list[int]] = {}
    for forbidden, numbers in users.items():
        for assumption in reach.select(reach.assumptions, forbidden):
            by_assumption.setdefault(assumption, []).extend(numbers)

    switches = [switch for switch in forbidden_switches(graph, policy) if not switch.traced]
    libraries = {d.library for d in graph.declarations(used).values()} if switches else set()
    allowed_theory = {option for rule in policy for option in rule.theory}
    return Audit(
        [Violation(a, causes[a.id], by_assumption[a]) for a in sorted(by_assumption)],
        [switch for switch in switches if switch.library in libraries],
        {option: where for option, where in graph.theory().items() if option not in allowed_theory},
    )


def forbidden_switches(graph: Snapshot, policy: list[Allowance]) -> list[Switch]:
    return [
        switch
        for switch in graph.switches()
        if not any(rule.allows_unsafe(switch.check, switch.library) for rule in policy)
    ]
