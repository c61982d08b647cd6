import os
import pty
import shutil
import subprocess
import sys

import pytest

import coqtool
from tests.support import Folder

BASE = "Definition one := 1.\n"
MAIN = "Require Import Demo.Base.\nLemma main : one = 1. Proof. reflexivity. Qed.\n"


@pytest.fixture
def project(folder):
    return folder.project(Base=BASE, Main=MAIN, Apart="Definition apart := 0.\n")


def compiled(folder):
    return sorted(folder.json("build", "--no-cache")["compiled"])


def test_only_what_changed_by_content_is_compiled(project):
    assert compiled(project) == ["Apart.v", "Base.v", "Main.v"]
    (project.path / "Base.v").touch()
    assert compiled(project) == []
    before = (project.path / "Base.v").stat()
    project.write({"Base.v": "Definition one:=S O.\nDefinition two := 2.\n"})
    os.utime(project.path / "Base.v", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert compiled(project) == ["Base.v", "Main.v"]
    project.write({"_CoqProject": "-Q . Demo -arg -impredicative-set"})
    assert compiled(project) == ["Apart.v", "Base.v", "Main.v"]


def test_an_output_that_was_tampered_with_is_compiled_again(project):
    project.run("build")
    project.write({"Main.vo": b"junk"})
    assert compiled(project) == ["Main.v"]


def test_a_moved_checkout_needs_no_work(project, tmp_path_factory):
    project.run("build")
    moved = shutil.move(project.path, tmp_path_factory.mktemp("new place é"))
    assert Folder(moved, project.prover).axioms("main") == []
    assert compiled(Folder(moved, project.prover)) == []


def test_a_loaded_fragment_is_an_input(folder):
    folder.copy("projects/load_command").run("build")
    assert folder.json("why", "from_fragment", "pasted")["steps"][-1]["file"] == "parts/Fragment.v"
    fragment = "Require Import Demo.Base.\nLemma pasted : 3 = 3. Proof. reflexivity. Qed.\n"
    folder.write({"parts/Fragment.v": fragment})
    assert "Fragment.v has changed" in folder.refusal("axioms")
    assert compiled(folder) == ["Main.v"] and folder.axioms("from_fragment") == []


def test_a_library_built_elsewhere_is_an_input(folder):
    library = Folder(folder.path / "library", folder.prover).write({"Base.v": BASE})
    library.coqc("Base.v")
    user = Folder(folder.path / "user", folder.prover)
    user.write({"_CoqProject": "-Q ../library Demo -Q . User", "Main.v": MAIN})
    assert compiled(user) == ["Main.v"] and compiled(user) == []
    library.write({"Base.v": "Axiom a : nat. Definition one := let _ := a in 1."}).coqc("Base.v")
    assert compiled(user) == ["Main.v"] and user.axioms("main") == ["Demo.Base.a"]


def test_short_names_under_a_recursive_root(each_folder):
    main = "Require Import Base. From Demo Require Other. Check one."
    files = {"_CoqProject": "-R . Demo Main.v", "Main.v": main}
    each_folder.write(files | {"deep/Base.v": BASE, "deep/er/Other.v": "", "Unused.v": "?"})
    assert compiled(each_folder) == ["Main.v", "deep/Base.v", "deep/er/Other.v"]


def test_an_error_is_shown_and_spares_independent_files(each_folder):
    broken = "\ufeff(* é *)\r\n(* ∀ *) Definition one : nat := true.\r\n"
    result = each_folder.project(Base=broken, Main=MAIN, Apart="").run("build", status=1)
    assert (
        "error: Base.v:2\n"
        "    2 | (* ∀ *) Definition one : nat := true.\n"
        "      |                                 ^^^^\n"
        'The term "true" has type "bool"'
    ) in result.stderr
    report = each_folder.json("build", status=1)
    assert report["failed"] == ["Base.v"] and report["skipped"] == ["Main.v"]
    assert report["unchanged"] == ["Apart.v"]


def test_warnings_are_shown(folder):
    folder.project(Main='#[deprecated(since="1")] Notation old := 0. Check old.')
    assert "Warning" in folder.run("build").stderr


def test_a_cycle_is_named(project):
    project.write({"Base.v": "Require Demo.Main.\n"})
    report = project.json("build", status=1)
    assert report["compiled"] == ["Apart.v"] and sorted(report["failed"]) == ["Base.v", "Main.v"]
    assert "Base.v -> Main.v" in report["errors"][0]["message"]


def test_a_missing_dependency_is_named(each_folder):
    refusal = each_folder.project(Main="\nRequire Demo.Nowhere.").refusal("build", status=1)
    assert "Main.v:2" in refusal and "Demo.Nowhere" in refusal


def test_a_missing_prover_is_named(project):
    project.environment["COQBIN"] = str(project.path)
    assert "neither coqc nor rocq" in project.refusal("build")


def test_no_project(folder):
    assert "No _CoqProject" in folder.refusal("build")
    assert "nothing to build" in folder.project().refusal("build", status=1)


def test_our_outputs_go_with_their_source(project):
    project.run("build")
    (project.path / "Base.v").unlink()
    assert "Demo.Base" in project.refusal("build", status=1)
    assert list(project.path.glob("*Base*")) == []


@pytest.mark.parametrize("requirement", ["Demo.Base", "Base"])
def test_a_leftover_of_another_tool_is_kept_but_not_used(each_folder, requirement):
    folder = each_folder.project(Base=BASE, Main=f"\nRequire {requirement}.")
    folder.write({"_CoqProject": "-R . Demo"}).coqc("Base.v")
    (folder.path / "Base.v").unlink()
    refusal = folder.refusal("build", status=1)
    assert "Main.v:2" in refusal and "Demo.Base, whose source is gone" in refusal
    assert (folder.path / "Base.vo").exists() and not (folder.path / "Main.vo").exists()


def test_files_compile_side_by_side_and_in_order(project):
    events = []

    class Recorder(coqtool.BuildListener):
        def started(self, source, reason, done, total):
            events.append(f"start {source}")

        def finished(self, source, outcome, seconds):
            events.append(f"end {source}")

    assert coqtool.build_project(project.path, coqtool.BuildOptions(jobs=2), Recorder()).succeeded
    assert events[:2] == ["start Base.v", "start Apart.v"]
    assert events.index("end Base.v") < events.index("start Main.v")


def test_progress_is_a_bar_on_a_terminal_and_lines_elsewhere(project):
    reader, terminal = pty.openpty()
    environment = {k: v for k, v in project.environment.items() if k != "CI"} | {"TERM": "xterm"}
    command = [sys.executable, "-m", "coqtool", "-C", project.path, "build"]
    subprocess.run(command, env=environment, stderr=terminal, stdout=terminal, check=True)
    shown = os.read(reader, 1 << 16).decode()
    assert "3/3" in shown and "\x1b[" in shown and "compiled Main.v" not in shown
    plain = project.write({"Main.v": ""}).run("build")
    assert "compiled Main.v" in plain.stderr and "\x1b" not in plain.stderr + plain.stdout
