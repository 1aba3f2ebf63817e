"""Draws every action's pose on one picture, with its attack box.

python -m scripts.contact_sheet poses.png [--character NAME --characters DIR] [--role opponent]

The opponent is drawn in its colours for a mirror match.
"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from agents.engine.character_files import load_character
from agents.engine.views import describe_character
from agents.fighters import find_character, load_look
from overlays.web.inline import inline_modules
from tests.browser import find_chromium

MODULES = (*(f"arena/fighter/{name}.js" for name in ("costumes", "fighter", "motion")), "common/rules.js")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--character", default="NOVA")
    parser.add_argument("--characters", type=Path)
    parser.add_argument("--role", choices=("agent", "opponent"), default="agent")
    options = parser.parse_args()
    name, folder = options.character, options.characters
    sheet = describe_character(name, load_character(name, folder), load_look(find_character(name, folder)))

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.set_content(f"{inline_modules(*MODULES)}<canvas></canvas>")
        page.add_script_tag(path=Path(__file__).with_suffix(".js"), type="module")
        page.wait_for_function("window.drawContactSheet !== undefined")
        page.evaluate("([sheet, role]) => drawContactSheet(sheet, role)", [sheet, options.role])
        page.locator("canvas").screenshot(path=options.picture)


if __name__ == "__main__":
    main()
