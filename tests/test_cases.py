"""The projects in `cases/`, against their known answers and against the prover's own."""

import json

import pytest

from coqtool.build.plan import plan
from coqtool.project.coqproject import read_project
from coqtool.project.requires import needs
from tests.support import CASES, RELEASES, version_of

EXPECTED = {
    str(path.parent.relative_to(CASES)): json.loads(path.read_text("utf-8"))
    for path in sorted(CASES.glob("*/*/expected.json"))
}
RUNS = [
    (case, release)
    for case, expected in EXPECTED.items()
    for release in RELEASES
    if version_of(release) >= version_of(expected["min_version"])
]


def renamed(name, expected, prover):
    for since, prefixes in expected.get("renamed", {}).items():
        for old, new in prefixes.items():
            if prover.version >= version_of(since) and name.startswith(old):
                return new + name.removeprefix(old)
    return name


@pytest.mark.parametrize(("case", "each_prover"), RUNS, indirect=["each_prover"])
def test_known_answers(case, each_folder):
    folder, expected = each_folder.copy(case), EXPECTED[case]
    built = folder.json("build")
    if "files_built" in expected:
        assert sorted(built["compiled"]) == sorted(expected["files_built"])
    answer = folder.json("axioms")
    assert answer["theory"] == expected.get("theory", [])
    for name, footprint in expected["footprints"].items():
        for key in "axioms", "unsafe":
            wanted = sorted(renamed(entry, expected, folder.prover) for entry in footprint[key])
            assert sorted(answer["footprints"][name][key]) == wanted, name
    if case.startswith("axioms"):
        verified = folder.json("verify")
        assert verified["checked"] > 0 and verified["missed"] == []


@pytest.mark.parametrize("case", [c for c, e in EXPECTED.items() if "coqc_args" in e])
def test_compiler_arguments(case):
    arguments = list(read_project(CASES / case).arguments)
    assert arguments == [*EXPECTED[case]["coqc_args"], "-Q", ".", "Demo"]


@pytest.mark.parametrize("case", [c for c, e in EXPECTED.items() if "requires" in e])
def test_file_dependencies(case):
    project = read_project(CASES / case)
    units = plan(project, project.load_path, lambda source: needs(source, project))
    for source, required in EXPECTED[case]["requires"].items():
        found = units[str(CASES / case / source)].requires
        assert sorted(found) == [str(CASES / case / name) for name in required]
