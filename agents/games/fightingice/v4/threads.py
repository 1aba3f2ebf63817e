"""Watching the game's threads, and getting past the freeze of its lock-step mode.

The main thread wakes each AI's thread once a frame, then waits for both. If one is not yet back in its
own wait, it misses the signal, and all three wait for ever. The game's own wake-up call would rouse both
AIs, and the one that was not stuck would see every later frame one too early. Interrupting the stuck
thread alone ends its wait just as the signal would have.
"""

from typing import Any

from agents.engine.constants import UNSEEN_FRAMES
from agents.games.fightingice.v4.fields import java_field

_MAX_THREADS = 256


class GameThreads:
    def __init__(self, gateway: Any, ai_sides: list[int]) -> None:
        self._gateway, self._ai_sides = gateway, ai_sides
        thread_class = gateway.jvm.java.lang.Thread
        threads = gateway.new_array(thread_class, _MAX_THREADS)
        count = thread_class.currentThread().getThreadGroup().enumerate(threads)
        self._main = next(threads[index] for index in range(count) if threads[index].getName() == "main")
        self._inputs = gateway.jvm.manager.InputManager.getInstance()
        self._controllers_field = java_field(gateway, "manager.InputManager.ais")
        self._queue_field = java_field(gateway, "aiinterface.AIController.framesData")
        self._ais: dict[int, tuple[Any, Any]] | None = None  # by side: the thread and its queue of frames
        self._suspects: set[int] = set()

    def find_ais(self, *, has_called: bool) -> bool:
        """They all run once one has been called, or the main thread waits for them."""
        if self._ais is None and (has_called or self._is_waiting(self._main)):
            controllers = self._controllers_field.get(self._inputs)
            threads = {side: controllers[side] for side in self._ai_sides} if controllers else {}
            ais = {side: (ai, self._queue_field.get(ai)) for side, ai in threads.items() if ai is not None}
            if has_called or (ais and all(ai.isAlive() for ai, _ in ais.values())):
                self._ais = ais
        return self._ais is not None

    def dead_sides(self) -> list[int]:
        ais = self._ais or {}
        return [side for side in self._ai_sides if side not in ais or not ais[side][0].isAlive()]

    def note_progress(self) -> None:
        self._suspects = set()

    def wake_stuck_ais(self) -> None:
        """Only those found stuck twice with no progress between: one look can fall inside a sound frame."""
        ais = self._ais or {}
        stuck = {side for side, (thread, queue) in ais.items() if self._is_stuck(thread, queue)}
        for side in stuck & self._suspects:
            ais[side][0].interrupt()
        self._suspects = stuck - self._suspects

    def _is_stuck(self, thread: Any, queue: Any) -> bool:
        def has_unread_frame() -> bool:
            return bool(queue.size() > UNSEEN_FRAMES)

        return (
            has_unread_frame()
            and self._is_waiting(self._main)
            and not thread.isInterrupted()
            and self._is_waiting(thread)
            and has_unread_frame()
        )

    def _is_waiting(self, thread: Any) -> bool:
        state = thread.getState()
        name = state.toString()
        self._gateway.detach(state)
        return bool(name == "WAITING")
