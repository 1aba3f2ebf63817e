"""What a release offered must keep working, and the docs must keep in step with the code."""

import ast
import re
from pathlib import Path

import pytest

from bot.cli import COMMANDS
from bot.cli.parser import name_of, options_of
from overlays.web.guarded_server import WebServer
from overlays.web.page_server import FEEDS, PageServer
from overlays.web.survey_routes import survey_routes
from scripts import write_reference

PROJECT = Path(__file__).parents[1]
EVERY_COMMAND = [command for commands in COMMANDS.values() for command in commands]
DOCS = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]


def exported_names():
    for package in ("agents", "bot", "common", "overlays"):
        for file in (PROJECT / package).rglob("__init__.py"):
            module = ".".join(file.parent.relative_to(PROJECT).parts)
            if listed := re.search(r"^__all__ = (\[.*?\])", file.read_text(encoding="utf-8"), re.M | re.S):
                yield from (f"name {module}.{name}" for name in ast.literal_eval(listed[1]))


def routes():
    """All but the pages' own files."""
    show = PageServer(controls=None)._web._runner.app.router.routes()
    survey = WebServer(survey_routes(survey=None))._runner.app.router.routes()
    for server, served in (("show", show), ("survey", survey)):
        for route in served:
            path = route.resource.canonical
            if route.method != "HEAD" and not path.startswith("/static/"):
                paths = [path.format(page=page) for page in FEEDS] if "{page}" in path else [path]
                yield from (f"route {server} {route.method} {each}" for each in paths)


def offered():
    for command in EVERY_COMMAND:
        yield f"command {name_of(command)}"
        for option in options_of([command]):
            yield f"setting {option.variable}"
            if option.has_flag:
                yield f"flag {name_of(command)} {option.flag}"
    yield from routes()
    yield from exported_names()


def test_all_that_was_released_is_still_offered_and_nothing_is_offered_by_accident():
    """Add a line to released.txt for something new. Never take one out."""
    released = (PROJECT / "tests" / "fixtures" / "released.txt").read_text(encoding="utf-8").splitlines()
    assert set(offered()) == set(released)


@pytest.mark.parametrize("name", write_reference.FILES)
def test_the_settings_are_documented_as_they_are_declared(name):
    written = (PROJECT / name).read_text(encoding="utf-8")
    assert written == write_reference.FILES[name](), "run: python -m scripts.write_reference"


def test_the_example_file_is_valid_with_every_line_switched_on(crowdfight):
    example = (PROJECT / ".env.example").read_text(encoding="utf-8")
    Path(".env").write_text(example.replace("#CROWDFIGHT_", "CROWDFIGHT_"), encoding="utf-8")
    assert re.search(r"Settings +ok +\d\d in .env", crowdfight("doctor", "--port", 0).out)


@pytest.mark.parametrize("command", [name_of(command) for command in EVERY_COMMAND])
def test_every_commands_help_has_an_example_that_uses_its_own_flags(crowdfight, command):
    result = crowdfight(command, "--help")
    example = re.search(rf"^Example: crowdfight {command}\b.*", result.out, re.M)[0]
    assert result.status == 0
    assert all(f"\n  {flag}" in result.out for flag in re.findall(r"--[\w-]+", example))


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_docs_use_only_flags_that_exist(page):
    flags = {name_of(command): {option.flag for option in options_of([command])} for command in EVERY_COMMAND}
    for command, rest in re.findall(
        rf"crowdfight ({'|'.join(flags)})\b([^`\n|#]*)", page.read_text(encoding="utf-8")
    ):
        assert set(re.findall(r"--[a-z][\w-]*", rest)) <= flags[command] | {"--help"}


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_docs_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
