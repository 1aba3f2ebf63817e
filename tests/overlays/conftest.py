from contextlib import contextmanager

import pytest

from bot.show.commands import parse_command


class Controls:
    """Notes the control page's commands, as the show would read them at time 0."""

    def __init__(self):
        self.commands = []

    @contextmanager
    def __call__(self):
        yield lambda text: self.commands.append(parse_command(text, 0))


@pytest.fixture
def controls():
    return Controls()
