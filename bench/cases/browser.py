"""The table's page in Chromium: frames in a payout and a squeeze.

`motion` runs headless with no GPU. A squeeze is the bend of a three-second drag. A payout runs from
the result to the next hand at a full table, and a whole hand from the close of bets. Its last
traces are left in `.bench/`.
"""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from playwright.sync_api import Browser, CDPSession, ElementHandle, Page, sync_playwright

from bench import frames, houses, play, report
from bench.frames import Frames
from bench.generator import generator
from bench.houses import House, Place, Plan
from bench.options import SCRATCH, Options
from bench.report import Verdict
from bench.servers import Fault

CHROMIUMS: Final = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
SCREENS: Final = {"desk": (1440, 900), "phone": (390, 664)}
SLOWED: Final = 4
# The first guest has the shoe, and so Banker's cards. Banker always wins, so that they keep it.
NATURAL, TIE = "2S 8H 3D QC ", "3S 8H 3D 8C "
EARLIER_HANDS: Final = 30
TO_NORMAL_PACE: Final = """
from table.play import pit
pit.change_table(Table.objects.get(slug="{slug}").pk, dict(pace=1))
"""
SQUEEZE_SECONDS: Final = 3
# Each scene's first and last mark.
SCENES: Final = {
    "Squeeze": ("bent", "bent"),
    "Payout": ("paying", "betting"),
    "Whole hand": ("dealing", "betting"),
}
DROPPED_UNDER_PERCENT: Final = 2
LONGEST_TASK_MS: Final = 50
# All five cost more to draw than a newcomer's one.
PIN_THE_ROADS: Final = """localStorage["baccarat.choices"] = '{"pinned": true}'"""
MARK_SCENES: Final = """() => {
  const card = document.querySelector(".held .card");
  const bends = new MutationObserver(() => card.dataset.bent && console.timeStamp("bent"));
  bends.observe(card, { attributeFilter: ["data-bent"] });
  const phases = new MutationObserver(() => console.timeStamp(document.body.dataset.phase));
  phases.observe(document.body, { attributeFilter: ["data-phase"] });
}"""

FIGURES: Final[list[tuple[str, Callable[[Frames], float]]]] = [
    ("Frames drawn", lambda seen: seen.drawn),
    ("Dropped", lambda seen: seen.dropped),
    ("Main thread, ms", lambda seen: seen.busy_ms),
    ("Longest task, ms", lambda seen: seen.longest_task_ms),
    ("Layouts", lambda seen: seen.layouts),
]


def motion(options: Options) -> Iterator[Verdict]:
    seen: dict[str, list[Frames]] = defaultdict(list)
    with launched() as chromium, houses.opened(options, "daphne", Plan(1, 1)) as house:
        for screen in SCREENS:
            for trace in _traces(chromium, house, screen, options.runs):
                (SCRATCH / f"trace-{screen}.json").write_bytes(trace)
                for scene, marks in SCENES.items():
                    found = frames.between(trace, *marks, restless=scene == "Squeeze")
                    seen[f"{scene}, {screen}"].append(found)
        report.table(
            f"Chromium {chromium.version} with no GPU, slowed {SLOWED} times",
            ["Scene", *(title for title, _ in FIGURES)],
            (
                [scene, *(report.spread(map(figure, runs)) for _, figure in FIGURES)]
                for scene, runs in seen.items()
            ),
        )
    for scene, runs in seen.items():
        if not scene.startswith("Whole hand"):
            yield from _verdicts(scene.lower(), runs)


def _verdicts(scene: str, runs: list[Frames]) -> Iterator[Verdict]:
    """Of all the runs together, so that a bad one counts."""
    dropped = sum(run.dropped for run in runs)
    share = 100 * dropped / (dropped + sum(run.drawn for run in runs))
    limit = DROPPED_UNDER_PERCENT
    yield Verdict(f"Frames dropped: {scene}", f"under {limit}%", f"{share:.1f}%", share < limit)
    longest, limit = max(run.longest_task_ms for run in runs), LONGEST_TASK_MS
    yield Verdict(
        f"Longest task: {scene}", f"at most {limit} ms", f"{longest:.0f} ms", longest <= limit
    )


def _traces(chromium: Browser, house: House, screen: str, runs: int) -> Iterator[bytes]:
    """Ten guests play, and the page is that of the one with the shoe."""
    assert house.casino
    casino = house.casino
    cards = casino.folder / "cards.txt"
    cards.write_text((NATURAL * 5 + TIE) * (EARLIER_HANDS // 6) + NATURAL * (runs + 2))
    casino.run(
        *casino.command, "open_table", screen, "--pace=0", "--stack=100000", f"--cards={cards}"
    )
    place = Place(slug=screen, pace=0, cookies=house.places[0]["cookies"])
    with generator(house.server) as load:
        # Roads with something on them cost more to draw.
        load.order("seat", places=[place])
        load.order("hands", seed=0, spread=play.RUSHED_SPREAD_MS, hands=EARLIER_HANDS, paid=True)
        casino.run(*casino.command, "shell", "--command", TO_NORMAL_PACE.format(slug=screen))
        with table_page(chromium, house, place, screen) as page:
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
            page.evaluate(MARK_SCENES)
            for seed in range(runs):
                chromium.start_tracing(page=page, categories=frames.CATEGORIES)
                load.order("hands", seed=seed, spread=1000, hands=1, paid=False)
                held = page.wait_for_selector('[data-whose="mine"] .held')
                assert held
                _squeeze(page, devtools, held)
                # Asked of the generator, since watching the page would add to its work.
                load.order("nextHand")
                time.sleep(0.5)
                yield chromium.stop_tracing()
        load.order("end")


def _squeeze(page: Page, devtools: CDPSession, held: ElementHandle) -> None:
    """Bend the first card all the way up, and tap the second.

    Chromium moves the finger, once a frame. Moves sent from here would each wait for an answer.
    """
    box = held.bounding_box()
    assert box
    x, y, way = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.9, box["height"] * 0.8
    drag = {"x": x, "y": y, "yDistance": -way, "speed": round(way / SQUEEZE_SECONDS)}
    devtools.send("Input.synthesizeScrollGesture", {**drag, "gestureSourceType": "touch"})
    time.sleep(1)
    page.mouse.click(x, y)


@contextmanager
def launched() -> Iterator[Browser]:
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if program is None:
        raise Fault("Chromium is not installed.")
    with sync_playwright() as playwright:
        # Without a real one Chromium imitates a GPU, which is far slower than doing without.
        flags = ["--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@contextmanager
def table_page(chromium: Browser, house: House, place: Place, screen: str) -> Iterator[Page]:
    site, (width, height) = f"http://127.0.0.1:{house.server.port}", SCREENS[screen]
    phone = screen == "phone"
    errors: list[Exception] = []
    with chromium.new_context(
        viewport={"width": width, "height": height},
        is_mobile=phone,
        has_touch=True,
        device_scale_factor=2 if phone else 1,
    ) as context:
        context.set_default_timeout(60_000)
        context.add_cookies([{"name": "guest", "value": place["cookies"][0], "url": site}])
        page = context.new_page()
        page.add_init_script(PIN_THE_ROADS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{site}/tables/{place['slug']}/")
        page.wait_for_selector("body[data-online]", state="attached")
        page.keyboard.press("q")  # A key allows sound, which has its own cost.
        if page.locator("dialog[open]").count():
            raise Fault("A sheet is open over the table.")
        yield page
    if errors:
        raise Fault(f"The page failed: {errors[0]}")
