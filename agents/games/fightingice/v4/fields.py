"""Java fields by name, static and private ones too, which py4j cannot set or reach."""

from typing import Any


def java_field(gateway: Any, path: str) -> Any:
    """The `java.lang.reflect.Field` for `package.Class.field`."""
    owner, _, name = path.rpartition(".")
    field = gateway.jvm.py4j.reflection.ReflectionUtil.classForName(owner).getDeclaredField(name)
    field.setAccessible(True)
    return field
