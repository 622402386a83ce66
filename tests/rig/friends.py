"""Guests who start and run their own nights by the routes, in this process, on the real clock."""

from uuid import uuid4

from django.test import Client
from django.utils import timezone

from table.models import Night
from table.play.house import guests
from tests.rig.felt import Felt, Visitor, everything_stored


class Friend:
    """One browser. Without a name it has no guest."""

    def __init__(self, name=None, **headers):
        self.client = Client(**headers)
        self.guest = self.tag = None
        if name:
            self.guest, self.secret = guests.welcome(name)
            self.tag, self.client.cookies["guest"] = self.guest.pk, self.secret

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **body):
        return self.client.post(path, {"key": str(uuid4()), **body}, "application/json")

    def do(self, path, **body):
        response = self.post(path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def refused(self, path, **body):
        """Its status and code, having checked that it changed nothing but a count."""
        before = everything_stored(but="table_tally")
        response = self.post(path, **body)
        assert everything_stored(but="table_tally") == before
        assert response.json()["message"]
        return response.status_code, response.json()["code"]

    def start(self, title="Friday", **settings):
        answer = self.do("/api/nights", title=title, **{"pace": 0, **settings})
        return Gathering(self, answer["night"])

    def found(self, name="The Nines", **fields):
        return self.do("/api/clubs", name=name, **fields)["club"]

    @property
    def who(self):
        """The tag that this browser's cookies stand for now."""
        answer = self.get("/me/").context.get("guest")
        return answer and answer.pk


class Gathering:
    """A private night, and its tables' sockets."""

    def __init__(self, host, slug):
        self.host, self.slug = host, slug
        self.api, self.orders = f"/api/nights/{slug}", f"/api/nights/{slug}/host"
        self._felts = {}

    @property
    def night(self):
        return Night.objects.get(slug=self.slug)

    @property
    def felts(self):
        for row in self.night.tables.exclude(slug__in=self._felts):
            self._felts[row.slug] = Felt(opened=row, clock=timezone.now)
        return list(self._felts.values())

    def seat(self, friend):
        """By the night's link. Returns their socket."""
        slug = friend.do(f"{self.api}/seat?newcomer")["table"]
        return self.watch(friend, next(felt for felt in self.felts if felt.row.slug == slug))

    def watch(self, friend, felt=None):
        return Visitor(felt or self.felts[0], friend.guest, friend.secret).come()

    def order(self, action, by=None, **fields):
        (by or self.host).do(self.orders, action=action, **fields)
        for felt in self.felts:
            felt.decide()

    def refused(self, action, by=None, **fields):
        return (by or self.host).refused(self.orders, action=action, **fields)

    def hand(self, bets):
        """Each of these sockets makes its bets, in chips, and says Ready."""
        for visitor, own in bets.items():
            visitor.bet(**own)
        for visitor in bets:
            visitor.ready()

    def read(self, route):
        return self.host.get(f"{self.api}/{route}").json()
