import pytest

from bot.crowd.parser import ChatParser
from bot.crowd.words import VoteWords
from bot.records.logs.reading import read_log


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a log, from a file whose name says nothing."""

    def read(content, **columns):
        path = tmp_path / "log"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(path, ChatParser(VoteWords()), columns=columns)

    return read
