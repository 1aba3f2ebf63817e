"""Real browsers for page tests. A module sets `pytestmark = in_browser` and asks for `page`."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest
import pytest_asyncio
from aiohttp.test_utils import unused_port
from playwright.async_api import async_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FULL_HD = {"width": 1920, "height": 1080}

# A module's tests share one Chromium, and so one event loop.
in_browser = pytest.mark.asyncio(loop_scope="module")
browser_fixture = pytest_asyncio.fixture(loop_scope="module")
# Chromium 102 stands in for the 103 of OBS 28 to 30.
also_in_old_chromium = pytest.mark.parametrize("page", ["current", "102"], indirect=True)
# Playwright's own scripts need this method of Chromium 105. Only a selector engine can run code among them.
ADD_CHECK_VISIBILITY = """(() => {
    Element.prototype.checkVisibility ??= function () { return this.getClientRects().length > 0; };
    return { query() {}, queryAll() {} };
})()"""


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


def _lack(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    path = find_chromium()
    if path is None:
        _lack("Chromium on PATH")
    async with async_playwright() as playwright:
        await playwright.selectors.register("unused", ADD_CHECK_VISIBILITY, content_script=True)
        chromium = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        await chromium.close()


@asynccontextmanager
async def _current_page(browser):
    async with await browser.new_context() as context:
        yield await context.new_page()


@asynccontextmanager
async def _old_page(browser):
    """Qt opens no pages for Playwright, so each test has its own process."""
    if find_spec("PySide6") is None:
        _lack("Chromium 102, from the dev extra on Python 3.11")
    script, port = Path(__file__).with_name("old_chromium.py"), unused_port()
    process = await asyncio.create_subprocess_exec(
        sys.executable, script, str(port), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        await process.stdout.readuntil(b"Loaded")
        old = await browser.browser_type.connect_over_cdp(f"http://127.0.0.1:{port}", no_defaults=True)
        (tab,) = old.contexts[0].pages
        assert "Chrome/102." in await tab.evaluate("navigator.userAgent")
        yield tab
    finally:
        process.kill()
        await process.wait()


def _is_fault(message):
    """The browser logs a refused command as an error, though the page expects it."""
    is_refusal = "/api/" in message.location["url"] and "status of 4" in message.text
    return message.type == "error" and not is_refusal


@browser_fixture
async def page(browser, request):
    """A 1920x1080 page. The test fails if it leaves anything in `page.errors`, the console's errors."""
    is_old = getattr(request, "param", None) == "102"
    async with (_old_page if is_old else _current_page)(browser) as tab:
        await tab.set_viewport_size(FULL_HD)
        tab.errors = []
        tab.on("console", lambda message: _is_fault(message) and tab.errors.append(message.text))
        tab.on("pageerror", lambda error: tab.errors.append(str(error)))
        yield tab
    assert tab.errors == []
