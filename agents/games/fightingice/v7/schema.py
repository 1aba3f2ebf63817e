"""The protobuf fields that crowdfight uses, under its own names. Only numbers and types are on the wire.

The classes are made at import, because generated code is tied to one version of protobuf.
"""

from enum import IntEnum
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto


class Stage(IntEnum):
    INITIALIZE = 1
    PROCESSING = 3
    ROUND_END = 4
    GAME_END = 5


# Each field is `type name number`. A star marks a repeated one.
_MESSAGES = {
    "Box": "int32 left 1, int32 right 2, int32 top 3, int32 bottom 4",
    "Attack": """
        Box attack 1, int32 shot_speed_x 2, int32 shot_speed_y 3, Box box 4, int32 age 5, bool of_p1 6,
        int32 vx 7, int32 vy 8, int32 startup 9, int32 active 10, int32 damage 11, int32 guard_damage 12,
        int32 start_energy 13, int32 hit_energy 14, int32 guard_energy 15, int32 give_energy 16,
        int32 impact_x 17, int32 impact_y 18, int32 guard_stun 19, int32 type 20, bool knock_down 21,
        bool is_absent 24""",
    "Fighter": """
        int32 hp 2, int32 energy 3, int32 left 6, int32 top 8, int32 vx 10, int32 vy 11, int32 state 12,
        int32 action 13, bool front 14, bool control 15, Attack attack 16, int32 remaining 17,
        bool hit_confirm 18, int32 hit_count 22, int32 last_hit_frame 23""",
    "Frame": "Fighter* fighters 1, int32 frame 2, int32 round 3, Attack* projectiles 4, bool is_empty 5",
    "Result": "int32* hp 2, int32 frames 3",
    "Event": "int32 stage 1, Frame delayed 3, Frame newest 4, Result result 8",
    "Buttons": "bool A 1, bool B 2, bool C 3, bool U 4, bool R 5, bool D 6, bool L 7",
    "Greeting": "bool is_p1 1, string name 2",
    "MatchRequest": """
        string p1_character 1, string p2_character 2, string p1 3, string p2 4, int32 matches 5""",
    "MatchReply": "bool is_refused 1, string reason 2",
}


def _describe() -> FileDescriptorProto:
    file = FileDescriptorProto(name="crowdfight.proto", syntax="proto3")
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for kind, name, number in map(str.split, fields.split(",")):
            field = message.field.add(name=name, number=int(number))
            field.label = field.LABEL_REPEATED if kind.endswith("*") else field.LABEL_OPTIONAL
            if (kind := kind.removesuffix("*")) in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = FieldDescriptorProto.Type.Value(f"TYPE_{kind.upper()}")
    return file


_pool = descriptor_pool.DescriptorPool()
_pool.Add(_describe())


def _message_class(name: str) -> Any:
    return message_factory.GetMessageClass(_pool.FindMessageTypeByName(name))


Event = _message_class("Event")
Buttons = _message_class("Buttons")
Greeting = _message_class("Greeting")
MatchRequest = _message_class("MatchRequest")
MatchReply = _message_class("MatchReply")
