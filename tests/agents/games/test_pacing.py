import pytest

from agents.games.pacing import Pacer


class Clock:
    now = 0.0

    def sleep(self, seconds):
        self.now += seconds

    def pacer(self, speed=1):
        return Pacer(speed, clock=lambda: self.now, sleep=self.sleep)


def test_frames_keep_to_the_clock_however_long_the_thinking_takes():
    clock = Clock()
    pacer = clock.pacer(speed=2)
    for frame in range(120):
        clock.sleep(0.004 * (frame % 2))
        assert not pacer.wait()
    assert clock.now == pytest.approx(1)


def test_a_short_stall_makes_frames_late_and_is_caught_up():
    clock = Clock()
    pacer = clock.pacer()
    clock.sleep(3.5 / 60)
    assert [pacer.wait() for _ in range(4)] == [True, True, False, False]
    assert clock.now == pytest.approx(4 / 60)


def test_after_a_long_sleep_the_fight_carries_on_without_racing():
    clock = Clock()
    pacer = clock.pacer()
    clock.sleep(3600)
    assert [pacer.wait(), pacer.wait()] == [True, False]
    assert clock.now == pytest.approx(3600 + 1 / 60)
