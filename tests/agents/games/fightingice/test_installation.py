import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agents.games.fightingice.installation import Installation, Java, check_window, find_java, inspect_game
from common.errors import SettingsError
from tests.agents.games.fightingice.folders import release


@pytest.mark.parametrize("version", ["4.5", "7.0", "7.1"])
def test_a_release_is_told_by_its_jar(version, tmp_path):
    folder = release(tmp_path, version, needs_java=21)
    assert inspect_game(folder) == Installation(folder, version, 21, ("ZEN",), ("TOVOR",))


@pytest.mark.parametrize("version", ["5.2", "6.2"])
def test_the_versions_in_between_are_refused(version, tmp_path):
    with pytest.raises(SettingsError, match="cannot drive"):
        inspect_game(release(tmp_path, version))


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (shutil.rmtree, "There is no folder"),
        (lambda folder: (folder / "FightingICE.jar").unlink(), "holds no FightingICE.jar"),
        (lambda folder: (folder / "FightingICE.jar").write_bytes(b"<html>"), "damaged"),
        (lambda folder: shutil.rmtree(folder / "data"), "no data/ai folder.*second download"),
    ],
)
def test_a_broken_folder_is_refused_with_what_it_lacks(damage, complaint, tmp_path):
    damage(folder := release(tmp_path / "game", "7.1"))
    with pytest.raises(SettingsError, match=complaint):
        inspect_game(folder)


def test_the_folder_around_a_release_points_to_it(tmp_path):
    release(tmp_path / "inner", "7.1")
    with pytest.raises(SettingsError, match=r"Try --game-dir .*inner"):
        inspect_game(tmp_path)


def test_no_java_says_which_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(SettingsError, match=r"none was found\. Install Java 21"):
        find_java(inspect_game(release(tmp_path, "7.1", needs_java=21)))


@pytest.mark.usefixtures("built_game4")
def test_java_is_found_through_java_home_and_refused_if_too_old(tmp_path, monkeypatch):
    java = find_java(inspect_game(release(tmp_path / "old", "7.1")))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("JAVA_HOME", str(java.path.parents[1]))
    with pytest.raises(SettingsError, match=f"is Java {java.version}, which is too old"):
        find_java(inspect_game(release(tmp_path / "new", "7.1", needs_java=java.version + 1)))


def test_inspecting_does_not_load_the_engine():
    code = "import sys, agents.games.fightingice.installation; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_7_without_its_data_names_the_second_download(tmp_path):
    shutil.rmtree(release(tmp_path, "7.1") / "data")
    with pytest.raises(SettingsError, match=r"resource-7\.1\.zip"):
        inspect_game(tmp_path)


@pytest.mark.parametrize(
    ("system", "fitting", "other"),
    [("win32", "amd64", "x86"), ("darwin", "arm64", "amd64"), ("linux", "amd64", "arm64")],
)
def test_a_java_that_cannot_open_7s_window_is_refused(system, fitting, other):
    game = Installation(Path(), "7.1", 17, (), ())
    check_window(game, Java(Path("java"), 21, fitting), system)
    with pytest.raises(SettingsError, match=f"needs a Java for {fitting}"):
        check_window(game, Java(Path("java"), 21, other), system)
