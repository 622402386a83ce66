"""Who is handed each side's cards, as docs/protocol.md has it."""

from collections import Counter
from itertools import count

from tests.simulation.model.promises import Promise

SQUEEZE = Promise.SQUEEZE
SIDES = ("player", "banker")
NEW_FOR_HANDS = 5


class Squeeze:
    def __init__(self):
        self.hands, self.backed_at, self.given, self.called = Counter(), {}, {}, {}
        self._turns = count(1)

    def note_bet(self, tag, before, after):
        if any(before.get(side) != after.get(side) for side in SIDES):
            self.backed_at[tag] = next(self._turns)

    def hear(self, event, view):
        """`view` is the table before the event."""
        seats = view["seats"]
        match event["type"]:
            case "bets":
                before = seats[event["seat"]]
                self.note_bet(before["tag"], before["bets"], event["bets"])
            case "closed":
                self.given, self.called = self._share_out(view), {}
            case "call":
                for call in event["calls"]:
                    if call["call"] == "cards_to":
                        self.called[call["side"]] = seats[call["seat"]]["tag"]
            case "dealt" if not view["dealt"]["player"]:
                there = {entry["tag"] for entry in seats.values() if _is_willing(entry)}
                due = {side: tag for side, tag in self.given.items() if tag in there}
                SQUEEZE.same(self.called, due, "The guest who is called for")
            case "squeeze":
                SQUEEZE.same(event["tag"], self.given.get(event["side"]), "The squeezer")
            case "result":
                self.hands.update({payout["tag"] for payout in event["payouts"]})

    def _share_out(self, view):
        table = view["table"]
        if table["squeeze"] == "off" or not table["pace"]:
            return {}
        willing = [entry for entry in view["seats"].values() if _is_willing(entry)]
        given = {}
        for side in SIDES:
            if side == "banker" and table["squeeze"] == "holder":
                entitled = [entry for entry in willing if entry["seat"] == view["shoe"]["seat"]]
            else:
                entitled = [entry for entry in willing if side in entry["bets"]]
            if entitled:
                given[side] = min(entitled, key=lambda entry: self._by_stake(entry, side))
        spare = [side for side in SIDES if side not in given or given[side]["house"]]
        waiting = [e for e in willing if e["bets"] and not e["house"] and e not in given.values()]
        if len(spare) == 2 and waiting:
            # Whichever way round serves the first in line better, and then the second.
            spare = min((spare, spare[::-1]), key=lambda sides: self._claims(sides, waiting))
        given |= self._in_turn(spare, waiting)
        return {side: entry["tag"] for side, entry in given.items()}

    def _in_turn(self, sides, waiting):
        served = {}
        for side in sides:
            if left := [entry for entry in waiting if entry not in served.values()]:
                served[side] = min(left, key=lambda entry: self._claim(entry, side))
        return served

    def _claims(self, sides, waiting):
        return [self._claim(entry, side) for side, entry in self._in_turn(sides, waiting).items()]

    def _claim(self, entry, side):
        played = min(self.hands[entry["tag"]], NEW_FOR_HANDS)
        return played, self._by_stake(entry, side), entry["seat"]

    def _by_stake(self, entry, side):
        stake = entry["bets"].get(side, 0)
        return -stake, stake and self.backed_at[entry["tag"]]


def _is_willing(entry):
    there = entry["expected"] or not entry["away"]
    return there and entry["squeezes"] and not (entry["sitting_out"] or entry["leaving"])
