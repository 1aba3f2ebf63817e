"""Composing Java method handles through py4j, so that the JVM does in one call what would take hundreds.

Every handle here takes one Object and returns one.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any


class Handles:
    def __init__(self, gateway: Any) -> None:
        self._gateway = gateway
        invoke = gateway.jvm.java.lang.invoke
        self._combine, self._proxies = invoke.MethodHandles, invoke.MethodHandleProxies
        self._lookup = self._combine.publicLookup()
        self._object_to_object = invoke.MethodType.genericMethodType(1)
        self._class_named = gateway.jvm.py4j.reflection.ReflectionUtil.classForName
        self._boolean = gateway.jvm.java.lang.Boolean.TYPE
        self._objects = self._class_named("[Ljava.lang.Object;")
        self._to_text = self._find("java.util.Arrays", "toString", self._objects)

    def getter(self, owner: str, name: str) -> Any:
        return self._find(owner, name).asType(self._object_to_object)

    def getter_with(self, owner: str, name: str, flag: bool) -> Any:
        return self._bound(self._find(owner, name, self._boolean), flag)

    def chain(self, *handles: Any) -> Any:
        """Each is given the result of the one before."""
        return reduce(self._combine.filterReturnValue, handles)

    def record(self, *fields: Any) -> Any:
        """The text `[a, b, ...]` of what each field makes of the same object."""
        collect = self._to_text.asCollector(self._objects, len(fields))
        filtered = self._combine.filterArguments(collect, 0, self._array("invoke.MethodHandle", fields))
        all_from_first = self._gateway.new_array(self._gateway.jvm.int, len(fields))
        as_objects = filtered.asType(filtered.type().generic())
        return self._combine.permuteArguments(as_objects, self._object_to_object, all_from_first)

    def each(self, handle: Any) -> Any:
        """The text `[a, b, ...]` of what `handle` makes of each member of a collection."""
        function = self._class_named("java.util.function.Function")
        as_function = self._proxies.asInterfaceInstance(function, handle)
        return self.chain(
            self.getter("java.util.Collection", "stream"),
            self._bound(self._find("java.util.stream.Stream", "map", function), as_function),
            self.getter("java.util.stream.Stream", "toArray"),
            self._to_text.asType(self._object_to_object),
        )

    def if_present(self, handle: Any) -> Any:
        """Lets null pass by `handle`."""
        anything = self._class_named("java.lang.Object")
        is_null = self._find("java.util.Objects", "isNull", anything)
        return self._combine.guardWithTest(is_null, self._combine.identity(anything), handle)

    def _find(self, owner: str, name: str, *parameters: Any) -> Any:
        return self._lookup.unreflect(
            self._class_named(owner).getMethod(name, self._array("Class", parameters))
        )

    def _bound(self, method: Any, argument: Any) -> Any:
        bound = self._combine.insertArguments(method, 1, self._array("Object", [argument]))
        return bound.asType(self._object_to_object)

    def _array(self, kind: str, members: Sequence[Any]) -> Any:
        array = self._gateway.new_array(getattr(self._gateway.jvm, f"java.lang.{kind}"), len(members))
        for index, member in enumerate(members):
            array[index] = member
        return array
