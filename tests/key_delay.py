"""Tapping a key on the control page of a real show, and counting the frames until its move starts."""

from tests.running_show import RunningShow

# Notes the newest frame at each key press, and the first frame of the move that P2 then starts.
WATCH_P2 = """() => {
    let newest;
    addEventListener("keydown", () => (window.press = { frame: newest.frame }), true);
    new WebSocket(`ws://${location.host}/ws/arena?kinds=sheets,frame`).onmessage = (event) => {
        const { kind, data } = JSON.parse(event.data);
        if (kind === "sheets") window.moves = data[1].moves;
        if (kind !== "frame") return;
        newest = data;
        const { action, remaining, control } = data.players[1];
        window.ready = action === "STAND" && control;
        if (!window.press || press.action || action === "STAND") return;
        const started = data.frame - (moves[action].length - 1 - remaining);
        Object.assign(press, { action, lag: started - press.frame });
    };
}"""


async def delays_of_taps(page, count):
    """In frames. A tap that the other fighter interrupts is made again."""
    words = ("demo", "--no-browser", "--opponent", "human", "--agent", "random", "--mode", "time")
    async with RunningShow(*words, "--break-seconds", 1) as show:
        await show.state(lambda state: state["frames"] > 0)
        await page.goto(show.url)
        await page.wait_for_selector("#play")
        await page.evaluate(WATCH_P2)
        delays = []
        for _ in range(2 * count):
            await page.wait_for_function("() => window.ready")
            await page.keyboard.press("x")
            await page.wait_for_function("() => press.action")
            if (press := await page.evaluate("press"))["action"] == "STAND_B":
                delays.append(press["lag"])
            if len(delays) == count:
                break
        await page.goto("about:blank")
    assert len(delays) == count, "most taps did not start their move"
    return delays
