"""WebKit, the engine of every iPhone's browser, on a screen of its own."""

import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.rig import fonts, needs
from tests.rig.server import eventually


@contextmanager
def webkit(folder, width, height):
    """A browser whose page is this size, and which keeps its own files in `folder`."""
    # With its usual padding the toolbar is wider than a phone.
    for toolkit in ("gtk-3.0", "gtk-4.0"):
        (folder / toolkit).mkdir()
        (folder / toolkit / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; }")
    driver = needs.program("WebKit", "WebKitWebDriver")
    browser = needs.file("WebKit", Path("/usr/lib"), "*/webkit2gtk-*/MiniBrowser")
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    xvfb = [needs.program("Xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = f":{screen.stdout.readline().strip()}"
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
        environment = {**fonts.environment(), **homes, "DISPLAY": display}
        # As in Chromium, imitating a GPU is far slower than doing without.
        environment["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"
        service = WebKitGTKService(driver, env=environment)
        browser = stack.enter_context(WebKitGTK(options=options, service=service))

        def fits():
            window = browser.get_window_size()
            page = browser.execute_script("return [innerWidth, innerHeight]")
            toolbar = window["height"] - page[1]
            browser.set_window_size(width, height + toolbar)
            return page == [width, height]

        browser.get("about:blank")
        eventually(fits)
        yield browser
