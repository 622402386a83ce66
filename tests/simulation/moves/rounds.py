"""Tournaments with a final and secret hands, on most nights."""

from functools import partial

from table.play.nights import night_seats
from table.play.pit import finals, tournaments
from tests.simulation.model.secret_bets import hands_left
from tests.simulation.moves import guests, host, machines, together


def run_the_show(evening):
    """Whatever the tournament is waiting for. Left to chance alone, few finals would be played."""
    contest = evening.model.contest
    if not contest or contest.ended:
        if len(evening.tables) > 2 and evening.luck.random() < 0.3:
            # It will be reopened, outside the tournament.
            host.close_a_table(evening)
        _fill_the_room(evening)
        host.move_the_tournament_on(evening)
    elif contest.is_being_played:
        playing = [pk for pk in evening.tables if hands_left(evening.view(pk))]
        _play_on(evening, evening.luck.choice(playing or sorted(contest.yet_to_begin)))
    else:
        if contest.awaits_final:
            _stray(evening, contest)
        host.move_the_tournament_on(evening)
        if contest.is_being_played:
            evening.coming.extend([partial(guess, evening)] * evening.luck.randrange(4))


def meddle_with_the_final(evening):
    """At any time, so that most are refused."""
    luck, contest = evening.luck, evening.model.contest
    if not contest or contest.ended:
        return
    chance = luck.random()
    if chance < 0.6:
        likely = [
            *contest.finalists(),
            *sorted(contest.passed_over),
            luck.choice([*evening.guests]),
        ]
        tag = luck.choice([tag for tag in likely if tag in evening.guests])
        replaced = tag not in contest.passed_over
        evening.order(
            *(finals.replace_finalist, evening.night, evening.guests[tag]),
            replaced=replaced,
            then=partial(contest.pass_over, tag, replaced),
        )
    elif chance < 0.85:
        host.start_final(evening)
    elif chance < 0.93:
        evening.order(tournaments.end_tournament, evening.night, then=contest.end)
    else:
        evening.order(finals.skip_final, evening.night, then=contest.skip_final)


def guess(evening):
    """Mostly from the gallery, and at a finalist."""
    luck, contest = evening.luck, evening.model.contest
    if not (contest and contest.venue and (people := _people(evening))):
        return
    gallery = [tag for tag in people if tag not in contest.final.net]
    tag = luck.choice(gallery if gallery and luck.random() < 0.8 else people)
    pick = luck.choice([*contest.final.net] if luck.random() < 0.8 else people)
    desk = evening.desk(contest.venue if luck.random() < 0.9 else None)
    evening.post(together.socket_of(evening, desk, tag), {"type": "guess", "tag": pick})
    evening.decide_next(desk)


def _people(evening):
    return sorted(evening.guests.keys() - evening.model.banned)


def _fill_the_room(evening):
    seated = {stack.tag for stack in evening.rows.stacks if stack.seat}
    for tag in [tag for tag in _people(evening) if tag not in seated][:4]:
        evening.note("guest", tag, "follows the night's link")
        (guest := evening.guests[tag]).refresh_from_db()
        night_seats.seat_arrival(evening.night, guest, evening.clock, evening.chance)
        evening.check()


def _stray(evening, contest):
    """A finalist passes the time at a table that is in open play."""
    outside = [pk for pk in evening.tables if pk not in contest.tables]
    if not (outside and contest.finalists()):
        return
    desk = evening.desk(table := evening.luck.choice(outside))
    evening.order(host.reopen, table)
    socket = together.socket_of(evening, desk, evening.luck.choice(contest.finalists()))
    guests.post(evening, socket, "sit")
    evening.decide(desk)
    if evening.view(table)["phase"] == "shuffling":
        _deal(evening, table, alarms=5)
    for kind in ("bet", "ready"):
        guests.post(evening, socket, kind)
    evening.decide(desk)


def _play_on(evening, table):
    luck, view = evening.luck, evening.view(table)
    people = [entry["tag"] for entry in view["seats"].values() if entry["tag"] in _people(evening)]
    if view["paused"]:
        host.carry_on(evening, table)
    elif view["phase"] == "betting" and people:
        desk, bet = evening.desk(table), bool(evening.model.tables[table].wagers.layout)
        for tag in people:
            socket = together.socket_of(evening, desk, tag)
            for kind in ["bet"] * (luck.random() < (0.3 if bet else 0.8)) + ["ready"] * bet:
                guests.post(evening, socket, kind)
        evening.decide(desk)
    else:
        _deal(evening, table, alarms=luck.choice([2, 8, 20]))


def _deal(evening, table, alarms):
    for _ in range(alarms):
        machines.ring_alarm(evening, table)
        if evening.view(table)["phase"] in ("betting", "waiting", "closed"):
            break


WEIGHTS = {run_the_show: 120, meddle_with_the_final: 12, guess: 25}
