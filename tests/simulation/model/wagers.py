"""One table's layout: every bet on it was acknowledged, and leaves it once."""

from collections import defaultdict
from math import inf

from tests.simulation.model import chart
from tests.simulation.model.promises import Promise

WAGERS = Promise.WAGERS
TERMS = ("game", "commission_boxes", "minimum", "maximum", "bets")


class Wagers:
    def __init__(self):
        self.layout, self.ended = {}, set()

    def begin(self, view, accepted, now):
        self.accepted, self.now = accepted, now
        self.changed, self.held = defaultdict(list), defaultdict(list)
        for tag, _ in accepted:
            self.held[tag] = [(view["hand"], self.layout.get(tag, {}))]

    def hear(self, event, view):
        """`view` is the table before the event. Returns the wagers that it settles."""
        match event["type"]:
            case "bets":
                self._bet(event, view)
            case "seat" if entry := event["guest"]:
                WAGERS.same(entry["bets"], self.layout.get(entry["tag"], {}), "A seat's bets")
            case "seat" if event["reason"] != "moved":
                self._stand_up(view["seats"][event["seat"]], event["reason"], view)
            case "betting" | "waiting" | "table_closed":
                WAGERS.require(not self.layout, "These were never settled:", self.layout)
            case "table" if self.layout:
                before, after = ([t["table"][name] for name in TERMS] for t in (view, event))
                WAGERS.same(after, before, "With bets down, the terms")
            case "void":
                self._end(event["hand"], view)
            case "result":
                return self._settle(event, view)
        return []

    def place_unseen(self, view):
        """A secret hand's bets are known from the `ok`s alone. Yields each guest, was and is."""
        commands, self.accepted = self.accepted, []
        for tag, command in commands:
            if command["type"] == "bet" and command["hand"] == view["hand"]:
                closes_at = view["closes_at"] or inf
                self._check_allowed(command["bets"], view, command)
                self._check_in_time(closes_at, view, command)
                yield tag, self.layout.get(tag, {}), command["bets"]
                self._hold(tag, command["bets"], view)
            else:
                self.accepted.append((tag, command))

    def finish(self):
        """Each `ok` to a bet showed on the layout, in order, and nothing else did."""
        asked = defaultdict(list)
        for tag, command in self.accepted:
            if command["type"] == "bet":
                asked[tag].append((command["hand"], command["bets"]))
        for tag, changes in self.changed.items():
            wishes = iter(asked.get(tag, ()))
            WAGERS.require(all(c in wishes for c in changes), f"Guest {tag} never bet", changes)
        for tag, wishes in asked.items():
            held = self.held[tag]
            for wish in wishes:
                # Clearing an empty place shows nothing, even in a hand that has only just opened.
                if wish[1] or all(bets for _, bets in held):
                    WAGERS.require(wish in held, f"Guest {tag} was told ok, but lost", wish)
                    held = held[held.index(wish) :]
                else:
                    held = held[[bets for _, bets in held].index({}) :]

    def _bet(self, event, view):
        entry, bets = view["seats"][event["seat"]], event["bets"]
        tag = entry["tag"]
        if bets == self.layout.get(tag, {}):
            return
        WAGERS.require(view["phase"] == "betting", "Bets are closed to", event)
        self._check_allowed(bets, view, event)
        if not entry["house"]:
            self._check_in_time(event["closes_at"], view, event)
            self.changed[tag].append((view["hand"], bets))
        self._hold(tag, bets, view)

    def _check_allowed(self, bets, view, event):
        limits = {bet["bet"]: (bet["minimum"], bet["maximum"]) for bet in view["table"]["bets"]}
        for bet, stake in bets.items():
            least, most = limits.get(bet, (1, 0))
            WAGERS.require(least <= stake <= most and stake % 100 == 0, "Not allowed:", event)
        WAGERS.require(not {"player", "banker"} <= bets.keys(), "Both sides:", event)

    def _check_in_time(self, closes_at, view, event):
        in_time = not view["paused"] and self.now.timestamp() * 1000 < closes_at + 1
        WAGERS.require(in_time, "Too late, or in a pause:", event)

    def _stand_up(self, entry, reason, view):
        tag = entry["tag"]
        if tag in self.layout:
            WAGERS.require(view["phase"] == "betting", "Stood up with bets in play:", entry)
            asked = any(who == tag and wish["type"] == "leave" for who, wish in self.accepted)
            cause = {"left": asked, "away": entry["away"], "host": True, "elsewhere": True}
            WAGERS.require(entry["house"] or cause.get(reason), "Lost their bets:", reason, entry)
            self._hold(tag, {}, view)

    def _settle(self, event, view):
        WAGERS.require(view["phase"] == "dealing", "A result comes while", view["phase"])
        returns = chart.returns(view["cards"], view["table"]["game"])
        due = sorted(
            (tag, bet, stake, stake * returns[bet] // 100)
            for tag, bets in self.layout.items()
            for bet, stake in bets.items()
        )
        paid = [
            (p["tag"], p["bet"], p["stake"], p["returned"] - p["owed"]) for p in event["payouts"]
        ]
        WAGERS.same(sorted(paid), due, f"What hand {event['hand']} pays")
        self._end(event["hand"], view)
        return due

    def _end(self, hand, view):
        WAGERS.require(hand == view["hand"] and hand not in self.ended, "Not open: hand", hand)
        self.ended.add(hand)
        for tag in list(self.layout):
            self._hold(tag, {}, view)

    def _hold(self, tag, bets, view):
        self.held[tag].append((view["hand"], bets))
        self.layout.pop(tag, None)
        if bets:
            self.layout[tag] = bets
