"""One table, as its committed events tell it. Sockets and stored rows must agree with that."""

import msgspec

from tests.rig import follower
from tests.simulation.model import seats, view
from tests.simulation.model.cards import Cards
from tests.simulation.model.promises import Broken, Promise
from tests.simulation.model.secret_bets import SECRET, SecretBets, hidden
from tests.simulation.model.squeeze import Squeeze
from tests.simulation.model.wagers import Wagers

VERSIONS, SNAPSHOTS, PROGRESS = Promise.VERSIONS, Promise.SNAPSHOTS, Promise.PROGRESS
# In seconds, at the slowest pace that is played.
LONGEST_STEP, SEAT_KEPT, STANDS_EMPTY = 7, 300, 600
SEAT_FIELDS = ("tag", "stack", "bets", "owed", "ready", "away", "sitting_out", "leaving")


class Table:
    def __init__(self, snapshot, keys):
        self.view, self.events = view.of(snapshot), {}
        self.cards, self.wagers = Cards(snapshot["shoe"]["number"], keys), Wagers()
        self.squeeze, self.secret_bets = Squeeze(), SecretBets()
        # What a client knows that reads only the protocol's oldest fields.
        self.plain_view, self.unread = follower.view(snapshot), []
        self.snapshot_owed = self.closes_when_empty = self.covered_late = False

    @property
    def is_secret(self):
        return self.secret_bets.are_kept(self.view)

    def begin(self, accepted, now):
        """A transaction has committed, in which these guests' commands were accepted here."""
        self.wagers.begin(self.view, accepted, now)
        for tag, command in accepted:
            if command["type"] == "lift":
                self.cards.lifts.add((command["hand"], command["side"], command["index"], tag))
        self._place_secret_bets()

    def finish(self):
        self.secret_bets.finish()
        self.wagers.finish()

    def hear(self, message):
        """Returns the wagers that it settles."""
        before = self.view
        if "version" in message:
            VERSIONS.same(message["version"], before["version"] + 1, "The version committed")
            self.events[message["version"]] = message
        self.cards.hear(message, before)
        secret, known, settled = self.is_secret, before, []
        if secret:
            self.secret_bets.hear(message, before, self.wagers.layout)
            if message["type"] == "closed":
                known = self.secret_bets.at_the_close(before)
        seats.hear(message, known, self.wagers.now)
        if not (secret and (message["type"] == "bets" or message.get("guest"))):
            settled = self.wagers.hear(message, known)
            self.squeeze.hear(message, known)
        self.view = view.after(before, message)
        if self.is_secret and not secret:
            self._cover_bets()
            self._place_secret_bets()
        self.unread.append(message)
        SNAPSHOTS.require(self.view["hand"] >= before["hand"], "The hand went down:", message)
        return settled

    def _place_secret_bets(self):
        if self.is_secret:
            for change in self.wagers.place_unseen(self.view):
                self.squeeze.note_bet(*change)

    def _cover_bets(self):
        """A round that is stopped makes this its last hand, and only a snapshot hides its bets."""
        if self.wagers.layout:
            SECRET.require(self.snapshot_owed, "No snapshot hides the bets that are down.")
            covered = {seat: hidden(entry) for seat, entry in self.view["seats"].items()}
            self.view, self.covered_late = {**self.view, "seats": covered}, True

    def check_snapshot(self, snapshot):
        shown, known = view.of(snapshot), self.view
        # The bead plate lists the faces of past hands, and is compared with their results below.
        self.cards.search({**snapshot, "roads": None})
        VERSIONS.same(shown["version"], known["version"], "A snapshot's version")
        Promise.CARDS.same(shown["cards"], known["cards"], "In a snapshot, what is face up")
        if self.is_secret:
            self.secret_bets.check_seats(shown["seats"], known["seats"])
        if self.snapshot_owed:
            SNAPSHOTS.same(view.told_by_events(shown), view.told_by_events(known), "The snapshot")
        else:
            SNAPSHOTS.same(shown, known, "The snapshot")
        try:
            last = {**snapshot, "unasked": "gap" if self.covered_late else self.snapshot_owed}
            self.plain_view = follower.follow(self.plain_view, [*self.unread, last])
        except AssertionError as error:
            raise Broken(SNAPSHOTS, "The oldest fields alone do not lead to", snapshot) from error
        self.view, self.unread, self.snapshot_owed = shown, [], False
        self.covered_late = False

    def check_sockets(self, sockets, waiting=()):
        """Those of a process that has just caught up with the table, but for requests `waiting`.

        They hear the committed events and no others, so each one's snapshot and events are `view`.
        """
        checked, places = None, {entry["tag"]: seat for seat, entry in self.view["seats"].items()}
        for socket in sockets:
            for message in msgspec.json.decode(socket.read()):
                if message["type"] == "snapshot":
                    you = message.pop("you")
                    if self.is_secret:
                        self._cover_own_bets(message, socket)
                    if message != checked:
                        self.check_snapshot(checked := message)
                    self.cards.search_own(you)
                    Promise.SECRETS.same(you.get("tag"), socket.guest_id, "The guest in `you`")
                    socket.version, socket.seat = message["version"], you["seat"]
                elif "version" in message:
                    VERSIONS.same(message["version"] - 1, socket.version, "The version before")
                    socket.version += 1
                    VERSIONS.same(message, self.events.get(socket.version), "The event sent")
                else:
                    self.cards.search(message)
            VERSIONS.same(socket.version, self.view["version"], "A socket's last version")
            SNAPSHOTS.same(
                socket.seat, places.get(socket.guest_id), f"`you.seat` of guest {socket.guest_id}"
            )
            if self.is_secret and (own := self.wagers.layout.get(socket.guest_id)):
                SECRET.same(socket.secret, (self.view["hand"], own), "What its owner was shown")
            to_come = sum(request.socket == socket.id for request in waiting) if waiting else 0
            Promise.COMMANDS.same(socket.unanswered, to_come, "A socket's count of answers to come")
            socket.view = self.view

    def _cover_own_bets(self, snapshot, socket):
        """What is left must be the snapshot that everyone gets."""
        for index, entry in enumerate(snapshot["seats"]):
            if entry["tag"] == socket.guest_id:
                socket.secret = snapshot["hand"], entry["bets"]
                snapshot["seats"][index] = hidden(entry)

    def check_deadline(self, wake_at, now):
        """Whatever the clock did, a batch leaves nothing overdue or further off than it lasts."""
        longest = LONGEST_STEP
        if self.view["closes_at"]:
            longest = self.view["table"]["betting_seconds"]
        elif self.view["phase"] in ("betting", "waiting"):
            longest = STANDS_EMPTY if self._is_deserted() else SEAT_KEPT
        in_time = not wake_at or 0 < (wake_at - now).total_seconds() <= longest + 1
        PROGRESS.require(in_time, "The next deadline is", wake_at, "and it is now", now)

    def check_rows(self, round_, stacks):
        known = self.view
        VERSIONS.same(round_.version, known["version"], "The stored version")
        Promise.WAGERS.same(
            {stack.tag: stack.bets for stack in stacks if stack.bets},
            self.wagers.layout,
            "The stored layout",
        )
        SNAPSHOTS.same(
            {
                s.seat: (s.tag, s.chips, s.bets, s.owed, s.ready, s.away, s.sitting_out, s.leaving)
                for s in stacks
                if s.seat
            },
            {seat: self._as_stored(entry) for seat, entry in known["seats"].items()},
            "The stored seat",
        )
        SNAPSHOTS.same(
            (round_.hand, round_.phase, round_.holder, round_.paused),
            (known["hand"], known["phase"], known["shoe"]["seat"], known["paused"]),
            "The stored hand, phase, holder and pause",
        )
        at_a_seat = round_.holder in (known["seats"] or [None])
        Promise.SEATS.require(at_a_seat, "The shoe is at", round_.holder)
        resting = known["phase"] in ("closed", "waiting") or known["paused"]
        untouched = known["phase"] == "betting" and known["closes_at"] is None
        at_ease = resting or (untouched and not self._is_deserted())
        PROGRESS.require(round_.wake_at or at_ease, "Nothing will wake it:", round_)

    def _as_stored(self, entry):
        bets = self.wagers.layout.get(entry["tag"]) if self.is_secret else None
        SECRET.same(entry.get("secret", False), bool(bets), f"`secret` at seat {entry['seat']}")
        if bets:
            entry = {**entry, "bets": bets, "stack": entry["stack"] - sum(bets.values())}
        return tuple(map(entry.get, SEAT_FIELDS))

    def _is_deserted(self):
        return self.closes_when_empty and not self.view["seats"]
