import pytest

from coqtool.graph import doctor


def test_doctor(each_folder):
    report = each_folder.json("doctor")
    assert report["passed"] and each_folder.prover.release in report["checks"][0]["detail"]


@pytest.mark.usefixtures("prover")
def test_doctor_notices_a_wrong_answer(monkeypatch):
    monkeypatch.setitem(doctor._ANSWERS, "Bad.fact", [])
    assert "reader" in [check.subject for check in doctor.doctor() if not check.passed]


@pytest.mark.parametrize("each_prover", ["9.2"], indirect=True)
def test_rocq_with_no_coqc_beside_it(each_folder):
    rocq = each_folder.program("rocq", f'exec "{each_folder.prover.folder}/rocq" "$@"')
    each_folder.environment["COQBIN"] = str(rocq.parent)
    assert each_folder.json("doctor")["passed"]
