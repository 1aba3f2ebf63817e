"""Reading a whole Java `FrameData` as one line of JSON."""

import json
from typing import Any

from agents.engine.boxes import Box
from agents.games.fightingice.frame_reports import AttackReport, FighterReport, FrameReport
from agents.games.fightingice.v4.handles import Handles

# In the order of the reports' fields.
_BOX = "getLeft getRight getTop getBottom"
_ATTACK = """
    isPlayerNumber getCurrentFrame getCurrentHitArea getSpeedX getSpeedY getSettingHitArea getSettingSpeedX
    getSettingSpeedY getStartUp getActive getHitDamage getGuardDamage getImpactX getImpactY getGiveGuardRecov
    getAttackType getStartAddEnergy getHitAddEnergy getGuardAddEnergy getGiveEnergy isDownProp"""
_FIGHTER = """
    getHp getEnergy getLeft getTop getSpeedX getSpeedY getRemainingFrame getHitCount getLastHitFrame
    getAction getState isFront isControl isHitConfirm getAttack"""


class FrameReader:
    def __init__(self, gateway: Any) -> None:
        self._to_json = _compose(Handles(gateway))
        # One for each side, because each is served by its own thread.
        self._arguments = [gateway.new_array(gateway.jvm.java.lang.Object, 1) for _ in range(2)]

    def read(self, frame_data: Any, side: int) -> FrameReport | None:
        """None for the empty frames before a round's first. It takes two calls to Java."""
        self._arguments[side][0] = frame_data
        frame, round_, p1, p2, projectiles = json.loads(
            self._to_json.invokeWithArguments(self._arguments[side])
        )
        if frame < 0:
            return None
        return FrameReport(frame, round_, (_fighter(p1), _fighter(p2)), list(map(_attack, projectiles)))


def _compose(java: Handles) -> Any:
    def record(owner: str, getters: str, **inner: Any) -> Any:
        fields = ((java.getter(f"struct.{owner}", name), inner.get(name)) for name in getters.split())
        return java.record(*(field if then is None else java.chain(field, then) for field, then in fields))

    ordinal = java.getter("java.lang.Enum", "ordinal")
    box = record("HitArea", _BOX)
    attack = record("AttackData", _ATTACK, getCurrentHitArea=box, getSettingHitArea=box)
    fighter = java.if_present(
        record("CharacterData", _FIGHTER, getAction=ordinal, getState=ordinal, getAttack=attack)
    )
    return java.record(
        java.getter("struct.FrameData", "getFramesNumber"),
        java.getter("struct.FrameData", "getRound"),
        java.chain(java.getter_with("struct.FrameData", "getCharacter", True), fighter),
        java.chain(java.getter_with("struct.FrameData", "getCharacter", False), fighter),
        java.chain(java.getter("struct.FrameData", "getProjectiles"), java.each(attack)),
    )


def _fighter(values: list[Any]) -> FighterReport:
    return FighterReport._make([*values[:-1], _attack(values[-1])])


def _attack(values: list[Any]) -> AttackReport:
    of_p1, age, box, vx, vy, row_box, *row = values
    is_absent = age < 0 or not any(box)  # 4.5 has no flag for it, only a blank attack
    return AttackReport(is_absent, of_p1, age, Box(*box), vx, vy, Box(*row_box), *row)
