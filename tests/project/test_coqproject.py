import pytest
from hypothesis import given
from hypothesis import strategies as st

from coqtool.errors import CoqtoolError
from coqtool.project.coqproject import read_project, split_arguments, tokenise

WORDS = st.text("ab.-/é= #'", min_size=1, max_size=8)
GAPS = st.sampled_from([" ", "\t", "\n", "\r\n", ' # a "comment\n', "\n\n#\n"])


@given(st.lists(st.tuples(WORDS, GAPS, st.booleans())))
def test_words_survive_any_layout(parts):
    text = "".join(
        (f'"{word}"' if quoted or set(word) & set(" #") else word) + gap
        for word, gap, quoted in parts
    )
    assert [token.text for token in tokenise(text, "")] == [word for word, _, _ in parts]


@pytest.mark.parametrize(
    ("value", "arguments"),
    [("a'b c'd", ["ab cd"]), (" -w  -all ", ["-w", "-all"]), ("'' x", ["", "x"]), ("", [])],
)
def test_arg_values(value, arguments):
    assert split_arguments(value) == arguments


def project_in(folder, text, name="_CoqProject"):
    (folder / "A.v").touch()
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_project(folder)


def test_as_windows_editors_save_it(tmp_path):
    assert project_in(tmp_path, "\ufeff-Q . Demo\r\n\r\nA.v\r\n") == project_in(
        tmp_path, "-Q . Demo\nA.v\n"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('-Q . Demo\n"A.v', ":2: this quotation mark"),
        ("A.v\n\n-Q .", ":3: -Q needs a folder and a logical name"),
        ("-Q my proofs/x Demo", ":1: 'proofs/x' is not a logical name"),
        ("A.v\n-impredicative-set", ":2: unknown option -impredicative-set. To pass it"),
        ("-args x", "Did you mean -arg"),
        ("A.v\nB.v", ":2: B.v is listed but does not exist"),
        ("A.v notes.txt", "neither a .v file nor a folder"),
        ("A.v".encode("utf-16"), "Save the file as UTF-8"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(CoqtoolError) as error:
        project_in(tmp_path, text)
    assert message in str(error.value) and "_CoqProject" in str(error.value)


def test_two_project_files_must_agree(tmp_path):
    project_in(tmp_path, "-Q . Demo")
    assert project_in(tmp_path, "-Q . Demo # the same", "_RocqProject").sources
    with pytest.raises(CoqtoolError, match="differ"):
        project_in(tmp_path, "-Q . Other", "_RocqProject")


def test_copies_and_editor_files_are_not_sources(tmp_path):
    for name in "_build/default/A.v", "_opam/lib/B.v", ".#A.v", ".git/C.v":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert project_in(tmp_path, "-R . Demo").sources == (str(tmp_path / "A.v"),)
