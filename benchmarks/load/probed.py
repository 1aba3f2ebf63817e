"""`crowdfight`, with a thread that leaves the number of live asyncio tasks in a file."""

import asyncio
import gc
import threading
import time

from bot.cli import main
from common.stored_files import user_folder

TASKS_FILE = "tasks.txt"


def _count_tasks() -> None:
    loops: list[asyncio.AbstractEventLoop] = []
    while True:
        time.sleep(1)
        loops = loops or [each for each in gc.get_objects() if issubclass(type(each), asyncio.BaseEventLoop)]
        draft = user_folder() / "draft.txt"
        draft.write_text(str(sum(len(asyncio.all_tasks(loop)) for loop in loops)))
        draft.replace(user_folder() / TASKS_FILE)


if __name__ == "__main__":
    threading.Thread(target=_count_tasks, daemon=True).start()
    main()
