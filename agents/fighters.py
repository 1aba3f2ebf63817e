"""Finding the characters' folders, and reading how viewers see each. Needs no engine."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from agents.plan import FightPlan, characters_folder
from common.errors import SettingsError
from common.model import LONGEST_NAME
from common.toml_files import read_toml

FORMAT = "crowdfight-fighter/1"
OWN_CHARACTERS = Path(__file__).parent / "engine" / "characters"
OWN_FIGHTERS = ("NOVA", "ROOK", "VESPER", "JINX")
ALL_ROUNDER = "KESTREL"  # of matches, studies and people, and so of the figures that were measured with them

_FILE = "fighter.toml"


def _colour(text: str) -> str:
    digits = re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text.strip().lower())
    if not digits:
        raise ValueError('write a colour as a colour picker gives it, such as "#ff9330"')
    return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1]))


_Colour = Annotated[str, AfterValidator(_colour)]
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]

Hat = Literal[
    "antlers", "antennae", "bow", "bunny", "chef", "cone", "duck", "feathers", "flower",
    "mohawk", "mushroom", "pompom", "propeller", "sprout", "teacup", "topper", "umbrella", "unicorn",
]  # fmt: skip
Mask = Literal["bandit", "beard", "goggles", "moustache", "nose", "scarf"]
Pattern = Literal["checks", "dots", "hoops", "slashes", "stars", "stripes", "zigzag"]
_Title = Literal[  # keys of the pages' words
    "title_rookie", "title_scrapper", "title_contender", "title_veteran", "title_master", "title_legend"
]


class Colours(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cloth: _Colour
    trim: _Colour
    skin: _Colour
    hair: _Colour


class Look(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: _Name
    tagline: Annotated[str, StringConstraints(max_length=40)] = ""
    ultimate: _Name | None = None
    body: Literal["android", "brawler", "witch", "cat", "karateka"]
    colours: Colours
    mirror_colours: Colours | None = None
    build: Literal["lean", "heavy", "giant"] | None = None
    head: Literal["bull", "cobra", "hood", "helm", "crown"] | None = None
    outfit: Literal["fur", "scales", "robe", "plate", "spikes"] | None = None
    back: Literal["tail", "scythe", "axe", "wings"] | None = None
    cape: _Colour | None = None
    eyes: _Colour | None = None
    aura: _Colour | None = None
    hat: Hat | None = None
    mask: Mask | None = None
    pattern: Pattern | None = None
    prizes: tuple[Literal["medal", "boots", "epaulettes", "halo"], ...] = ()
    belt: bool = False
    title: _Title | None = None


def character_folders(folder: Path | None) -> dict[str, Path]:
    """By name in capitals: crowdfight's own, and those in `folder`, which replace any of the same name."""
    if folder is not None and not folder.is_dir():
        raise SettingsError(f"There is no folder {folder}. Give --characters a folder of NAME/Motion.csv.")
    return _folders_in(OWN_CHARACTERS) | _folders_in(folder)


def characters_of(plan: FightPlan) -> dict[str, Path]:
    """The folders of all that the plan's game has. A real game has only its own."""
    if plan.is_built_in:
        return character_folders(plan.characters)
    return _folders_in(characters_folder(None, plan.game_dir) or plan.characters)


def _folders_in(parent: Path | None) -> dict[str, Path]:
    files = sorted(parent.glob("*/Motion.csv")) if parent else []
    return {file.parent.name.upper(): file.parent for file in files}


def misplaced_characters(folder: Path | None) -> list[str]:
    """A sentence for each that was meant to be in `folder`, and is not found there."""
    if folder is None:
        return []
    if (folder / "Motion.csv").exists():
        return [
            f"{folder} is itself a character's folder. Give --characters the one around it, {folder.parent}."
        ]
    homes = (look.parent for look in sorted(folder.glob(f"*/{_FILE}")))
    fix = "Copy all the files of a fighter's folder."
    return [f"{home} has no Motion.csv. {fix}" for home in homes if not (home / "Motion.csv").exists()]


def find_character(name: str, folder: Path | None) -> Path:
    homes = character_folders(folder)
    if name.upper() not in homes:
        raise SettingsError(
            f"There is no character {name}; found {', '.join(sorted(homes))}. For the game's characters, "
            "give --game-dir a FightingICE folder, or --characters a folder of NAME/Motion.csv."
        )
    return homes[name.upper()]


def load_look(character_folder: Path) -> Look | None:
    """None for a character that brings no look, as the real game's do not."""
    path = character_folder / _FILE
    if not path.exists():
        return None
    return read_toml(path, Look, file_format=FORMAT, example=OWN_CHARACTERS / OWN_FIGHTERS[0] / _FILE)


def fighter_names(folder: Path | None) -> dict[str, str]:
    """Of each character that has a name of its own."""
    looks = {character: load_look(home) for character, home in character_folders(folder).items()}
    return {character: look.name for character, look in looks.items() if look}
