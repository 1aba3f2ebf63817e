"""OBS: putting the show's sources into it, and keeping them alive."""

from overlays.obs.address import ObsAddress
from overlays.obs.client import Obs, ObsError
from overlays.obs.link import ObsLink
from overlays.obs.scene import SCENE, set_up

__all__ = ["SCENE", "Obs", "ObsAddress", "ObsError", "ObsLink", "set_up"]
