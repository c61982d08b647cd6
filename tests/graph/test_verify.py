import sqlite3
from contextlib import closing

import pytest


def test_an_extra_finding_comes_with_its_path(each_folder):
    each_folder.copy("axioms/types_of_axioms").run("build")
    (extra,) = each_folder.json("verify", "through_lemma_statement")["extra"]
    assert extra["finding"] == "Demo.Main.depth"
    assert extra["path"] == [extra["name"], "Demo.Main.statement_only", "Demo.Main.depth"]


@pytest.mark.parametrize(
    ("case", "name", "finding"),
    [
        ("same_short_name", "Demo.Main.inner_module", "Demo.Right.Facts.Facts.fact"),
        ("guard_checking", "Demo.Main.by_flag", "guard:Demo.Base.spin"),
        ("sealed_modules", "Demo.Main.private_axiom", "Demo.Base.Vault.private_fact"),
    ],
)
def test_a_missed_finding_is_noticed(each_folder, case, name, finding):
    each_folder.copy(f"axioms/{case}").run("build")
    with closing(sqlite3.connect(each_folder.path / ".coqtool/graph.db")) as database, database:
        database.execute("UPDATE declarations SET body_uses = '[]' WHERE name = ?", [name])
    assert each_folder.json("verify", name, status=2)["missed"][0]["finding"] == finding


def check_sample(folder, *arguments):
    result = folder.json("verify", "--sample", 12, "--seed", 1, *arguments)
    assert (result["checked"], result["missed"], result["unanswered"]) == (12, [], [])


def test_the_standard_library(each_folder):
    root = each_folder.prover.stdlib
    assert each_folder.json("scan", root)["declarations"] > 40_000
    for part in "FSets", "MSets", "Numbers", "Reals":
        check_sample(each_folder, "--within", f"{root}.{part}")


@pytest.mark.parametrize("library", ["Coquelicot", "stdpp", "mathcomp"])
def test_other_libraries(folder, library):
    folder.prover.require_library(library)
    folder.run("scan", library)
    check_sample(folder)


FINITE_SETS = """From Coq Require FSetAVL MSetRBT MSetProperties OrderedTypeEx PeanoNat.
Axiom trusted : forall x y : nat, {x = y} + {x <> y}.
Module Order.
  Import PeanoNat.
  Definition t := nat. Definition eq := @eq nat. Definition lt := lt.
  Definition eq_equiv := Nat.eq_equiv. Definition eq_dec := trusted.
  Definition lt_strorder := Nat.lt_strorder. Definition lt_compat := Nat.lt_compat.
  Definition compare := Nat.compare. Definition compare_spec := Nat.compare_spec.
End Order.
Module Sets := MSetRBT.Make Order.
Module Facts := MSetProperties.OrdProperties Sets.
Module OldSets := FSetAVL.Make OrderedTypeEx.Nat_as_OT.
"""


def test_applications_of_the_finite_set_functors(each_folder):
    each_folder.project(Main=FINITE_SETS).run("build")
    (tainted,) = each_folder.json("axioms", "--users", "trusted")["users"].values()
    assert len(tainted) > 20
    assert each_folder.json("verify", "--sample", 60)["extra"] == []
