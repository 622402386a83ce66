"""A table played in this process, in the Dealer's own batches, on a clock that the test moves."""

import itertools
import json
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection, transaction

from table.live.dealers.mail import Agenda, Request
from table.live.wire import protocol
from table.models import Round, Table
from table.play import pit, show
from table.play.house import guests
from table.rules.amounts import CHIP
from tests.rig.keeper import Keeper, stored_snapshot

# Four cards each, in the order of dealing, and no pairs.
PLAYER_WINS = "9S 2H KD 3C "
BANKER_WINS = "2S 9H 3D KC "
TIE = "8S 8H KD QC "
# Player 4-J-2 against Banker 3-10-5.
SIX_CARDS = "4S 3H JD TC 2S 5H "

START = datetime(2030, 1, 1, tzinfo=UTC)
_numbers = itertools.count(1)


def plain(message):
    """As a client would read it."""
    return json.loads(protocol.encoded(message))


def everything_stored(but=None):
    tables = [model._meta.db_table for model in apps.get_app_config("table").get_models()]
    with connection.cursor() as cursor:
        reads = (f"SELECT * FROM {name} ORDER BY 1" for name in tables if name != but)
        return [cursor.execute(read).fetchall() for read in reads]


class Clock:
    now = START

    def __call__(self):
        return self.now


class Hosted:
    """Where a host acts. It has a `clock`, a `chance`, and a `decide` that tells the sockets."""

    def order(self, reason="a reason"):
        return pit.Order("boss", reason, clock=self.clock, chance=self.chance)

    def host(self, action, *arguments, order=None, **options):
        done = action(order or self.order(), *arguments, **options)
        self.decide()
        return done

    def host_is_refused(self, action, *arguments, **options):
        """The reason, having checked that nothing was changed or logged."""
        before = everything_stored()
        with pytest.raises(ValidationError) as refusal:
            self.host(action, *arguments, **options)
        assert everything_stored() == before
        return " ".join(refusal.value.messages)


