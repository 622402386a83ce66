"""All of a snapshot, kept up by events as docs/protocol.md describes them. Nothing is mutated."""

CHAT_LINES = 30
# No event keeps these up.
UNFOLLOWED = ("type", "now", "watchers", "you", "build")
CLEAR_FELT = {
    "cards": {"player": [], "banker": []},
    "dealt": {"player": 0, "banker": 0},
    "result": None,
}
NO_CLOCKS = {"closes_at": None, "draw_by": None, "cut_by": None}
# A closed table tells nobody of these. A socket that outlasts it gets a snapshot as it reopens.
PUT_AWAY = {"seal": None, "supply": None, "paused": False, "queue": []}
NO_MARKS = dict.fromkeys(("big_eye", "small", "cockroach"))
NO_ROADS = {
    **{road: [] for road in ("bead", "big", *NO_MARKS)},
    "ask": {"player": NO_MARKS, "banker": NO_MARKS},
    "counts": dict.fromkeys(
        ("player", "banker", "tie", "player_pair", "banker_pair", "natural"), 0
    ),
}


def of(snapshot):
    view = {**CLEAR_FELT, **_without(snapshot, *UNFOLLOWED)}
    if view["phase"] == "closed":
        view |= PUT_AWAY
    return {**view, "seats": {entry["seat"]: entry for entry in snapshot["seats"]}}


def told_by_events(view):
    """Without what comes in a snapshot to everyone: a changed name, or a squeeze's paused clock."""
    return {
        **_without(view, "chat"),
        "seats": {
            seat: _without(entry, "name", "looks", "portrait")
            for seat, entry in view["seats"].items()
        },
        "squeeze": view["squeeze"] and _without(view["squeeze"], "until"),
    }


def after(view, message):
    fields = _without(message, "type", "version")
    changes = _changes(view, message["type"], fields)
    return {**view, **changes, "version": message.get("version", view["version"])}


def _changes(view, kind, fields):
    seats = view["seats"]
    match kind:
        case "seat" if fields["guest"]:
            return {"seats": {**seats, fields["seat"]: fields["guest"]}}
        case "seat":
            return {"seats": _without(seats, fields["seat"])}
        case "bets":
            entry = _without(seats[fields["seat"]], "secret") | {"sitting_out": False}
            entry |= _without(fields, "closes_at")
            return {"seats": {**seats, fields["seat"]: entry}, "closes_at": fields["closes_at"]}
        case "betting":
            unready = {seat: {**entry, "ready": False} for seat, entry in seats.items()}
            return {**CLEAR_FELT, **fields, "phase": "betting", "closes_at": None, "seats": unready}
        case "closed":
            return {**fields, "phase": "dealing", "closes_at": None}
        case "dealt":
            return {**fields, "draw_by": None}
        case "squeeze":
            return {"squeeze": _without(fields, "hand")}
        case "card":
            cards, side = view["cards"], fields["side"]
            return {"cards": {**cards, side: [*cards[side], fields["card"]]}, "squeeze": None}
        case "result":
            return {
                "phase": "paying",
                "result": _without(fields, "marks"),
                "roads": _marked(view["roads"], fields["marks"]),
                "seats": {seat: _paid(entry, fields["payouts"]) for seat, entry in seats.items()},
            }
        case "void":
            refunded = {seat: _refunded(entry) for seat, entry in seats.items()}
            return {**CLEAR_FELT, **NO_CLOCKS, "squeeze": None, "seats": refunded}
        case "shoe" if fields["number"] != view["shoe"]["number"]:
            return {"shoe": fields, "roads": NO_ROADS, "seal": None}
        case "shoe" | "announcement":
            return {kind: fields}
        case "shuffling":
            return {**CLEAR_FELT, **fields}
        case "waiting":
            return {**CLEAR_FELT, **fields, "phase": "waiting", "closes_at": None}
        case "table_closed":
            return {**CLEAR_FELT, **PUT_AWAY, "phase": "closed", "closes_at": None}
        case "drawing" | "clocks" | "tournament" | "queue" | "call" | "table":
            return fields
        case "chat":
            return {"chat": [*view["chat"], fields][-CHAT_LINES:]}
    return {}


def _refunded(entry):
    stack = entry["stack"] + sum(entry["bets"].values())
    return {**_without(entry, "secret"), "stack": stack, "bets": {}}


def _paid(entry, payouts):
    own = [payout for payout in payouts if payout["seat"] == entry["seat"]]
    return {
        **entry,
        "bets": {},
        "stack": entry["stack"] + sum(payout["returned"] for payout in own),
        "owed": entry["owed"] + sum(payout["owed"] for payout in own),
    }


def _marked(roads, marks):
    merged = dict(marks)
    for road in ("bead", "big", *NO_MARKS):
        cells = [(mark["col"], mark["row"]) for mark in marks[road]]
        kept = [mark for mark in roads[road] if (mark["col"], mark["row"]) not in cells]
        merged[road] = kept + marks[road]
    return merged


def _without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}
