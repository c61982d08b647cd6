import shutil
import sqlite3
from contextlib import closing

import pytest

import coqtool
from tests.support import Folder, contents

FUNCTOR = """Module Type T. End T.
Axiom trusted : 1 = 1.
Module F (X : T). Lemma one : 1 = 1. Proof. reflexivity. Qed. End F.
"""
MAIN = "Require Import Demo.Functor. Module E. End E. Module M := F E.\n"
CLASSICAL = "From Coq Require Import Classical_Prop. Definition em := NNPP.\n"


def test_updates_give_the_graph_of_a_clean_build(folder, tmp_path_factory):
    folder.project(Functor=FUNCTOR, Main=MAIN, Other=CLASSICAL).run("build")
    for edit in (
        {"Functor.v": FUNCTOR.replace("reflexivity", "exact trusted")},
        {"Other.v": "Definition em := 0.\n"},
        {"Other.v": "\n\n" + CLASSICAL},
        {"_CoqProject": "-Q . Demo Main.v"},
    ):
        folder.write(edit).run("build")
        clean = Folder(tmp_path_factory.mktemp("clean"), folder.prover)
        clean.write({f.name: f.read_bytes() for f in folder.path.glob("*.v")})
        clean.write({"_CoqProject": (folder.path / "_CoqProject").read_bytes()}).run(
            "build", "--no-cache"
        )
        assert contents(folder) == contents(clean)


def test_only_changed_libraries_are_read_again(folder):
    folder.project(Functor=FUNCTOR, Main=MAIN, Other=CLASSICAL)
    folder.coqc("Functor.v", "Main.v", "Other.v")
    assert [folder.json("scan", "Demo")["read"] for _ in range(2)] == [3, 0]
    folder.write({"Other.v": CLASSICAL + "(* more *)"}).coqc("Other.v")
    assert folder.json("scan", "Demo")["read"] == 1
    assert folder.axioms("em") == [f"{folder.prover.stdlib}.Logic.Classical_Prop.classic"]


def test_a_proof_edited_in_a_functor_reaches_applications_that_were_not_recompiled(each_folder):
    proofs = [FUNCTOR.replace("reflexivity", p) for p in ("exact eq_refl", "exact trusted")]
    each_folder.project(Functor=proofs[0], Main=MAIN, Other="").coqc(
        "Functor.v", "Main.v", "Other.v"
    )
    each_folder.run("scan", "Demo")
    assert each_folder.axioms("M.one") == []
    each_folder.write({"Functor.v": proofs[1]}).coqc("Functor.v")
    assert each_folder.json("scan", "Demo")["read"] == 2
    assert each_folder.axioms("M.one") == ["Demo.Functor.trusted"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda f: f.write({"Main.v": MAIN + "(* *)"}), "Main.v has changed"),
        (lambda f: (f.path / "Main.v").unlink(), "Main.v is gone"),
        (lambda f: (f.path / "Main.vo").unlink(), "Main.vo is gone"),
        (lambda f: f.write({"New.v": ""}), "files or options have changed"),
        (lambda f: f.write({"_CoqProject": "-R . Demo"}), "files or options have changed"),
    ],
)
def test_no_query_answers_from_an_old_graph(folder, change, reason):
    folder.project(Functor=FUNCTOR, Main=MAIN).run("build")
    graph = coqtool.Graph(folder.path)
    assert graph.footprint("M.one").is_closed
    change(folder)
    for query in ["axioms"], ["deps", "M.one"], ["rdeps", "trusted"], ["why", "M.one", "eq"]:
        assert reason in folder.refusal(*query)
    with pytest.raises(coqtool.CannotJudge, match=reason):
        graph.footprint("M.one")


def test_a_failed_build_leaves_no_answer(folder):
    folder.project(Functor=FUNCTOR).run("build")
    folder.write({"Functor.v": "Oops."}).run("build", status=1)
    assert "out of date" in folder.refusal("axioms")


def test_a_new_compiled_file_under_a_scanned_prefix(folder):
    folder.write({"Functor.v": FUNCTOR, "Main.v": MAIN}).coqc("Functor.v")
    folder.run("scan", "Demo")
    folder.coqc("Main.v")
    assert "Main.vo is new. Run `coqtool scan Demo`" in folder.refusal("axioms")


def test_a_failed_update_changes_nothing(folder):
    folder.project(Functor=FUNCTOR, Main=MAIN).coqc("Functor.v", "Main.v")
    folder.run("scan", "Demo.Functor")
    before = contents(folder)
    folder.write({"Zero.vo": b"junk"})
    assert "Zero.vo" in folder.refusal("scan", "Demo")
    assert contents(folder) == before


def test_scans_and_builds_share_a_graph(folder):
    logic = f"{folder.prover.stdlib}.Logic.Decidable"
    folder.project(Functor=FUNCTOR).run("build")
    folder.run("scan", logic)
    folder.write({"Main.v": MAIN})
    assert "coqtool build" in folder.refusal("scan", logic)
    folder.run("build")
    assert {"Demo.Main.M.one", f"{logic}.decidable"} <= set(folder.json("axioms")["footprints"])


def test_scan_finds_libraries_through_an_option_or_coqpath(folder):
    library = Folder(folder.path / "place" / "Demo", folder.prover).write({"Functor.v": FUNCTOR})
    library.coqc("Functor.v")
    first, second = (Folder(folder.path / name, folder.prover).write({"x": ""}) for name in "ab")
    assert "No compiled library is named Demo" in first.refusal("scan", "Demo")
    first.run("scan", "Demo", "-Q", library.path, "Demo")
    second.environment["COQPATH"] = str(library.path.parent)
    second.run("scan", "Demo")
    assert first.json("axioms") == second.json("axioms")
    assert first.axioms("trusted") == ["Demo.Functor.trusted"]


def test_damaged_state_costs_only_time(folder):
    cache = folder.path / "cache"
    folder.environment["COQTOOL_CACHE"] = str(cache)
    folder.project(Other=CLASSICAL).run("build")
    before, entries = contents(folder), list(cache.glob("libraries/*"))
    assert entries
    for path in *entries, folder.path / ".coqtool/graph.db", folder.path / ".coqtool/build.json":
        path.write_bytes(b"junk" + path.read_bytes()[4:])
    assert "graph.db cannot be read" in folder.refusal("axioms")
    folder.run("build")
    assert contents(folder) == before


def test_installed_libraries_are_decoded_once_and_only_when_reached(folder):
    cache = folder.path / "cache"
    folder.environment["COQTOOL_CACHE"] = str(cache)
    folder.project(Main="From Coq Require Reals. Definition zero := O.").run("build")
    (entry,) = cache.glob("libraries/*")  # Datatypes, of the hundreds that were loaded
    written = entry.stat().st_ino
    shutil.rmtree(folder.path / ".coqtool")
    folder.run("build")
    assert entry.stat().st_ino == written


def test_a_graph_of_another_version_is_rebuilt(folder):
    folder.project(Functor=FUNCTOR).run("build")
    with closing(sqlite3.connect(folder.path / ".coqtool/graph.db")) as database, database:
        database.execute("""UPDATE settings SET value = '"old"' WHERE key = 'reader'""")
    assert "another version" in folder.refusal("axioms")
    assert folder.json("build")["compiled"] == [] and folder.axioms("F.one") == []


def test_two_declarations_with_one_name_are_refused(folder):
    folder.project(**{"A": "Module B. Definition x := 0. End B.", "A/B": "Axiom x : nat."})
    assert "both declare Demo.A.B.x" in folder.refusal("build")
