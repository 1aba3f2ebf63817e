"""A real Chromium for page tests. A module sets `pytestmark = in_browser` and asks for `page`."""

import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")

# A module's tests share one Chromium, and so one event loop.
in_browser = pytest.mark.asyncio(loop_scope="module")
browser_fixture = pytest_asyncio.fixture(loop_scope="module")


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    path = find_chromium()
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs Chromium on PATH")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        await chromium.close()


@browser_fixture
async def page(browser):
    """A 1920x1080 page. The test fails if it leaves anything in `page.errors`, the console's errors."""
    context = await browser.new_context(viewport={"width": 1920, "height": 1080})
    tab = await context.new_page()
    tab.errors = []
    tab.on("console", lambda message: message.type == "error" and tab.errors.append(message.text))
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    yield tab
    await context.close()
    assert tab.errors == []
