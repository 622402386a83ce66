"""One table's secret hands: until bets close, others learn only that a guest has bet."""

from tests.simulation.model.promises import Promise

SECRET = Promise.SECRET_BETS


def hands_left(view):
    return view["tournament"]["hands_left"] if view["tournament"] else 0


def hidden(entry):
    """A seat as everyone else sees it."""
    if not entry["bets"]:
        return entry
    stack = entry["stack"] + sum(entry["bets"].values())
    return {**entry, "bets": {}, "stack": stack, "secret": True}


class SecretBets:
    def __init__(self):
        # How many the host asked for, and the table as it was before they were turned over.
        self.hands, self.covered = 0, None

    def are_kept(self, view):
        return view["phase"] == "betting" and 0 < hands_left(view) <= self.hands

    def hear(self, event, view, layout):
        """`view` is the table before the event, in a secret hand."""
        match event["type"]:
            case "bets" if event["bets"] or not event["closes_at"]:
                self.covered = self.covered or view
            case "closed":
                shown = {e["tag"]: e["bets"] for e in view["seats"].values() if e["bets"]}
                Promise.WAGERS.same(shown, layout, "What was turned over")
            case _ if self.covered:
                SECRET.require(False, "Bets were turned over, and then came", event)
            case "bets":
                entry = view["seats"][event["seat"]]
                SECRET.same(event["stack"], entry["stack"], "The stack beside a secret bet")
                again = entry.get("secret") and event.get("secret") and not entry["sitting_out"]
                tap = again and entry["ready"] == event["ready"]
                SECRET.require(not tap, "Others can count the taps:", event)
            case "seat" if event["guest"]:
                SECRET.same(event["guest"]["bets"], {}, "What a seat's event shows")

    def at_the_close(self, view):
        """With the bets face up, but the countdown and who sits out as they really were."""
        covered, self.covered = self.covered or view, None
        seats = {
            seat: {**entry, "sitting_out": covered["seats"][seat]["sitting_out"]}
            for seat, entry in view["seats"].items()
        }
        return {**view, "seats": seats, "closes_at": covered["closes_at"]}

    def finish(self):
        SECRET.require(not self.covered, "Bets were turned over, and are still open.")

    def check_seats(self, shown, known):
        for seat in shown.keys() & known.keys():
            found, due = ((one[seat]["bets"], one[seat]["stack"]) for one in (shown, known))
            SECRET.same(found, due, f"In a snapshot, what others see of seat {seat}")
