from unittest.mock import create_autospec

import pytest

from overlays.controls import Controls


@pytest.fixture
def controls():
    """Records what the control page asks, and refuses a call that does not fit the protocol."""
    return create_autospec(Controls, instance=True)
