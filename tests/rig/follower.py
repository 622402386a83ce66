"""What a client can know from one snapshot and the events after it, by the fixed fields alone."""

SEAT_FIELDS = ("name", "stack", "bets", "away")
SHOE_FIELDS = ("number", "seat", "commitment")
PHASES = ("betting", "dealing", "paying")


def _seat(entry):
    return {field: entry[field] for field in SEAT_FIELDS}


def view(snapshot):
    """The part of a snapshot that the fixed events keep up to date."""
    return {
        "version": snapshot["version"],
        "hand": snapshot["hand"],
        "phase": snapshot["phase"],
        "closes_at": snapshot["closes_at"],
        "shoe": {field: snapshot["shoe"][field] for field in SHOE_FIELDS},
        "seats": {entry["seat"]: _seat(entry) for entry in snapshot["seats"]},
        "cards": snapshot["cards"] if snapshot["phase"] == "dealing" else None,
    }


def follow(state, messages):
    for message in messages:
        if message["type"] == "snapshot":
            assert message.get("unasked") == "gap" or view(message) == _brought_up(state, message)
            state = view(message)
        elif "version" in message:
            assert message["version"] == state["version"] + 1
            state = {**state, "version": message["version"], **_changes(state, message)}
    return state


def _brought_up(state, snapshot):
    """The state, with the little that only a snapshot can tell such a client."""
    if snapshot["phase"] not in PHASES and state["phase"] != "dealing":
        state = {**state, "phase": snapshot["phase"]}
    if snapshot.get("unasked"):
        names = {entry["seat"]: {"name": entry["name"]} for entry in snapshot["seats"]}
        seats = {seat: entry | names.get(seat, {}) for seat, entry in state["seats"].items()}
        state = {**state, "closes_at": snapshot["closes_at"], "seats": seats}
    return state


def _changes(state, event):
    seats = {seat: dict(entry) for seat, entry in state["seats"].items()}
    match event["type"]:
        case "seat" if event["guest"]:
            return {"seats": {**seats, event["seat"]: _seat(event["guest"])}}
        case "seat":
            del seats[event["seat"]]
            return {"seats": seats}
        case "bets":
            seats[event["seat"]].update(bets=event["bets"], stack=event["stack"])
            return {"seats": seats, "closes_at": event["closes_at"]}
        case "betting":
            return {"phase": "betting", "hand": event["hand"]}
        case "closed":
            return {"phase": "dealing", "closes_at": None, "cards": {"player": [], "banker": []}}
        case "card":
            cards, side = state["cards"], event["side"]
            return {"cards": {**cards, side: [*cards[side], event["card"]]}}
        case "result":
            assert state["cards"] == {"player": event["player"], "banker": event["banker"]}
            for payout in event["payouts"]:
                entry = seats[payout["seat"]]
                entry["bets"] = dict(entry["bets"])
                assert entry["bets"].pop(payout["bet"]) == payout["stake"]
                entry["stack"] += payout["returned"]
            return {"phase": "paying", "seats": seats, "cards": None}
        case "void":
            assert event["hand"] == state["hand"]
            for entry in seats.values():
                entry.update(stack=entry["stack"] + sum(entry["bets"].values()), bets={})
            return {"phase": "void", "seats": seats, "closes_at": None, "cards": None}
        case "shoe":
            return {"shoe": {field: event[field] for field in SHOE_FIELDS}}
    return {}
