"""`theories/`, built by coqtool on each prover that has Coquelicot."""

import re
import shutil

import pytest

from tests.support import REPOSITORY, Folder

COQUELICOT_AXIOMS = {
    "Coq.Logic.Classical_Prop.classic",
    "Coq.Logic.FunctionalExtensionality.functional_extensionality_dep",
    "Coq.Reals.ClassicalDedekindReals.sig_forall_dec",
    "Coq.Reals.ClassicalDedekindReals.sig_not_dec",
}
EXAMPLE = REPOSITORY / "tests/library/Example.v"


@pytest.mark.parametrize("each_prover", ["8.16", "8.20"], indirect=True)
def test_the_library(each_prover, tmp_path):
    each_prover.require_library("Coquelicot")
    folder = Folder(tmp_path, each_prover)
    for source in REPOSITORY.glob("theories/**/*.v"):
        folder.write({source.relative_to(REPOSITORY): source.read_bytes()})
    for name in "_CoqProject", "coqtool.toml", "claims.toml":
        shutil.copy(REPOSITORY / name, tmp_path)
    project = (tmp_path / "_CoqProject").read_text() + "\nExample.v\n"
    folder.write({"_CoqProject": project, "Example.v": EXAMPLE.read_bytes()})

    built = folder.run("build")
    assert "Warning" not in built.stderr
    assert built.stderr.count("compiled ") == len(list(tmp_path.rglob("*.v")))
    for name in "Results.dvoretzky", "Results.robbins_monro":
        assert set(folder.axioms(name)) <= COQUELICOT_AXIOMS
        assert (
            f"StochApprox.{name.replace('Results', 'Statements')}"
            in folder.json("deps", name)["statement"]
        )
        assert folder.json("verify", name)["extra"] == []
    assert {claim["status"] for claim in folder.json("index")["claims"]} == {"proved"}

    # The policy covers the library, so all that it objects to is the example's use of the axioms.
    findings = folder.json("check", status=1)["findings"]
    assert {finding["name"] for finding in findings} <= COQUELICOT_AXIOMS
    assert all(name.startswith("Example.") for finding in findings for name in finding["affected"])


def test_the_manual_quotes_code_that_compiles():
    sources = [path.read_text("utf-8") for path in (EXAMPLE, *REPOSITORY.glob("theories/**/*.v"))]
    blocks = re.findall(
        r"```coq\n(.*?)```", (REPOSITORY / "docs/library.md").read_text("utf-8"), re.S
    )
    assert blocks
    for block in blocks:
        assert any(block.strip() in source for source in sources), block
