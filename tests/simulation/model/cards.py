"""One table's cards: which comes next, and which may be seen."""

import re

import msgspec

from tests.simulation.model import chart
from tests.simulation.model.promises import Promise

CARDS, SECRETS = Promise.CARDS, Promise.SECRETS
FACE = re.compile(rb"\b[2-9TJQKA][SHDC]\b")
DIGEST = re.compile(rb"[0-9a-fA-F]{64}")
TURNING = (("player", 0), ("player", 1), ("banker", 0), ("banker", 1), ("player", 2), ("banker", 2))


class Cards:
    def __init__(self, shoe, keys):
        self.shoes, self.number, self.keys = {}, shoe, keys
        self.position, self.hand, self.laid, self.shown = 0, None, 0, []
        self.lifts, self.seen, self.settled = set(), set(), {}

    def stored(self, shoe):
        """A shoe's row. Its seed never changes, nor its order once it has one."""
        known = self.shoes.get(shoe.number, shoe)
        CARDS.require(known.seed == shoe.seed, "The seed changed in shoe", shoe.number)
        CARDS.require(known.order in ("", shoe.order), "The order changed in shoe", shoe.number)
        self.shoes[shoe.number] = shoe

    def hear(self, event, view):
        """`view` is the table before the event."""
        match event["type"]:
            case "dealt":
                self._lay(event["dealt"])
            case "squeeze" if event["face"]:
                card = (event["hand"], event["side"], event["index"], event["tag"])
                house = any(e["house"] for e in view["seats"].values() if e["tag"] == event["tag"])
                SECRETS.require(house or card in self.lifts, "Nobody has lifted", event)
                self._show(event["side"], event["index"], event["face"])
            case "card":
                self._show(event["side"], len(view["cards"][event["side"]]), event["card"])
                self.shown.append(event["card"])
            case "result":
                CARDS.same(view["cards"], self.hand, "At the result, what is face up")
                said = {side: event[side] for side in self.hand}
                CARDS.same(said, self.hand, "The result's hand")
                CARDS.same(event["winner"], chart.winner(self.hand), "The winner")
                self.settled[event["hand"]] = self.hand
            case "betting" | "void" | "waiting" | "table_closed":
                self._clear()
            case "shoe" if event["number"] != self.number:
                self._clear()
                self.number, self.position = event["number"], 0
        self.search(event)

    def search_own(self, you):
        """What one guest is told may also hold the faces of a hand whose result was heard."""
        if played := you.get("last_played"):
            faces = {side: played[side] for side in ("player", "banker")}
            SECRETS.same(faces, self.settled.get(played["hand"]), "The hand that they last played")
            you = {**you, "last_played": {**played, **dict.fromkeys(faces)}}
        self.search(you)

    def search(self, message):
        """For secrets under any name, in any field."""
        text, shoe = msgspec.json.encode(message), self.shoes[self.number]
        for face in map(bytes.decode, FACE.findall(text)):
            burn_card = not shoe.rehearsal and shoe.order.startswith(face)
            SECRETS.require(face in self.seen or burn_card, face, "is face down, but in", message)
        for digest in DIGEST.findall(text):
            secret = digest.decode().lower()
            SECRETS.require(secret != shoe.seed, "The live seed is in", message)
            SECRETS.require(secret not in self.keys, "A cookie's key is in", message)

    def _lay(self, dealt):
        if self.hand is None:
            shoe = self.shoes[self.number]
            order = shoe.order.split()
            self.position = self.position or (0 if shoe.rehearsal else chart.burned(order))
            self.hand = chart.deal(order[self.position : self.position + 6])
        SECRETS.require(len(self.shown) == self.laid, "A card is drawn before the rest are up.")
        self.laid += 1 if self.laid else 4
        sides = [side for side, _ in self._turning()[: self.laid]]
        CARDS.same(dealt, {side: sides.count(side) for side in self.hand}, "What is dealt")
        CARDS.require(len(sides) == self.laid, "One card too many is dealt to", self.hand)

    def _show(self, side, index, face):
        due = self._turning()[: self.laid][len(self.shown) :][:1] if self.hand else []
        CARDS.same([(side, index)], due, "The card that is shown")
        CARDS.same(face, self.hand[side][index], f"Card {index} of {side}")
        self.seen.add(face)

    def _turning(self):
        return [(side, index) for side, index in TURNING if index < len(self.hand[side])]

    def _clear(self):
        self.position += self.laid
        self.hand, self.laid, self.shown, self.seen = None, 0, [], set()
