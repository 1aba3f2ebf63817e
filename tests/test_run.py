import runpy
from pathlib import Path

RUN = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))


def test_the_install_finds_a_folder_with_accents_in_any_code_page(tmp_path):
    project = tmp_path / "José 視聴者" / "crowd fight"
    note = project / ".venv" / "Lib" / "site-packages" / "_editable_impl_crowdfight.pth"
    note.parent.mkdir(parents=True)
    note.write_text(str(project), encoding="utf-8")
    RUN["make_path_relative"](project / ".venv")
    assert (note.parent / note.read_text(encoding="cp1252").strip()).samefile(project)


def test_a_failed_install_names_the_python_to_get_where_numba_lags():
    advice = runpy.run_path(Path(__file__).parents[1] / "run.py")["advice"]
    assert "Python 3.13" in advice("x86_64", (3, 14), "darwin")
    assert "Python 3.14" in advice("ARM64", (3, 15), "win32")
    assert "network" in advice("x86_64", (3, 13), "darwin")
