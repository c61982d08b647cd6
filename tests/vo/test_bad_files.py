"""Compiled files that must be refused, with status 2 and their name."""

import json
import os
import shutil
import struct
import subprocess
import sys

import pytest

from tests.support import REPOSITORY, Folder

BASE = "Axiom trusted : 1 = 1.\nLemma base : 1 = 1. Proof. exact trusted. Qed.\n"
MAIN = "Require Import Demo.Base.\nLemma main : 1 = 1. Proof. exact base. Qed.\n"


def flip_a_byte(data):
    at = data.index(b"trusted")
    return data[:at] + b"T" + data[at + 1 :]


DAMAGE = {
    "truncated": lambda data: data[: len(data) // 2],
    "last byte gone": lambda data: data[:-1],
    "empty": lambda data: b"",
    "flipped": flip_a_byte,
    "text": lambda data: BASE.encode(),
    "unknown version": lambda data: data[:4] + struct.pack(">I", 99999) + data[8:],
}


@pytest.fixture
def compiled(each_folder):
    each_folder.project(Base=BASE, Main=MAIN).coqc("Base.v", "Main.v")
    return each_folder


def test_damaged_files(compiled):
    path = compiled.path / "Base.vo"
    intact = path.read_bytes()
    for name, damage in DAMAGE.items():
        path.write_bytes(intact)
        compiled.run("scan", "Demo")
        assert compiled.axioms("main") == ["Demo.Base.trusted"]
        path.write_bytes(damage(intact))
        assert "Base.vo" in compiled.refusal("axioms", "main"), name
        assert "Base.vo" in compiled.refusal("scan", "Demo"), name
        assert "Base.vo" in compiled.json("axioms", status=2)["error"], name


def test_a_vos_file_in_its_place(compiled):
    compiled.coqc("-vos Base.v")
    shutil.copy(compiled.path / "Base.vos", compiled.path / "Base.vo")
    refusal = compiled.refusal("scan", "Demo.Base")
    assert "Base.vo" in refusal and "proof of base is missing" in refusal


def test_compiled_against_another_version_of_a_dependency(compiled):
    compiled.run("scan", "Demo")
    compiled.write({"Base.v": BASE + "Definition more := 0.\n"}).coqc("Base.v")
    assert "Main.vo is stale" in compiled.refusal("scan", "Demo")


def test_older_than_its_source(compiled):
    compiled.write({"Base.v": BASE.replace("exact trusted", "reflexivity")})
    assert "Base.vo is older than its source" in compiled.refusal("scan", "Demo")
    os.utime(compiled.path / "Base.v", (0, 0))
    assert "Base.vo is older than its source" in compiled.refusal("scan", "Demo")


def test_a_deleted_library(compiled):
    (compiled.path / "Base.vo").unlink()
    assert "Main.vo requires Demo.Base" in compiled.refusal("scan", "Demo")


def test_a_file_under_another_name(compiled):
    shutil.copy(compiled.path / "Base.vo", compiled.path / "Other.vo")
    assert "Other.vo holds the library Demo.Base" in compiled.refusal("scan", "Demo")


def test_compiled_by_another_prover(compiled, provers):
    others = [prover for prover in provers.values() if prover != compiled.prover]
    if not others:
        pytest.skip("not run: only one prover is installed")
    refusal = Folder(compiled.path, others[0]).refusal("scan", "Demo.Base")
    assert "Base.vo was compiled by" in refusal and compiled.prover.release in refusal


def test_fuzzing(each_folder):
    for case in "higher_order_functors", "inductive_blocks", "sections_in_functors":
        folder = Folder(each_folder.path / case, each_folder.prover).copy(f"axioms/{case}")
        folder.run("build")
        result = subprocess.run(
            [sys.executable, "-m", "tests.vo.fuzz", folder.path, "1500", "0"],
            cwd=REPOSITORY,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr
        outcomes = json.loads(result.stdout)
        assert outcomes["read"] > 100 and outcomes["Malformed"] > 100
