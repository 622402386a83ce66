"""What guests do."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from table.models import Wager
from table.play.lobby import play_now
from table.play.nights import night_seats
from table.play.refusals import Banned, NoTable
from table.rules.seats import SEATS
from tests.simulation.model.promises import Promise
from tests.simulation.moves import host, machines

SIDES = ("player", "banker")


def play_on(evening):
    """Whatever the table is waiting for. Left to chance alone, few hands would be dealt."""
    luck, table = evening.luck, evening.luck.choice(evening.tables)
    view = evening.view(table)
    sockets = {socket.guest_id: socket for socket in evening.sockets(table) if socket.guest_id}
    here = [(e, sockets[e["tag"]]) for e in view["seats"].values() if e["tag"] in sockets]
    awaited = [
        (entry, socket) for entry, socket in here if not (entry["ready"] or socket.unanswered)
    ]
    holder = next((s for entry, s in here if entry["seat"] == view["shoe"]["seat"]), None)
    squeezer = view["squeeze"] and sockets.get(view["squeeze"]["tag"])
    posted = [s.desk for s in sockets.values() if s.unanswered]
    if posted and not (view["phase"] == "betting" and awaited):
        evening.decide(luck.choice(posted))
    elif view["paused"] or view["phase"] in ("closed", "waiting"):
        if luck.random() < 0.3:
            host.carry_on(evening, table)
        else:
            say_anything(evening, table)
    elif not here or (len(here) < _fair_share(evening) / 2 and luck.random() < 0.1):
        take_a_seat(evening, table)
    elif not view["seal"] and luck.random() < 0.2:
        _send(evening, luck.choice(here)[1], "contribute")
    elif view["phase"] == "betting" and awaited and luck.random() < 0.95:
        entry, socket = luck.choice(awaited)
        has_bet = entry["bets"] or entry.get("secret")
        if entry["stack"] - entry["owed"] < view["table"]["minimum"] and not has_bet:
            _send(evening, socket, luck.choice(["fresh_stack", "ready"]))
        elif luck.random() < (0.15 if has_bet else 0.85):
            _send(evening, socket, "bet", *["ready"] * (luck.random() < 0.6))
        else:
            _send(evening, socket, "ready")
    elif squeezer and luck.random() < 0.8:
        _send(evening, squeezer, luck.choice(["lift", "turn"]))
    elif holder and (view["cut_by"] or view["draw_by"]) and luck.random() < 0.6:
        _send(evening, holder, "cut" if view["cut_by"] else "draw")
    else:
        machines.ring_alarm(evening, table)


def take_a_seat(evening, table=None):
    table = table or evening.luck.choice(evening.tables)
    standing = [socket for socket in evening.sockets(table) if socket.guest_id and not socket.seat]
    if evening.night and evening.luck.random() < 0.8:
        # Or a night's guests would do little but change tables.
        seated = {stack.tag for stack in evening.rows.stacks if stack.seat}
        standing = [socket for socket in standing if socket.guest_id not in seated]
    if opening := [desk for desk in evening.desks(table) if desk.agenda.arrivals]:
        evening.decide(opening[0])
    elif standing and evening.luck.random() < 0.8:
        _send(evening, evening.luck.choice(standing), "sit")
    else:
        connect(evening, table)


def say_anything(evening, table=None):
    table = table or evening.luck.choice(evening.tables)
    if sockets := evening.sockets(table):
        kind = evening.luck.choice(
            [
                *("sit", "sit", "leave", "sit_out", "bet", "bet", "ready", "pass_shoe", "draw"),
                *("lift", "turn", "squeezes", "fresh_stack", "company", "contribute", "cut"),
                *("queue", "claim", "chat", "react", "sync"),
            ]
        )
        _send(evening, evening.luck.choice(sockets), kind)
    else:
        connect(evening, table)


def say_it_again(evening):
    """Mostly the latest command of all, but also one from long ago."""
    luck = evening.luck
    spoken = [socket for socket in evening.sockets(luck.choice(evening.tables)) if socket.sent]
    if not spoken:
        say_anything(evening)
        return
    if evening.last_speaker in spoken and luck.random() < 0.7:
        socket, command = evening.last_speaker, evening.last_speaker.sent[-1]
    else:
        command = luck.choice((socket := luck.choice(spoken)).sent[-8:])
    evening.happened["commands sent again"] += 1
    evening.post(socket, command)
    _soon(evening, socket.desk)


def connect(evening, table=None):
    """Mostly a guest who has no socket here, but also a second tab, or a watcher."""
    luck, desk = evening.luck, evening.desk(table)
    allowed = [tag for tag in evening.guests if tag not in evening.model.banned]
    present = {socket.guest_id for socket in evening.sockets(desk.table)}
    absent = [tag for tag in allowed if tag not in present]
    seats = {stack.tag: stack.table for stack in evening.rows.stacks if stack.seat}
    if evening.night and luck.random() < 0.8:
        absent = [tag for tag in absent if seats.get(tag, desk.table) == desk.table] or absent
    tag = luck.choice(absent if absent and luck.random() < 0.9 else [None, *allowed])
    evening.note("guest", tag, "connects to", desk)
    desk.open(evening.uuid(), tag)
    _soon(evening, desk)


def drop(evening):
    desk = evening.desk()
    if desk.sockets:
        socket = evening.luck.choice(list(desk.sockets.values()))
        evening.note("guest", socket.guest_id, "drops from", desk)
        evening.happened["drops"] += 1
        desk.close(socket)
        evening.renew_leases()
    _soon(evening, desk)


def follow_the_nights_link(evening):
    if not evening.night:
        take_a_seat(evening)
        return
    guest = evening.luck.choice(list(evening.guests.values()))
    evening.note("guest", guest.pk, "follows the night's link")
    guest.refresh_from_db()
    night_seats.seat_arrival(evening.night, guest, evening.clock, evening.chance)
    evening.check()


def press_play_now(evening):
    """The evening's tables are all that there are: it may open none."""
    guest = evening.luck.choice(list(evening.guests.values()))
    evening.note("guest", guest.pk, "presses Play now")
    before, placing = _tables_of(evening, guest.pk), None
    with suppress(Banned, NoTable):
        placing = play_now.place(guest, 0, evening.clock, evening.chance)
    evening.check()
    after = _tables_of(evening, guest.pk)
    if placing and placing.seated and guest.pk not in evening.model.banned:
        Promise.SEATS.require(placing.table.pk in after, "Play now gave no seat at", placing.table)
    Promise.SEATS.require(len(after - before) <= 1, "Play now seated them at", after - before)
    evening.happened["guests seated by Play now"] += len(after - before)


