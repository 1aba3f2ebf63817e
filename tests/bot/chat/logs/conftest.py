import pytest

from bot.chat.logs.reading import read_log
from bot.crowd.teller import Teller
from bot.crowd.words import VoteWords


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a log, from a file whose name says nothing."""

    def read(content):
        path = tmp_path / "log"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(path, Teller(VoteWords()))

    return read
