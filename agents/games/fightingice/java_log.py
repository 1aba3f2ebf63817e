"""Making sense of the game's console, the only place where it tells of a thread that died."""

import re

_UNCAUGHT = re.compile(r'Exception in thread "(.*?)" (.*)')
_STACK_FRAME = re.compile(r"\s+at (?:\S*/)?(\S+)\(")
_LOADS_AI = "loader.ResourceLoader.loadAI"
_CALLS_AI = "aiinterface.AIController."
# What the controller calls besides a Java AI: its own lists, a socket player, or Python through py4j.
_NOT_AN_AI = ("java.", "jdk.", "com.sun.", "service.", _CALLS_AI)
_MAX_QUOTE = 200


class JavaLog:
    """Fed line by line. Its findings are printable, and None until they are made."""

    def __init__(self) -> None:
        self.ai_error: str | None = None  # what killed a Java AI
        self.main_error: str | None = None  # what killed the game's main thread
        self.last_line = ""
        self._thread: str | None = None  # of the stack being printed, if its exception was not caught
        self._exception = self._callee = ""

    def read(self, line: str) -> None:
        if frame := _STACK_FRAME.match(line):
            self._read_stack_frame(frame[1])
        elif line.strip() and not line[0].isspace():
            self.last_line = "".join(filter(str.isprintable, line))[:_MAX_QUOTE]
            if not line.startswith("Caused by"):
                self._begin_stack()

    def _begin_stack(self) -> None:
        uncaught = _UNCAUGHT.search(self.last_line)
        self._thread, self._exception = uncaught.groups() if uncaught else (None, self.last_line)
        self._callee = ""
        if self._thread == "main":
            self.main_error = self._exception

    def _read_stack_frame(self, method: str) -> None:
        ai_threw = self._thread and method.startswith(_CALLS_AI) and not self._callee.startswith(_NOT_AN_AI)
        if ai_threw or method == _LOADS_AI:
            self.ai_error = self.ai_error or self._exception
        self._callee = method
