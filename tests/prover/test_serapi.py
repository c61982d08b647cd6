import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import coqtool
from coqtool.prover import sertop, sexp
from tests.support import Folder, contents

SERAPI = "build", "--backend", "serapi"
TRICKY = """\ufeff(* é. *) Notation "a +. b" := (a + b) (at level 50).\r
Definition sum := 1 +. 2 +. 3.\r
Goal True /\\ True. split. { idtac "a. b". exact I. }\r
- exact I. Qed. (* the end *)"""


@pytest.fixture
def folder(tmp_path, provers):
    prover = provers.get("8.20")
    if not prover or not shutil.which("sertop", path=prover.folder):
        pytest.skip("not run: Coq 8.20 with SerAPI is not installed")
    return Folder(tmp_path, prover)


@given(st.text())
def test_quoted_text_is_read_back(text):
    assert sexp.parse(b"(a [' %s)" % sexp.quote(text.encode())) == ["a", "['", text]


@pytest.mark.parametrize(
    "case", ["axioms/sealed_functors", "projects/arg_with_spaces", "projects/load_command"]
)
def test_the_same_graph_as_with_coqc(folder, case):
    first, second = (Folder(folder.path / name, folder.prover).copy(case) for name in "ab")
    for each in first, second:
        project = (each.path / "_CoqProject").read_text() + "\nTricky.v"
        each.write({"Tricky.v": TRICKY, "_CoqProject": project})
    assert sorted(first.json("build")["compiled"]) == sorted(second.json(*SERAPI)["compiled"])
    assert contents(first) == contents(second)
    assert second.json("verify")["program"] == "sertop"


def test_progress_and_sentence_times(folder, monkeypatch):
    shares, sentences = [], []

    class Recorder(coqtool.BuildListener):
        def advanced(self, source, share):
            shares.append(share)

        def finished(self, source, outcome, seconds):
            sentences.extend((sentence.line, sentence.text) for sentence in outcome.sentences)

    monkeypatch.setenv("COQBIN", folder.prover.folder)
    folder.project(Main=TRICKY.rpartition("Goal")[0])
    coqtool.build_project(folder.path, coqtool.BuildOptions(backend="serapi"), Recorder())
    assert len(shares) == 2 and 0 < shares[0] < shares[1] <= 1
    assert (2, "Definition sum := 1 +. 2 +. 3.") in sentences


def test_an_error_shows_the_open_goals(folder):
    folder.project(Main="Lemma l (n : nat) : n = n.\nProof. (* é *) exact I. Qed.")
    shown = folder.refusal(*SERAPI, status=1)
    assert "error: Main.v:2\n" in shown and "|                      ^\n" in shown
    assert "n : nat\n============================\nn = n" in shown


@pytest.mark.parametrize("text", ["Lemma l : False. Proof.", "Check 1", "Section S.", "(* open"])
def test_an_unfinished_file_fails(folder, text):
    assert folder.project(Main=text).json(*SERAPI, status=1)["failed"] == ["Main.v"]


def with_sertop(folder, script):
    coqc = folder.program("coqc", f'exec "{folder.prover.folder}/coqc" "$@"')
    if script:
        folder.program("sertop", script)
    folder.environment |= {"COQBIN": str(coqc.parent), "PATH": "/bin"}
    return folder.project(Main="Check 1.\nCheck 2.\nCheck 3.")


def test_a_missing_sertop(folder):
    if shutil.which("sertop", path="/bin"):
        pytest.skip("not run: sertop is installed for the whole system")
    assert "Install coq-serapi" in with_sertop(folder, None).refusal(*SERAPI)


def test_a_sertop_that_dies(folder):
    with_sertop(folder, f'sed -u 3q | "{folder.prover.folder}/sertop" "$@"; kill -9 $$')
    shown = folder.refusal(*SERAPI, status=1)
    assert "Main.v:2" in shown and "sertop was ended by a signal" in shown


def test_a_sertop_that_hangs(folder, monkeypatch):
    with_sertop(folder, f'sed -u 3q | "{folder.prover.folder}/sertop" "$@"; sleep 1000')
    assert "stopped after the limit of 3 s" in folder.refusal(*SERAPI, "--timeout", 3, status=1)
    monkeypatch.setenv("COQBIN", with_sertop(folder, "sleep 1000").environment["COQBIN"])
    monkeypatch.setattr(sertop, "START_SECONDS", 0.5)
    with pytest.raises(coqtool.CannotJudge, match="does not start"):
        coqtool.build_project(folder.path, coqtool.BuildOptions(backend="serapi"))


def test_a_sertop_of_another_version(folder, provers):
    other = provers.get("8.16") or pytest.skip("not run: 8.16 is not installed")
    mixed = with_sertop(Folder(folder.path, other), f'exec "{folder.prover.folder}/sertop" "$@"')
    assert "another version of Coq" in mixed.refusal(*SERAPI)


def test_an_option_that_sertop_lacks(folder):
    assert "-allow-rewrite-rules" in folder.copy("axioms/rewrite_rules").refusal(*SERAPI)
