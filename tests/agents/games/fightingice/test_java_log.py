import pytest

from agents.games.fightingice.java_log import JavaLog

CONTROLLER = "\tat aiinterface.AIController.run(AIController.java:9)"


def reading(*lines):
    console = JavaLog()
    for line in lines:
        console.read(line)
    return console


@pytest.mark.parametrize(
    "lines",
    [
        ['Exception in thread "Thread-2" Oops', CONTROLLER],
        [
            'Exception in thread "Thread-2" Oops',
            "\tat java.base/java.util.List.get(L.java:1)",
            "\tat Bot.think(B.java:1)",
            CONTROLLER,
        ],
        [
            'Exception in thread "main" Oops',
            "\tat Bot.initialize(B.java:1)",
            "\tat aiinterface.AIController.initialize(A.java:1)",
        ],
        [
            "Oops",
            "\tat java.base/java.lang.ClassLoader.loadClass(C.java:1)",
            "\tat loader.ResourceLoader.loadAI(R.java:1)",
        ],
    ],
    ids=["lacks a method", "throws", "throws on the main thread", "cannot be loaded"],
)
def test_the_death_of_a_java_ai_is_recognised(lines):
    assert reading(*lines).ai_error == "Oops"


@pytest.mark.parametrize(
    "lines",
    [
        ["java.lang.Exception: caught and printed", "\tat Bot.think(B.java:1)", CONTROLLER],
        [
            'Exception in thread "helper" Oops',
            "\tat Bot.ponder(B.java:1)",
            "java.lang.InterruptedException",
            CONTROLLER,
        ],
        ['Exception in thread "Thread-1" Oops', "\tat service.SocketPlayer.processing(S.java:1)", CONTROLLER],
        [
            'Exception in thread "Thread-1" Oops',
            "\tat jdk.proxy2/jdk.proxy2.$Proxy3.input(Unknown Source)",
            CONTROLLER,
        ],
    ],
    ids=["survived", "a thread of its own", "our socket", "our callback"],
)
def test_other_stacks_are_not_blamed_on_it(lines):
    console = reading(*lines)
    assert (console.ai_error, console.main_error) == (None, None)


def test_what_is_quoted_is_short_and_printable():
    assert reading('Exception in thread "main" \x1b[2J' + "x" * 999).main_error == "[2J" + "x" * 170
