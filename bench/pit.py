"""A host's browser: it fills in admin's own forms, and times what it is kept waiting."""

import secrets
import time
from html.parser import HTMLParser
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from bench.servers import Casino, Fault, Server


class Pit:
    def __init__(self, casino: Casino, server: Server) -> None:
        self._site = f"http://127.0.0.1:{server.port}"
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.page = ""
        """The address of the page that the last form led to."""
        password = secrets.token_hex()
        sign_up = f"User.objects.create_superuser('bench', password='{password}')"
        casino.run(*casino.command, "shell", "-c", sign_up)
        self.submit("/admin/login/?next=/admin/", username="bench", password=password)

    def submit(self, path: str, **typed: object) -> float:
        """The seconds from pressing the button to having the whole of the next page."""
        form = _Form()
        with self._browser.open(self._site + path) as page:
            form.feed(page.read().decode())
        began = time.monotonic()
        with self._browser.open(page.url, urlencode(form.fields | typed).encode()) as after:
            text = after.read().decode()
        seconds = time.monotonic() - began
        if after.url == page.url or 'class="error"' in text:
            raise Fault(f"Admin refused {path}")
        self.page = after.url
        return seconds

    def refresh(self) -> None:
        """As the page's own script does."""
        with self._browser.open(Request(self.page, headers={"X-Live": "1"})) as parts:
            parts.read()


class _Form(HTMLParser):
    """What a page's fields hold until something is typed."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, object] = {}
        self._select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = dict(attrs)
        name, value = has.get("name") or "", has.get("value") or ""
        if tag == "select":
            self._select = name
        elif tag == "option" and "selected" in has:
            self.fields[self._select] = value
        elif tag == "input" and has.get("type") not in ("checkbox", "radio"):
            self.fields[name] = value
        elif tag == "input" and "checked" in has:
            self.fields[name] = value or "on"
