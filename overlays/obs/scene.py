"""Set-up: create what is missing, and never move, restyle or delete what is there."""

from dataclasses import dataclass

from yarl import URL

from overlays.obs import meter
from overlays.obs.client import ALREADY_EXISTS, Obs, ObsError, RefusedError
from overlays.obs.parts import HEIGHT, WIDTH, Part, Settings

SCENE, OVERLAY, ARENA = "crowdfight", "crowdfight overlay", "crowdfight arena"
PAGE_OF = {OVERLAY: "overlay", ARENA: "arena"}

_BROWSER = "browser_source"
_TO_MIXER = "reroute_audio"  # "Control audio via OBS". Without it a page plays on the computer's speakers


@dataclass(frozen=True)
class Installed:
    browser_sources: tuple[str, ...]
    meter_sources: frozenset[str]  # those that change, also of a meter left from a show without pages
    changes: tuple[str, ...]  # as sentences


def set_up(
    obs: Obs, pages: str | None, *, arena: bool, listens_on: str = "", may_show: bool = True
) -> Installed:
    """`pages` is their address on this computer. Without it, or a browser source, OBS gets the meter.

    If their server `listens_on` every address, OBS is given the one by which it reaches this computer.
    With `may_show`, a new scene is put into the one that the streamer has selected.
    """
    kinds = obs.call("GetInputKindList")["inputKinds"]
    our_hosts = {URL(pages or "").host, obs.local_address}
    if pages and listens_on == ("::" if ":" in obs.local_address else "0.0.0.0"):
        pages = str(URL(pages).with_host(obs.local_address))
    if pages and _BROWSER in kinds:
        parts = [_page(ARENA, f"{pages}/arena", fps=60)] if arena else []
        parts.append(_page(OVERLAY, f"{pages}/overlay", **{_TO_MIXER: True}))
    else:
        text, colour = _kind(kinds, "text_gdiplus", "text_ft2_source"), _kind(kinds, "color_source")
        parts = meter.parts(text, colour, is_mac=obs.call("GetVersion").get("platform") == "macos")
    changes = _add_scene(obs, may_show=may_show)
    present = {source["inputName"] for source in obs.call("GetInputList")["inputs"]}
    for depth, part in enumerate(parts):
        if part.name not in present:
            _add(obs, part, depth)
            changes.append(f"Added the source {part.name!r}.")
        elif part.kind == _BROWSER:
            found = obs.call("GetInputSettings", inputName=part.name)["inputSettings"]
            changes += _follow_pages(obs, part, found, our_hosts) + _route_sound(obs, part, found)
    present |= {part.name for part in parts}
    return Installed(
        browser_sources=tuple(part.name for part in parts if part.kind == _BROWSER),
        meter_sources=frozenset(present.intersection(meter.readings(None))),
        changes=tuple(changes),
    )


def _page(name: str, url: str, **settings: int) -> Part:
    return Part(name, _BROWSER, {"url": url, "width": WIDTH, "height": HEIGHT, **settings})


def _kind(kinds: list[str], *prefixes: str) -> str:
    """A kind's name ends in a version, which differs between releases of OBS."""
    for prefix in prefixes:
        for kind in kinds:
            if kind.startswith(prefix):
                return kind
    raise ObsError(
        "lacks text or colour sources",
        "This OBS lacks the text or colour sources that the meter needs. Install it from obsproject.com.",
    )


def _add_scene(obs: Obs, *, may_show: bool) -> list[str]:
    """Only a new scene is put on show, so one that the streamer took off stays off."""
    scenes = obs.call("GetSceneList")
    if any(scene["sceneName"] == SCENE for scene in scenes["scenes"]):
        return []
    _create_scene(obs)
    # In Studio Mode the selected scene is the preview, and the program is on air.
    current = scenes.get("currentPreviewSceneName") or scenes.get("currentProgramSceneName")
    if not (current and may_show):
        return [f"Added the scene {SCENE!r}."]
    obs.call("CreateSceneItem", sceneName=current, sourceName=SCENE)
    return [f"Added the scene {SCENE!r}, and put it on top in {current!r}."]


def _create_scene(obs: Obs) -> None:
    try:
        obs.call("CreateScene", sceneName=SCENE)
    except RefusedError as error:
        if error.code != ALREADY_EXISTS:
            raise
        raise ObsError(
            f"a source is named {SCENE}",
            f"OBS has a source named {SCENE!r}, and the show's scene needs that name. Rename the source.",
        ) from None


def _add(obs: Obs, part: Part, depth: int) -> None:
    video = obs.call("GetVideoSettings")
    top = len(obs.call("GetSceneItemList", sceneName=SCENE)["sceneItems"])
    settings = part.settings | meter.readings(None).get(part.name, {})
    created = obs.call(
        "CreateInput", sceneName=SCENE, inputName=part.name, inputKind=part.kind, inputSettings=settings
    )
    item = {"sceneName": SCENE, "sceneItemId": created["sceneItemId"]}
    transform = part.transform(video["baseWidth"], video["baseHeight"])
    obs.call("SetSceneItemTransform", **item, sceneItemTransform=transform)
    if depth < top:  # a repaired panel must not cover its text, nor the arena the overlay
        obs.call("SetSceneItemIndex", **item, sceneItemIndex=depth)


def _follow_pages(obs: Obs, part: Part, settings: Settings, our_hosts: set[str | None]) -> list[str]:
    """The page moves with --host and --port. Another host is the streamer's choice, as are its options."""
    wanted = URL(part.settings["url"])
    try:
        found = URL(settings.get("url", ""))
    except ValueError:
        return []
    if found.authority == wanted.authority or found.host not in our_hosts or found.path != wanted.path:
        return []
    url = found.with_host(wanted.host or "").with_port(wanted.port)
    obs.call("SetInputSettings", inputName=part.name, inputSettings={"url": str(url)})
    return [f"Pointed {part.name!r} at {wanted.origin()}."]


def _route_sound(obs: Obs, part: Part, settings: Settings) -> list[str]:
    """OBS lists only the settings that somebody has made, so one that the streamer unticked stays off."""
    if _TO_MIXER not in part.settings or _TO_MIXER in settings:
        return []
    obs.call("SetInputSettings", inputName=part.name, inputSettings={_TO_MIXER: True})
    return [f"Sent the sound of {part.name!r} to the Audio Mixer."]
