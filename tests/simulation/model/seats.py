"""Who a table waits for, and who may be stood up, as docs/protocol.md has it."""

from tests.simulation.model.promises import Promise

SEATS = Promise.SEATS
WARNING_MS = 30_000


def hear(event, view, now):
    """`view` is the table before the event."""
    ms = now.timestamp() * 1000
    match event["type"]:
        case "closed" if view["closes_at"] and view["closes_at"] > ms + 1:
            late = [entry for entry in view["seats"].values() if _is_awaited(entry)]
            SEATS.require(not late, "Bets closed early without", late)
        case "seat" if entry := event["guest"]:
            _check_entry(entry, view, ms)
        case "seat" if event["reason"] == "idle":
            entry = view["seats"][event["seat"]]
            warned = entry["stands_at"] and entry["stands_at"] <= ms + 1
            SEATS.require(warned or entry["sitting_out"], "Stood up unwarned:", entry)


def _is_awaited(entry):
    excused = entry["house"] or entry["ready"] or entry["sitting_out"] or entry["leaving"]
    return not excused and (entry["expected"] or not entry["away"])


def _check_entry(entry, view, ms):
    SEATS.require(entry["away"] or not entry["expected"], "Expected, but here:", entry)
    if entry["stands_at"] not in (None, view["seats"].get(entry["seat"], entry)["stands_at"]):
        in_full = abs(entry["stands_at"] - ms - WARNING_MS * (view["table"]["pace"] or 1)) <= 1
        SEATS.require(in_full, "The warning is not of its length:", entry)
        spared = entry["house"] or entry["bets"] or entry["ready"] or view["tournament"]
        SEATS.require(not (spared or view["paused"]), "Warned, but no idler:", entry)
