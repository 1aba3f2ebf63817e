"""The set-up's step for OBS. It waits, so keep it off the event loop."""

from bot.settings.accounts import ObsSettings
from overlays.obs.address import ObsAddress
from overlays.obs.client import Obs, PasswordNeededError
from overlays.obs.scene import set_up


def look_for_obs(settings: ObsSettings) -> str:
    """Says what there is to do next, and changes nothing."""
    try:
        with _connect(settings) as obs:
            return (
                f"Found OBS {obs.version}. Select the scene that should hold the fight, and press Add to OBS."
            )
    except PasswordNeededError:
        return "Found OBS. It needs its password."


def add_to_obs(settings: ObsSettings, pages: str | None, *, listens_on: str, arena: bool) -> str:
    with _connect(settings) as obs:
        installed = set_up(obs, pages, listens_on=listens_on, arena=arena)
    done = installed.changes[0] if installed.changes else "OBS has the show already."
    if installed.browser_sources:
        return done
    return f"{done} This OBS has no browser source, so it shows a plain meter and not the fight."


def _connect(settings: ObsSettings) -> Obs:
    address = ObsAddress.parse(settings.obs) if settings.obs else ObsAddress()
    return Obs(address, settings.obs_password.get_secret_value())
