"""Frames from a key press on the control page to its move. It fails if the median is over three.

python -m benchmarks.key_delay
"""

import asyncio
import sys
from statistics import median

from playwright.async_api import async_playwright

from tests.browser import find_chromium
from tests.key_delay import delays_of_taps
from tests.running_show import empty_home

TAPS = 30
MOST_FRAMES = 3


async def measure() -> list[int]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        return await delays_of_taps(await browser.new_page(), TAPS)


if __name__ == "__main__":
    with empty_home():
        delays = asyncio.run(measure())
    print(f"Median {median(delays):g} frames, from {min(delays)} to {max(delays)}, in {TAPS} taps.")
    sys.exit(median(delays) > MOST_FRAMES)
