"""What one server process holds, all of which a crash loses: its lease, rooms and kept tables."""

from table.live.dealers.mail import Agenda
from table.live.dealers.room import Room
from table.live.vitals import Vitals
from table.live.wire import protocol
from tests.rig.keeper import Keeper

# Fewer than a Room's front row, behind which frames would wait on the real clock.
MOST_SOCKETS = 16


class Process:
    def __init__(self, name, lease, tables, clock, chance):
        self.name, self.lease, self.renewed_at, self.frozen_until = name, lease, None, 0
        self.desks = {pk: Desk(self, pk, Keeper(pk, lease, clock, chance)) for pk in tables}


class Desk:
    """A Dealer without its timers: the evening says when it acts. Its batch and Room are real."""

    def __init__(self, process, table, keeper):
        self.process, self.table, self.keeper = process, table, keeper
        self.agenda, self.room = Agenda(), Room(table, Vitals())
        self.sockets, self.kept_revision = self.room.sockets, None

    def __repr__(self):
        return f"{self.process.name} at table {self.table}"

    def open(self, id_, tag):
        if len(self.sockets) == MOST_SOCKETS:
            self.close(next(iter(self.sockets.values())))
        self.sockets[id_] = Socket(id_, tag, self)
        self.agenda.arrivals[id_] = tag
        return self.sockets[id_]

    def close(self, socket):
        del self.sockets[socket.id]
        self.agenda.arrivals.pop(socket.id, None)
        self.agenda.departures.add(socket.id)

    def is_asked(self, kind):
        return any(one.command.__struct_config__.tag == kind for one in self.agenda.requests)

    def batch(self):
        self.in_hand, self.agenda, self.kept_revision = self.agenda, Agenda(), None
        sockets = {socket.id: socket.guest_id for socket in self.sockets.values()}
        return self.keeper.batch(self.in_hand, sockets, self.room.revision)

    async def report(self, report):
        self.keeper.committed(report)
        self.kept_revision = report.revision
        await self.room.fan_out({"type": "report", "report": report})

    async def hear(self, news):
        """Of the next revision, which the other process has made."""
        await self.room.fan_out({"type": "report", "report": self.room.latest.followed_by(news)})

    async def apologise(self):
        """The commands are answered `unavailable`, and the rest waits for the next batch."""
        failed = self.in_hand
        self.agenda = Agenda(failed.arrivals, [], failed.departures, failed.roll_call)
        await self.room.fan_out({"type": "fault", "requests": failed.requests})


class Socket:
    """Both ends of one: what a Room writes to, and the client that reads it."""

    def __init__(self, id_, tag, desk):
        self.id, self.guest_id, self.desk = id_, tag, desk
        self.greeted, self.unsent, self.unanswered = False, [], 0
        self.sent, self.unread = [], []
        self.version = self.seat = self.view = self.secret = None

    def greet(self, snapshot):
        self.unsent.insert(len(self.unsent) if self.greeted else 0, snapshot)
        self.greeted = True

    def answer(self, id_, refusal):
        self.unsent.append(protocol.encoded(protocol.answer(id_, refusal)))

    async def flush(self):
        if self.greeted:
            self.unread += self.unsent
            self.unsent.clear()

    async def shut(self, code):
        await self.flush()
        self.desk.close(self)

    def read(self):
        """All that has come since it last read, as one frame."""
        frame, self.unread = f"[{','.join(self.unread)}]", []
        return frame
