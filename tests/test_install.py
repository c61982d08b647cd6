"""coqtool, installed away from this checkout, on someone else's project."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import REPOSITORY


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_installed(folder, tmp_path_factory, package):
    source, environment = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("venv")
    shutil.copytree(REPOSITORY / "coqtool", source / "coqtool")
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(REPOSITORY / name, source)
    run(sys.executable, "-m", "venv", environment)
    run(environment / "bin/pip", "install", "--no-compile", package(source))
    shutil.rmtree(source)

    folder.copy("axioms/sealed_modules").write(
        {
            "claims.toml": '[[claim]]\nid = "c"\nnames = ["Demo.Main.global_axiom"]',
            "coqtool.toml": '[[allow]]\naxioms = ["Demo.Base.*"]\nreason = "For the test."\n'
            'admitted = ["Demo.Base.Vault.four"]',
        }
    )

    def coqtool(*arguments):
        command = environment / "bin/coqtool", *arguments, "--json"
        return json.loads(run(*command, cwd=folder.path, env=folder.environment))

    assert coqtool("check")["passed"]
    assert coqtool("why", "global_axiom", "outside")["path"][1] == "Demo.Base.Vault.two"
    assert coqtool("index")["claims"][0]["status"] == "proved"
    assert "♣" in (folder.path / ".coqtool/site/index.html").read_text("utf-8")
