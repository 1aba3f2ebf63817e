"""Where crowdfight keeps the user's files."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """The folder of the login and the journals. It may not exist yet."""
    if home := os.environ.get("CROWDFIGHT_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path("crowdfight", appauthor=False)
