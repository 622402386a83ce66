"""Real browsers. Any page that logs an error, or asks another host for anything, fails its test."""

import re
from urllib.parse import urlsplit

from tests.rig import fonts, needs
from tests.rig.server import ROOT

DESKTOP, TABLET = (1440, 900), (1024, 768)
PHONE, SMALL_PHONE = (390, 664), (320, 568)
LANDSCAPE, SMALL_LANDSCAPE = (844, 390), (667, 375)
SIZES = (DESKTOP, TABLET, PHONE, LANDSCAPE, SMALL_PHONE, SMALL_LANDSCAPE)
TV, SMALL_TV = (1920, 1080), (1280, 720)

# A name that is not localhost, so that pages get only what plain HTTP gets on a home network.
HOME_NETWORK = "party.test"

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def launch(playwright, *, bare=False):
    """A `bare` browser has no font but DejaVu."""
    return playwright.chromium.launch(
        executable_path=needs.program(
            "Chromium", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
        ),
        env=fonts.environment(bare=bare),
        args=[
            f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
            "--no-proxy-server",
            # Without a real one Chromium imitates a GPU, which is far slower than doing without.
            "--disable-gpu",
        ],
    )


class Visitors:
    """Opens pages, each in a browser profile of its own."""

    def __init__(self, chromium, server):
        self.chromium, self.server = chromium, server
        self.contexts, self.complaints, self._excused = [], [], []

    def __call__(self, path, size=DESKTOP, *, at=None, before=None, **options):
        phone = min(size) < 600
        context = self.chromium.new_context(
            base_url=f"http://{HOME_NETWORK}:{(at or self.server).port}",
            viewport={"width": size[0], "height": size[1]},
            is_mobile=phone,
            has_touch=phone,
            # Without a GPU, motion is most of what a page costs.
            **{"reduced_motion": "reduce", **options},
        )
        context.set_default_timeout(60_000)
        context.on("console", self._logged)
        context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        context.on("request", self._requested)
        self.contexts.append(context)
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    def as_host(self, path="/admin/", size=DESKTOP):
        """A page of admin, after logging in with the password that the server printed."""
        page = self(path, size)
        password = re.search(r"Admin password +(\S+)", self.server.output)[1]
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Log in").click()
        return page

    def excuse(self, words):
        """Allow the complaints that hold these words: the browser's own, about a fault we made."""
        self._excused.append(words)

    @property
    def unexcused(self):
        return [text for text in self.complaints if not any(w in text for w in self._excused)]

    def close(self):
        for context in self.contexts:
            context.close()

    def _logged(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _requested(self, request):
        address = urlsplit(request.url)
        if address.scheme != "data" and address.hostname not in (HOME_NETWORK, "127.0.0.1"):
            self.complaints.append(f"A request left for {request.url}")


def with_a_stopped_clock(page):
    """The page's timers then run only as far as the test says."""
    page.clock.install(time=0)
    page.clock.pause_at(1000)


def with_routing(page):
    """Chromium takes a moment to heed a page's first route, so this one comes before it loads."""
    page.route("**/never-asked-for", lambda route: route.abort())


def serious_faults(page):
    """What axe-core finds serious or critical on the page, or in the sheet that covers it."""
    axe = needs.file("axe-core", ROOT, "node_modules/axe-core/axe.min.js")
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text(encoding="utf-8"))
    run = """axe.run(
        document.querySelector("dialog:modal") ?? document, { resultTypes: ["violations"] }
    )"""
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in page.evaluate(run)["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
