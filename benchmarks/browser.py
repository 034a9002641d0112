"""The client: frame times, growth over a long game, and how long bots keep a player waiting.

usage: python -m benchmarks.browser [frames] [growth] [pace]
"""

import contextlib
import itertools
import json
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator

from playwright.sync_api import Browser, CDPSession, Page

from tools import positions, programs, showroom

_SLOWDOWN = 4
_FRAME_MS = 17
_ROUNDS = 40
_WAIT_SECONDS = 5
_MOVES = re.compile("^(Buy|Pass|Reject|Raise and pay|Roll|End turn|Decline)")

#: Keeps the time between frames whenever a token is on the move.
_WATCH_FRAMES = """() => {
  window.frameTimes = [];
  const pieces = document.querySelector(".tokens");
  let last = 0;
  const frame = (now) => {
    if (last) frameTimes.push(now - last);
    last = pieces.getAnimations({ subtree: true }).length ? now : 0;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}"""


def _play(page: Page) -> str:
    """Wait for a move of our own, and make the plainest one. Gives its name."""
    ready = page.locator(".mine .actions button:not([aria-disabled])", has_text=_MOVES)
    ready.first.wait_for(timeout=0)
    names = ready.all_text_contents()
    name = next((name for name in names if name.startswith("Pass")), names[-1])
    step = page.locator("[data-step]").get_attribute("data-step")
    ready.filter(has_text=name).click()
    page.locator(f"[data-step]:not([data-step='{step}'])").wait_for()
    return name


def _turn(page: Page) -> int:
    return int((page.locator(".turn small").last.text_content() or "").split()[1])


@contextlib.contextmanager
def _endless_game(browser: Browser) -> Iterator[Page]:
    """Against three fast bots at fast speed. Everyone is rich, so nobody ever goes out."""
    with showroom.server() as url, browser.new_context() as profile:
        page = profile.new_page()
        page.goto(url)
        page.get_by_role("button", name="Create a room").click()
        page.get_by_text("More settings").click()
        page.get_by_role("group", name="Speed").get_by_label("Fast").click()
        page.get_by_role("group", name="Turn timer").get_by_label("Off").click()
        for seat in range(1, 4):
            page.locator(".seat").nth(seat).click()
            page.get_by_role("button", name="Add bot").click()
            page.locator(".seat:not(.empty)").nth(seat).click()
            page.get_by_label("Speed of").select_option(label="Fast")
            page.keyboard.press("Escape")
        page.get_by_text("Money", exact=True).click()
        for setting in ("Starting cash", "GO salary"):
            page.get_by_label(setting).fill("10000")
            page.get_by_label(setting).press("Enter")
        page.get_by_role("button", name="Start the game").click()
        yield page


def frames(browser: Browser) -> None:
    record = positions.bots_game(positions.LONG_NAMES, seed="frames", turns=100)
    for width, height in ((390, 844), (1440, 900)):
        with showroom.server(hasty=False) as url, browser.new_context() as profile:
            page = profile.new_page()
            page.set_viewport_size({"width": width, "height": height})
            showroom.open_record(page, url, record)
            page.get_by_role("button", name="Menu").click()
            page.get_by_role("button", name="My seat").click()
            page.get_by_role("switch", name="Let a bot play for me").click()
            page.keyboard.press("Escape")
            session = profile.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
            page.evaluate(_WATCH_FRAMES)
            page.wait_for_timeout(90_000)
            times = page.evaluate("frameTimes")
        share = sum(ms <= _FRAME_MS for ms in times) / len(times)
        p95 = statistics.quantiles(times, n=20)[-1]
        print(
            f"{width}x{height}, CPU slowed {_SLOWDOWN} times: {share:.1%} of {len(times)} frames"
            f" within {_FRAME_MS} ms; p95 {p95:.1f} ms, longest {max(times):.0f} ms"
        )


def _heap(session: CDPSession) -> tuple[int, int]:
    """KiB of the script's data, and of compiled code, which grows while the compiler warms up."""
    chunks: list[str] = []

    def keep(event: dict[str, str]) -> None:
        chunks.append(event["chunk"])

    session.on("HeapProfiler.addHeapSnapshotChunk", keep)
    session.send("HeapProfiler.takeHeapSnapshot")
    session.remove_listener("HeapProfiler.addHeapSnapshotChunk", keep)
    snapshot = json.loads("".join(chunks))
    meta, nodes = snapshot["snapshot"]["meta"], snapshot["nodes"]
    fields, sizes = meta["node_fields"], Counter[str]()
    for at in range(0, len(nodes), len(fields)):
        sizes[meta["node_types"][0][nodes[at]]] += nodes[at + fields.index("self_size")]
    return (sizes.total() - sizes["code"] - sizes["native"]) // 1024, sizes["code"] // 1024


def growth(browser: Browser) -> None:
    with _endless_game(browser) as page:
        session = page.context.new_cdp_session(page)
        for turn in range(100, 501, 100):
            while _play(page) != "End turn" or _turn(page) < turn:
                pass
            page.get_by_role("button", name=_MOVES).first.wait_for()
            session.send("HeapProfiler.collectGarbage")
            data, code = _heap(session)
            counts = session.send("Memory.getDOMCounters")
            print(
                f"turn {_turn(page)}: {data} KiB of data, {code} KiB of compiled code,"
                f" {counts['nodes']} nodes, {counts['jsEventListeners']} listeners"
            )


def pace(browser: Browser) -> None:
    """Play against bots, at its defaults and with no skipping, in as many games as it takes."""
    waits: list[float] = []
    for seed in itertools.count():
        with showroom.server(seed=seed, hasty=False) as url, browser.new_context() as profile:
            page = profile.new_page()
            page.goto(url)
            page.get_by_role("button", name="Play against bots").click()
            waits += itertools.islice(_waits(page), _ROUNDS - len(waits))
        if len(waits) == _ROUNDS:
            break
    within = sum(wait <= _WAIT_SECONDS for wait in waits)
    print(
        f"three bots' turns: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s;"
        f" {within} of {len(waits)} rounds within {_WAIT_SECONDS} s"
    )


def _waits(page: Page) -> Iterator[float]:
    """From End turn to the next Roll, auctions and offers included, until someone goes out."""
    ended = None
    while True:
        page.locator(".mine .main-action").wait_for(timeout=0)
        main = page.locator(".main-action").text_content() or ""
        if main == "Go bankrupt" or page.locator(".player.out").count():
            return
        if ended and main.startswith("Roll"):
            yield time.monotonic() - ended
            ended = None
        pressed = time.monotonic()
        if _play(page) == "End turn":
            ended = pressed


def main() -> None:
    parts = {part.__name__: part for part in (frames, growth, pace)}
    executable = programs.chromium() or sys.exit("Chromium is missing. `make test` obtains it.")
    with showroom.browser(executable) as browser:
        for name in sys.argv[1:] or parts:
            parts[name](browser)


if __name__ == "__main__":
    main()
