"""Plain HTTP requests that keep cookies, as a browser does, and can name any Host."""

import http.client
import json
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.rig.pictures import Upload


def password_of(server):
    """Admin's password, which the server must have printed exactly once."""
    (password,) = re.findall(r"Admin password +(\S+)", server.output)
    return password


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


class Visitor:
    def __init__(self, port, tls=None, source="127.0.0.1", **headers):
        self.port, self.tls, self.source, self.headers = port, tls, source, headers
        self.cookies = SimpleCookie()

    @property
    def cookie(self):
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, body, **headers):
        self.get("/admin/login/")
        token = {"X-CSRFToken": self.cookies["csrftoken"].value}
        return self._ask("POST", path, body, {**token, **headers})

    def give_name(self, name, **headers):
        return self.post("/api/guest", json.dumps({"name": name}), **headers)

    def log_in(self, password, **headers):
        form = urlencode({"username": "admin", "password": password, "next": "/admin/"})
        self.post(
            "/admin/login/", form, Content_Type="application/x-www-form-urlencoded", **headers
        )
        return self.get("/admin/").status == 200

    def start_night(self):
        """In admin. Returns the address of its logo's form."""
        form = {"key": uuid4(), "heads": 1, "title": "Gala", "stack": 1000, "pace": 1}
        form |= {"minimum": 5, "maximum": 500, "betting_seconds": 20}
        form |= {"game": "standard", "squeeze": "holder"}
        page = self._send_form("/admin/pit/nights/start/", form).headers["Location"]
        return f"/admin/pit/nights/{re.search('[0-9]+', page)[0]}/logo/"

    def upload(self, path, content):
        return self._send_form(path, {"key": uuid4(), "logo": Upload(content)})

    def logo(self, path):
        """The picture that the form at this address shows."""
        return self.get(re.search(r'src="(.*\.webp)"', self.get(path).text)[1]).body

    def _send_form(self, path, form):
        return self.post(path, encode_multipart(BOUNDARY, form), Content_Type=MULTIPART_CONTENT)

    def _ask(self, method, path, body, headers):
        headers = {"Cookie": self.cookie, **self.headers, **headers}
        options = {"timeout": 20, "source_address": (self.source, 0)}
        host = "::1" if ":" in self.source else "127.0.0.1"
        if self.tls:
            link = http.client.HTTPSConnection(host, self.port, context=self.tls, **options)
        else:
            link = http.client.HTTPConnection(host, self.port, **options)
        try:
            link.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            response = link.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(line)
            return Answer(response.status, response.headers, response.read())
        finally:
            link.close()
