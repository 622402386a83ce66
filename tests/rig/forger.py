"""A page's socket, some of whose messages are changed on their way from the real server."""

import json


class Forger:
    def __init__(self, **changes):
        """For each type of message, the fields to replace. None drops it."""
        self.changes, self.latest, self._sockets = changes, {}, {}

    def intercept(self, page):
        page.route_web_socket("**/ws/**", self._connect)

    def repeat(self, type_, **fields):
        """Send the latest of this type again, and change these fields from now on."""
        self.changes[type_] = (self.changes.get(type_) or {}) | fields
        self._pass_on(self._sockets[type_], [self.latest[type_]])

    def _connect(self, socket):
        socket.connect_to_server().on_message(lambda text: self._pass_on(socket, json.loads(text)))

    def _pass_on(self, socket, messages):
        self.latest |= {message["type"]: message for message in messages}
        self._sockets |= {message["type"]: socket for message in messages}
        changed = [(message, self.changes.get(message["type"], {})) for message in messages]
        socket.send(json.dumps([one | fields for one, fields in changed if fields is not None]))
