import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = "<img src=x onerror=alert(1)> & </pre>"
MAIN = f"""\ufeffAxiom allowed : 1 = 1.
Axiom forbidden : 2 = 2.
Section S.
Hypothesis given : 0 = 0.
(** {HOSTILE} with [code] *)
Theorem θ' : 1 = 1 /\\ 0 = 0.
Proof. exact (conj allowed given). Qed.
End S.
Theorem bad : 2 = 2. Proof. exact forbidden. Qed.
Lemma hole : 3 = 3. Admitted.
Theorem above_hole : 3 = 3. Proof. exact hole. Qed.
""".replace("\n", "\r\n")
POLICY = '[[allow]]\naxioms = ["Demo.Main.allowed"]\nreason = "For the test."'


def claim(folder, **names):
    tables = (
        f'[[claim]]\nid = "{key}"\nsection = "2"\ntitle = "{HOSTILE}"\nnames = ["{name}"]\n'
        for key, name in names.items()
    )
    return folder.write({"claims.toml": "".join(tables)})


def statuses(folder, *, status=0):
    folder.run("index", "--out", "site", status=status)
    claims = json.loads((folder.path / "site/claims.json").read_text("utf-8"))["claims"]
    return {claim["id"]: claim["status"] for claim in claims}


@pytest.fixture
def project(folder):
    return folder.project(Main=MAIN).write({"coqtool.toml": POLICY})


def test_statuses_are_computed(project):
    claim(project, a="θ'", b="bad", c="above_hole", d="allowed")
    assert statuses(project) == {"a": "proved", "b": "not-allowed", "c": "admitted", "d": "assumed"}


def test_a_name_that_does_not_exist_fails(project):
    assert statuses(claim(project, a="Demo.Main.nothing"), status=1) == {"a": "missing"}


@pytest.mark.parametrize(
    ("case", "name", "status"),
    [
        ("functor_applied_unchecked", "Forced.pairs", "not-allowed"),
        ("impredicative_set_option", "needs_it", "not-allowed"),
        ("guard_checking", "by_flag", "not-allowed"),
        ("guard_checking", "clean", "proved"),
    ],
)
def test_disabled_checks(folder, case, name, status):
    assert statuses(claim(folder.copy(f"axioms/{case}"), a=name)) == {"a": status}


def test_other_files_are_left_alone(project):
    claim(project, a="θ'").write({"site/index.html": "mine"})
    assert "not written by coqtool" in project.refusal("index", "--out", "site")
    assert (project.path / "site/index.html").read_text() == "mine"
    (project.path / "site/index.html").rename(project.path / "site/mine.html")
    assert statuses(project) == statuses(project) == {"a": "proved"}
    assert (project.path / "site/mine.html").read_text() == "mine"


def test_a_club_leads_to_its_statement_in_a_browser(project):
    chromium = shutil.which("chromium") or pytest.skip("not run: chromium is not installed")
    index = claim(project, a="θ'").json("index")["index"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        problems = []
        for event in "console", "pageerror", "dialog", "requestfailed":
            page.on(event, lambda problem: problems.append(problem))
        page.goto(f"file://{index}")
        assert HOSTILE in page.inner_text("h2") and page.inner_text(".status") == "proved"
        assert page.inner_text(".doc") == f"{HOSTILE} with code"
        assert page.inner_text(".context") == "Hypothesis given : 0 = 0."
        assert page.inner_text("dd") == "Demo.Main.allowed"
        page.click("h2 .club")
        assert page.inner_text(".line:has(:target)").strip() == "Theorem θ' : 1 = 1 /\\ 0 = 0."
        assert page.locator("img").count() == 0 and problems == []
