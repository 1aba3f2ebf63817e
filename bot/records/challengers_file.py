"""The file in which each person's level and score last from night to night. It waits for the disk."""

import json
import logging
from collections import deque

from filelock import FileLock
from pydantic import TypeAdapter

from bot.show.challenger import Challenger, Lesson
from common.model import Health
from common.stored_files import NewerFormatError, is_format, make_folder, replace_file, set_aside, user_folder

_log = logging.getLogger(__name__)

FORMAT = "crowdfight-challengers/1"

_LOCK_SECONDS = 2
_PEOPLE = TypeAdapter(dict[str, Challenger])


class ChallengersFile:
    """No trouble with it stops a show."""

    def __init__(self) -> None:
        self.path = user_folder() / "challengers.json"
        self.health: Health | None = None  # until there has been trouble

    def load(self) -> dict[str, Challenger]:
        try:
            return self._read()
        except (OSError, NewerFormatError) as error:
            self._note_failure(error)
            return {}

    def save(self, lessons: deque[Lesson]) -> None:
        """Takes them once they are safe. They go onto what the file holds now, since shows may share it."""
        if not (taken := list(lessons.copy())):
            return
        try:
            make_folder(self.path.parent)
            with FileLock(self.path.with_suffix(".lock"), _LOCK_SECONDS):
                known = self._read()
                for lesson in taken:
                    known = lesson.applied_to(known)
                stored = {"format": FORMAT, "people": _PEOPLE.dump_python(known)}
                replace_file(self.path, json.dumps(stored, indent=1).encode())
        except (OSError, NewerFormatError) as error:
            self._note_failure(error)
            return
        for _ in taken:
            lessons.popleft()
        if self.health and self.health.state == "lost":
            self.health = Health("ok")

    def _read(self) -> dict[str, Challenger]:
        try:
            stored = json.loads(self.path.read_bytes())
            if is_format(stored["format"], FORMAT, self.path.name):
                return _PEOPLE.validate_python(stored["people"])
        except FileNotFoundError:
            return {}
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
        damage = f"The file of your level and score was damaged, and is now {set_aside(self.path).name}"
        self._note(Health("degraded", f"{damage} in your folder. Both start again."))
        return {}

    def _note_failure(self, error: OSError | NewerFormatError) -> None:
        cause = f"{self.path.name}: {error.strerror or 'in use'}." if isinstance(error, OSError) else error
        self._note(Health("lost", f"Your level and score are not being kept. {cause}"))

    def _note(self, health: Health) -> None:
        if health != self.health:
            self.health = health
            _log.warning("%s", health.detail)
