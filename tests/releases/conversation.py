"""Takes a conversation's steps at a real server, to record what is heard or to hold it to that."""

import json
import subprocess
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.releases.likeness import differences, pattern
from tests.rig.client import PATIENCE

# Longer than the server takes to notice a change that another process has made.
QUIET_SECONDS = 0.7
# It is always refused, but the table takes a turn for it, and so sees a host's order at once.
NUDGE = json.dumps({"type": "pass_shoe", "id": "nudge", "hand": 0})


class Broken(AssertionError):
    pass


class Ear:
    """One socket's messages, however they were put into frames. Its closing is the last."""

    def __init__(self, socket):
        self.socket, self.closed, self.heard = socket, False, []
        self._waiting, self._version = [], None

    def messages(self, seconds):
        deadline = time.monotonic() + seconds
        while self._waiting or self._receive(max(deadline - time.monotonic(), 0)):
            yield self._waiting.pop(0)

    def expect(self, recorded, seconds):
        """Read on to a message that is like this one."""
        faults = []
        for message in self.messages(seconds):
            if message["type"] == recorded["type"]:
                faults = list(differences(recorded, message))
                if not faults:
                    return
        raise Broken(f"`{recorded['type']}`: {'; '.join(faults) or 'it never came'}")

    def _receive(self, seconds):
        if self.closed:
            return False
        try:
            self._waiting = json.loads(self.socket.recv(seconds))
            self.heard += self._waiting
        except TimeoutError:
            return False
        except ConnectionClosed as closing:
            self.closed = True
            self._waiting = [{"type": "(closed)", "code": closing.rcvd and closing.rcvd.code}]
        for message in filter(lambda message: "version" in message, self._waiting):
            if message["type"] != "snapshot" and message["version"] != self._version + 1:
                raise Broken(f"version {message['version']} follows {self._version}")
            self._version = message["version"]
        return True


class Conversation(ExitStack):
    def __init__(self, server, cookies):
        super().__init__()
        self.server, self.cookies, self.ears = server, cookies, {}
        self.every_ear = []
        shell = ["shell", "-v0", "-c", "from tests.releases.orders import obey; obey()"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._host = self.enter_context(
            subprocess.Popen([*server.command, *shell], env=server.environment, **pipes)
        )

    def record(self, steps):
        for number, step in enumerate(steps, start=1):
            if "says" in step and step["says"]["type"] != "bend":
                step = {**step, "says": {**step["says"], "id": str(number)}}
            self._take(step)
            if "awaits" in step:
                coming = self.ears[step["who"]].messages(PATIENCE)
                heard = {step["who"]: [next(m for m in coming if m["type"] == step["awaits"])]}
            else:
                heard = self._until_quiet(silent="closes" in step)
            yield {**step, "heard": pattern(heard)}

    def replay(self, steps, seconds=PATIENCE):
        for number, step in enumerate(steps, start=1):
            self._take(step)
            if "host" in step:
                with suppress(ConnectionClosed):
                    [ear for ear in self.ears.values() if not ear.closed][-1].socket.send(NUDGE)
            for who, messages in step["heard"].items():
                try:
                    for recorded in messages:
                        self.ears[who].expect(recorded, seconds)
                except Broken as fault:
                    raise Broken(f"Line {number}, as heard by {who}: {fault}") from None

    def _until_quiet(self, *, silent):
        """A busy machine may be slow to begin, so silence counts only after something is heard."""
        heard, deadline = {}, time.monotonic() + PATIENCE
        while True:
            time.sleep(QUIET_SECONDS)
            news = [
                (who, message)
                for who, ear in self.ears.items()
                for message in ear.messages(0)
                if message["type"] != "heartbeat"
            ]
            for who, message in news:
                heard.setdefault(who, []).append(message)
            if not news and (heard or silent):
                return dict(sorted(heard.items()))
            assert time.monotonic() < deadline, "A step was not answered."

    def _take(self, step):
        who = step.get("who")
        if "host" in step:
            print(json.dumps(step["host"]), file=self._host.stdin, flush=True)
            assert self._host.stdout.readline() == "done\n", step["host"]
        elif "opens" in step:
            headers = {"Cookie": self.cookies[who]} if who in self.cookies else {}
            address = self.server.url.replace("http", "ws") + step["opens"]
            opening = connect(
                address,
                origin=self.server.url,
                additional_headers=headers,
                proxy=None,
                max_queue=None,
            )
            self.ears[who] = Ear(self.enter_context(opening))
            self.every_ear.append(self.ears[who])
        elif "says" in step:
            self.ears[who].socket.send(json.dumps(step["says"]))
        elif "closes" in step:
            self.ears.pop(who).socket.close()