def all_go_home(evening):
    """A table that guests opened is left empty, for about as long as it will stand that."""
    table = evening.luck.choice(evening.tables)
    if not evening.model.tables[table].closes_when_empty:
        return
    for socket in evening.sockets(table):
        if socket.seat:
            post(evening, socket, "leave")
    for desk in evening.desks(table):
        evening.decide(desk)
    was_open = evening.view(table)["phase"] != "closed"
    for seconds in (300, 299, 1, 300):
        evening.clock.now += timedelta(seconds=seconds)
        machines.sweep_up(evening)
    closed = evening.view(table)["phase"] == "closed"
    evening.happened["tables that closed when left empty"] += was_open and closed


def _tables_of(evening, tag):
    return {stack.table for stack in evening.rows.stacks if stack.seat and stack.tag == tag}


def ask_for_company(evening):
    table = evening.luck.choice(evening.tables)
    if seated := [socket for socket in evening.sockets(table) if socket.seat]:
        evening.post(socket := evening.luck.choice(seated), {"type": "company", "on": True})
        _soon(evening, socket.desk)
    else:
        take_a_seat(evening, table)


def start_afresh(evening):
    """The host takes all that a guest has, and they ask for a fresh stack."""
    sockets = evening.sockets(evening.luck.choice(evening.tables))
    if not (seated := [socket for socket in sockets if socket.seat]):
        take_a_seat(evening)
        return
    socket = evening.luck.choice(seated)
    host.take_all(evening, socket.desk.table, socket.guest_id)
    _send(evening, socket, "fresh_stack")


