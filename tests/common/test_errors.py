import pickle

import pytest

from bot.chat.twitch.connection import LoginLostError, NoChannelError
from common.errors import Fix, SettingsError
from overlays.obs.client import RefusedError


@pytest.mark.parametrize(
    "error",
    [
        SettingsError("It is wrong.", Fix("Type this.", "Press that.")),
        LoginLostError("It is gone"),
        NoChannelError("ann", is_certain=False),
        RefusedError("GetVersion", 207, "busy"),
    ],
)
def test_an_error_reaches_another_process_whole(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