class Felt(Hosted):
    """`heard` is every message that the table's sockets have been sent since it opened.

    `wire` is the same, with each snapshot that all of them were sent unasked.
    """

    def __init__(self, cards=None, *, seed=1, clock=None, opened=None, **settings):
        """`opened` is a table that is there already."""
        self.clock, self.chance = clock or Clock(), Random(seed)
        row = Table(slug=f"felt-{next(_numbers)}", **settings)
        self.row = opened or pit.open_table(row, cards and cards.split(), self.clock, self.chance)
        self.pk, self.heard, self.wire, self.sockets = self.row.pk, [], [], {}
        self._revision, self.lease = None, uuid4()
        self.decide()

    @property
    def lease(self):
        return self._lease

    @lease.setter
    def lease(self, lease):
        """Another lease is another process, which has kept nothing."""
        self._lease, self._keeper = lease, Keeper(self.pk, lease, self.clock, self.chance)

    @property
    def now(self):
        return self.clock.now

    @now.setter
    def now(self, time):
        self.clock.now = time

    def guest(self, name="Mei", seat=None):
        return Visitor(self, *guests.welcome(name)).come(seat)

    def seat(self, *seats):
        """A new guest in each of these seats, who sit in this order."""
        visitors = [Visitor(self, *guests.welcome(f"Guest {seat}")) for seat in seats]
        # In two batches, since one for each guest would cost more than most tests do.
        self.decide(arrivals=dict(visitor.connect() for visitor in visitors))
        sitting = [
            visitor.request("sit", seat=seat) for visitor, seat in zip(visitors, seats, strict=True)
        ]
        for _, refusal in self.decide(requests=sitting).answers:
            assert refusal is None, refusal.sentence()
        return visitors

    def decide(self, **agenda):
        with transaction.atomic():
            report = self._keeper.decide(Agenda(**agenda), self.sockets, self._revision)
        self._keeper.committed(report)
        self.report, self._revision = report, report.revision
        events = [m for commit in report.commits for m in json.loads(commit.messages)]
        self.heard += events
        self.wire += events
        gap = any(not commit.revision for commit in report.commits)
        if gap or any(commit.everyone for commit in report.commits):
            self.wire.append({**self.snapshot, "unasked": "gap" if gap else "news"})
        return report

    def change(self, **settings):
        pit.change_table(self.row.pk, settings, self.clock, self.chance)
        self.decide()

    def step(self):
        """Go to the table's next deadline."""
        assert self.report.wake_at, "The table is waiting for its guests, not for the clock."
        self.now = max(self.now, self.report.wake_at)
        self.decide()

    def wait(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        while self.report.wake_at and self.report.wake_at <= end:
            self.step()
        self.now = end
        self.decide()

    def until(self, type_, **fields):
        """Let the clock run to the next such message, and return it."""
        start = len(self.heard)
        while not (found := self.all(type_, start, **fields)):
            self.step()
        return found[0]

    def play(self, *ready):
        """These guests say Ready, and the clock runs until bets open on the next hand."""
        hand = self.hand
        for guest in ready:
            guest.ready()
        while self.hand == hand:
            self.step()

    def reach(self, step):
        """Let the clock run until this is the crew's next step."""
        while self._glance.step != step:
            self.step()

    def all(self, type_, start=0, **fields):
        wanted = {"type": type_, **fields}.items()
        return [message for message in self.heard[start:] if wanted <= message.items()]

    def calls(self, start=0):
        """Each call as its name and details in a line: `wins banker 8 6`."""
        said = [call for event in self.all("call", start) for call in event["calls"]]
        return [" ".join(map(str, call.values())) for call in said]

    def ms(self, seconds=0):
        """So many seconds from now, as a time on the wire."""
        return show.milliseconds(self.now + timedelta(seconds=seconds))

    @property
    def snapshot(self):
        return stored_snapshot(self.pk, self.clock)

    @property
    def seats(self):
        return {entry["seat"]: entry for entry in self.snapshot["seats"]}

    @property
    def round(self):
        return Round.objects.get(pk=self.row.pk)

    @property
    def _glance(self):
        """The round's columns that tests ask for at every step, without building a query."""
        columns = "table_id, hand, withdrawn, phase, step, holder"
        sql = f"SELECT {columns} FROM table_round WHERE table_id = %s"
        return Round.objects.raw(sql, [self.pk])[0]

    @property
    def hand(self):
        return self._glance.shown_hand

    @property
    def phase(self):
        return self._glance.phase

    @property
    def holder(self):
        return self._glance.holder


class Visitor:
    """A guest with at most one socket. `bet` takes chips, and `ask` takes hundredths."""

    def __init__(self, felt, guest, secret):
        self.felt, self.guest, self.secret = felt, guest, secret
        self.tag, self.socket = guest and guest.pk, None

    def connect(self):
        self.socket = uuid4()
        self.felt.sockets[self.socket] = self.tag
        return self.socket, self.tag

    def come(self, seat=None):
        self.felt.decide(arrivals=dict([self.connect()]))
        if seat:
            self.do("sit", seat=seat)
        return self

    def at(self, felt):
        """The same guest, with a socket at another table."""
        return Visitor(felt, self.guest, self.secret).come()

    def drop(self):
        socket, self.socket = self.socket, None
        del self.felt.sockets[socket]
        self.felt.decide(departures={socket})

    def vanish(self):
        """Drop, and stay away for longer than a reload takes."""
        self.drop()
        self.felt.wait(8 * self.felt.round.terms["pace"])

    def request(self, type_, **fields):
        id_, command = protocol.decode(json.dumps({"type": type_, "id": "1", **fields}))
        return Request(self.socket, self.tag, id_, command)

    def ask(self, type_, **fields):
        """The command's refusal, or None."""
        [(_, refusal)] = self.felt.decide(requests=[self.request(type_, **fields)]).answers
        return refusal

    def do(self, type_, **fields):
        """Returns the messages that the command caused."""
        start = len(self.felt.heard)
        refusal = self.ask(type_, **fields)
        assert refusal is None, refusal.sentence()
        return self.felt.heard[start:]

    def refused(self, type_, **fields):
        """The refusal's code, having checked that it changed nothing."""
        before = self.felt.round.revision
        refusal = self.ask(type_, **fields)
        assert refusal is not None
        assert self.felt.round.revision == before
        return refusal.code

    def bet(self, **chips):
        bets = {bet: stake * CHIP for bet, stake in chips.items()}
        return self.do("bet", hand=self.felt.hand, bets=bets)

    def ready(self):
        return self.do("ready", hand=self.felt.hand)

    @property
    def stack(self):
        return self.felt.row.stacks.get(guest=self.guest)

    @property
    def seat(self):
        stack = self.felt.row.stacks.filter(guest=self.guest).first()
        return stack and stack.seat

    @property
    def chips(self):
        return self.stack.chips / CHIP

    @property
    def you(self):
        self.do("sync")
        return plain(self.felt.report.you[self.tag])
