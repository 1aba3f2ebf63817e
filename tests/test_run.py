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
