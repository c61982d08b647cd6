import networkx
import pytest

import coqtool
from tests.support import Folder

BASE = """Axiom trusted : 1 = 1.
Definition number := 1.

(** Near the axiom. *)
Lemma near :
  number = 1.
Proof. exact trusted. Qed.
Lemma hole : 2 = 2. Admitted.
Module Origin. Lemma fact : 1 = 1. Proof. exact trusted. Qed. End Origin.
Module Alias := Origin.
"""
MAIN = """Require Import Demo.Base.
Theorem far : 1 = 1. Proof. exact near. Qed.
Theorem clean : True. Proof. exact I. Defined.
Theorem aliased : 1 = 1. Proof. exact Alias.fact. Qed.
Theorem unfinished : 2 = 2. Proof. exact hole. Qed.
Goal False. Admitted.
Program Definition positive : {n | n = S n} := 0. Admit Obligations.
""".replace("Require", "From Coq Require Program.Tactics. Require")


@pytest.fixture(scope="module")
def project(tmp_path_factory, each_prover):
    folder = Folder(tmp_path_factory.mktemp("questions"), each_prover)
    folder.project(Base="\ufeff" + BASE.replace("\n", "\r\n"), Main=MAIN).run("build")
    return folder


def own(names):
    return [name.removeprefix("Demo.") for name in names if name.startswith("Demo.")]


def test_declarations_carry_their_source(project):
    graph = coqtool.Graph(project.path)
    near = graph.declaration("near")
    assert (near.kind, near.opaque, near.file, near.line) == ("theorem", True, "Base.v", 5)
    assert (near.statement, near.doc) == ("Lemma near :\n  number = 1.", "Near the axiom.")
    clean, alias = graph.declaration("clean"), graph.declaration("Alias.fact")
    assert (clean.kind, clean.opaque) == ("theorem", False)
    assert (alias.kind, alias.alias_of, alias.line) == ("alias", "Demo.Base.Origin.fact", 9)
    admitted = own(d.name for d in graph.declarations() if d.admitted)
    assert admitted == ["Base.hole", "Main.Unnamed_thm", "Main.positive_obligation_1"]
    assert graph.declaration("Unnamed_thm").line == 6


def test_deps(project):
    direct, transitive = project.json("deps", "near"), project.json("deps", "far", "--transitive")
    assert (own(direct["statement"]), own(direct["body"])) == (["Base.number"], ["Base.trusted"])
    assert own(transitive["statement"]) == []
    assert own(transitive["body"]) == ["Base.near", "Base.number", "Base.trusted"]
    assert "  Demo.Base.number\n" in project.run("deps", "near").stdout


def test_rdeps(project):
    direct, transitive = project.json("rdeps", "number"), project.json("rdeps", "number", "-t")
    assert (own(direct["statement"]), own(direct["body"])) == (["Base.near"], [])
    assert own(transitive["body"]) == ["Main.far"]
    assert own(project.json("rdeps", "Origin.fact")["body"]) == ["Main.aliased"]


def test_why(project):
    assert own(project.json("why", "far", "trusted")["path"]) == [
        "Main.far",
        "Base.near",
        "Base.trusted",
    ]
    assert "-> Demo.Base.near     Base.v:5" in project.run("why", "far", "trusted").stdout
    assert project.json("why", "clean", "trusted")["path"] == []
    assert "does not depend" in project.run("why", "clean", "trusted").stdout


def test_axioms(project):
    assert project.json("axioms", "unfinished")["footprints"] == {
        "Demo.Main.unfinished": {
            "axioms": ["Demo.Base.hole"],
            "unsafe": [],
            "primitives": [],
            "admitted": ["Demo.Base.hole"],
        }
    }
    grouped = project.run("axioms").stdout
    assert (
        "  Demo.Main.unfinished\n  Demo.Base.hole\nrest on\n  admitted   Demo.Base.hole\n"
        in grouped
    )
    (users,) = project.json("axioms", "--users", "trusted")["users"].values()
    assert own(users) == "Base.Alias.fact Base.Origin.fact Base.near Main.aliased Main.far".split()


def test_names(project):
    assert "Did you mean Demo.Main.unfinished" in project.refusal("axioms", "unfinshed")
    assert "Demo.Base.Alias.fact\n  Demo.Base.Origin.fact" in project.refusal("deps", "fact")
    assert "no declaration named ear" in project.refusal("deps", "ear")
    assert project.axioms("Coq.Init.Logic.True") == project.axioms("Corelib.Init.Logic.True") == []


def test_the_api_gives_the_same_answers(project):
    (project.path / "below").mkdir(exist_ok=True)
    graph = coqtool.Graph(project.path / "below")
    printed = project.json("axioms")["footprints"]
    assert {n: list(f.axioms) for n, f in graph.footprints().items()} == {
        name: footprint["axioms"] for name, footprint in printed.items()
    }
    digraph = graph.to_networkx()
    assert digraph.edges["Demo.Base.near", "Demo.Base.number"] == {"statement": True, "body": False}
    for name, footprint in printed.items():
        reached = networkx.descendants(digraph, name) | {name}
        assert footprint["axioms"] == sorted(
            n for n in reached if digraph.nodes[n]["kind"] == "axiom"
        )


def test_primitives_are_listed_apart(each_folder):
    each_folder.copy("axioms/kernel_primitives").run("build")
    footprint = coqtool.Graph(each_folder.path).footprint("integers")
    assert [name.rpartition(".")[2] for name in footprint.primitives] == ["add", "int"]


def test_an_erased_implementation_is_explained(each_folder):
    each_folder.copy("axioms/include_erases_implementation").run("build")
    assert "without its implementation" in each_folder.run("axioms", "IncludedGood.result").stdout
    assert "without its implementation" in each_folder.run("check", status=1).stdout