def move_and_dispute(evening):
    """A guest goes to another table of the night, and from there has their last hand reversed."""
    allowed = evening.guests.keys() - evening.model.banned
    standing = Wager.objects.filter(stack__guest__in=allowed, hand__reversal=None)
    if not (evening.night and (wager := standing.order_by("pk").last())):
        take_a_seat(evening)
        return
    tag = wager.stack.guest_id
    desk = evening.desk(next(pk for pk in evening.tables if pk != wager.hand.table_id))
    evening.note("guest", tag, "connects to", desk)
    post(evening, desk.open(evening.uuid(), tag), "sit")
    evening.decide_next(desk)
    evening.coming.append(partial(host.reverse, evening, wager.hand))


def post(evening, socket, kind):
    fields = _fields(kind, evening.view(socket.desk.table), evening.luck)
    evening.post(socket, {"type": kind, **fields})


def _send(evening, socket, *kinds):
    # Some act on what their own socket last heard, which may be several hands ago.
    view = socket.view if evening.luck.random() < 0.2 else evening.view(socket.desk.table)
    first, *more = ({"type": kind, **_fields(kind, view, evening.luck)} for kind in kinds)
    evening.post(socket, first)
    evening.coming.extend(partial(evening.post, socket, command) for command in more)
    _soon(evening, socket.desk)


def _fair_share(evening):
    """Of the guests, for one table. In a night each sits at only one."""
    return len(evening.guests) / (len(evening.tables) if evening.night else 1)


def _soon(evening, desk):
    """Mail that is left waiting meets later mail, and whatever the other process does meanwhile."""
    if evening.luck.random() < evening.eagerness:
        evening.decide_next(desk)


def _fields(kind, view, luck):
    hand, shoe = view["hand"], view["shoe"]["number"]
    match kind:
        case "sit":
            free = [seat for seat in SEATS if seat not in view["seats"]]
            return {"seat": luck.choice(free if free and luck.random() < 0.7 else range(1, 12))}
        case "bet":
            return {"hand": hand, "bets": _bets(view["table"]["bets"], luck)}
        case "ready" | "pass_shoe" | "draw":
            return {"hand": hand}
        case "lift" | "turn":
            card = view["squeeze"] or {"side": luck.choice(SIDES), "index": luck.randrange(3)}
            return {"hand": hand, "side": card["side"], "index": card["index"]}
        case "sit_out":
            return {"out": luck.random() < 0.5}
        case "squeezes" | "queue":
            return {"on": luck.random() < 0.75}
        case "company":
            return {"on": luck.random() < 0.4}
        case "contribute":
            return {"shoe": shoe, "entropy": luck.randbytes(32).hex()}
        case "cut":
            return {"shoe": shoe, "position": luck.randint(52, 364)}
        case "claim":
            return {"seat": luck.choice([None, *view["seats"]])}
        case "chat":
            return {"text": luck.choice(["Monkey!", '"],[<b>', "好运"])}
        case "react":
            return {"reaction": "good_luck"}
    return {}


def _bets(offered, luck):
    sides = [bet for bet in offered if bet["bet"] in SIDES]
    others = [bet for bet in offered if bet not in sides]
    chosen = luck.sample(sides, luck.random() < 0.9) + luck.sample(
        others, luck.choice([0, 0, 1, 2])
    )
    bets = {
        bet["bet"]: min(bet["minimum"] + luck.choice([0, 0, 100, 200, 1400]), bet["maximum"])
        for bet in chosen
    }
    if luck.random() < 0.08:
        bets[luck.choice([*SIDES, "tie", "big"])] = luck.choice([0, -500, 100, 550, 1000, 10**6])
    return bets


WEIGHTS = {
    play_on: 600,
    take_a_seat: 10,
    say_anything: 110,
    say_it_again: 50,
    connect: 10,
    drop: 8,
    follow_the_nights_link: 3,
    press_play_now: 4,
    all_go_home: 0.5,
    move_and_dispute: 12,
    ask_for_company: 4,
    start_afresh: 1,
}
