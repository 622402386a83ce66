"""One database, the processes that serve it, and the guests who come. Any of it may be broken."""

import itertools
import json
from collections import defaultdict
from contextlib import contextmanager
from urllib.error import HTTPError

import psutil

from tests.faults import promise
from tests.faults.guests import Guest
from tests.rig.client import PATIENCE, guest_cookie
from tests.rig.server import Server, eventually, http

OPENED_AT_ONCE = 5


class House:
    """`postgres` and `redis` are given only if they are its own to stop."""

    def __init__(self, folder, postgres=None, redis=None, **environment):
        self.folder, self.postgres, self.redis = folder, postgres, redis
        self._environment = {"CASINO_JOIN_RATE": "0", **environment}
        # Never started: it is for commands and queries, on the true clock.
        self.office = Server(folder, **self._environment)
        self.sql, self.database = self.office.sql, self.office.database
        self.on_postgres = bool(self.office.environment.get("DATABASE_URL"))
        self.servers, self.sockets = {}, []
        self._spare, self._numbers = defaultdict(list), itertools.count(1)

    def serve(self, name="east", **environment):
        """That process, started if it is not running."""
        if name not in self.servers:
            self.servers[name] = Server(self.folder, **self._environment, **environment)
        server = self.servers[name]
        if server.process is None or server.process.poll() is not None:
            server.start()
        return server

    def close(self):
        for server in self.servers.values():
            server.kill()

    def tables(self, count, cards=None, **settings):
        """New tables' slugs. A command for each would cost more than the tests themselves."""
        fields = {"pace": 0.02, "betting_seconds": 600, "stack": promise.STACK, **settings}
        spare = self._spare[cards, repr(fields)]
        if len(spare) < count:
            slugs = [f"table-{next(self._numbers)}" for _ in range(max(count, OPENED_AT_ONCE))]
            opened = self.office.run(
                *("shell", "-v0", "-c"),
                "from table.models import Table; from table.play import pit\n"
                f"for slug in {slugs}: "
                f"pit.open_table(Table(slug=slug, **{fields}), {cards and cards.split()})",
            )
            assert opened.returncode == 0, opened.stderr
            spare += slugs
        return [spare.pop(0) for _ in range(count)]

    def table(self, cards=None, **settings):
        return self.tables(1, cards, **settings)[0]

    def number_of(self, slug):
        return self.sql(f"SELECT id FROM table_table WHERE slug = '{slug}'")[0][0]

    def stored_bets(self, guest):
        ((bets,),) = self.sql(
            f"SELECT CAST(bets AS text) FROM table_stack WHERE guest_id = {guest.tag}"
        )
        return json.loads(bets)

    def connect(self, server, slug, cookie=None, earlier=None):
        guest = Guest(server, slug, cookie, earlier)
        self.sockets.append(guest)
        return guest

    def seat(self, server, slug, seat=1):
        guest = self.connect(server, slug, guest_cookie(server, f"Guest {next(self._numbers)}"))
        guest.do("sit", seat=seat)
        return guest

    def bring_back(self, server, guest):
        return self.connect(server, guest.slug, guest.cookie, guest)

    def wait_until_settled(self, *slugs):
        """Watched in the database, since a socket would wake the table."""
        staked = (
            "SELECT t.slug FROM table_stack s JOIN table_table t ON t.id = s.table_id "
            "WHERE s.bets <> '{}'"
        )
        eventually(lambda: {slug for (slug,) in self.sql(staked)}.isdisjoint(slugs), 60)

    def check_the_promise(self):
        assert any(socket.slips for socket in self.sockets), "Nobody bet, so nothing was at stake."
        self.wait_until_settled(*(socket.slug for socket in self.sockets))
        for socket in self.sockets:
            socket.listen()
        promise.check(self.sql, self.sockets)

    def send_everyone_home(self):
        while self.sockets:
            self.sockets.pop().close()


def health(server):
    try:
        with http.open(f"{server.url}/healthz", timeout=PATIENCE) as answer:
            return answer.status
    except HTTPError as refusal:
        refusal.close()
        return refusal.code


@contextmanager
def frozen(process):
    parent = psutil.Process(process.pid)
    parent.suspend()
    # Only now, when it can neither make another nor reap one.
    children = parent.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for one in (*children, parent):
            one.resume()
