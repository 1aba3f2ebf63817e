"""python -m benchmarks.first_start

From starting the app with an empty user folder and cache, to its page and to a rehearsal's moving fight.
With DOWNLOAD_PROGRAM it measures that program. Rehearse is pressed at once. Linux only.
"""

import asyncio
import os
import time

from tests.running_app import RunningApp
from tests.running_show import empty_home


async def main() -> None:
    with empty_home() as folder:
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        began = time.monotonic()
        async with RunningApp() as app:
            await app.ask("state")
            print(f"The page: {time.monotonic() - began:.1f} s")
            await app.ask("rehearse")
            await app.state(lambda now: now["stage"]["hold"] is None)
            print(f"The countdown: {time.monotonic() - began:.1f} s")
            await app.state(lambda now: now["frames"])
            print(f"A moving fight: {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    asyncio.run(main())
