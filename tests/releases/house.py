"""Fills a new database with some of everything, for a release to keep. Run by `casino shell`."""

import json
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import Group, User
from django.test import Client

from table.models import Commit, Felt, Guest, Night, Round
from table.play import commands
from table.play.hand import lifecycle
from table.play.house import guests, logos, signing_in
from table.play.pit import clubs, finals, floor, nights, people, rehearsal, staging, tournaments
from table.play.seats import presence
from table.rules.seats import SEATS
from tests.books import night
from tests.rig.felt import BANKER_WINS, SIX_CARDS, TIE
from tests.rig.pictures import picture

ADMIN = {"username": "admin", "password": "only for these tests"}


def fill(facts_file):
    # Long ago, so that every deadline has passed whenever it is opened.
    party = night.Party(now=datetime(2020, 2, 1, 20, tzinfo=UTC))
    table, eve = night.play_at_a_table_with_boxes(party)
    night.play_ez_and_then_standard(party)
    night.play_a_night(party)
    party.do(table, eve, commands.Chat('恭喜! It\'s <b>"100%"</b> luck'))
    party.do(table, eve, commands.React("monkey"))
    people.ban(party.order("Rude"), guests.welcome("Rude")[0])
    people.erase(party.order("They asked"), party.seat(table, "Gone", 9))
    boss = User.objects.create_user(**ADMIN, is_staff=True)
    boss.groups.add(Group.objects.get(name="Pit boss"))
    _hold_a_clubs_final(party)
    rehearsal.move_on(rehearsal.start(party.order(), "Rehearsal").pk, party.clock, party.chance)
    cookies = _pause_with_bets_down(party)
    facts = {
        "admin": ADMIN,
        "cookies": cookies,
        "tags": dict(Guest.objects.filter(stacks__table__slug="paused").values_list("name", "pk")),
        "seat": {"table": "paused", "name": "Mei", "seat": 1, "bets": {"banker": 2500}},
        "open_hand": _stop_in_mid_deal(party),
        "shoe": Client().get("/api/tables/gala-1/shoes/1", HTTP_HOST="localhost").json(),
    }
    _set_the_stage(party)
    for table_id, revision in Round.objects.values_list("pk", "revision"):
        Commit.objects.filter(table=table_id, revision__lt=revision - 1).delete()
    Path(facts_file).write_text(json.dumps(facts) + "\n", encoding="utf-8")


def _hold_a_clubs_final(party):
    """A guest's night, left with a secret bet down in its final."""
    host = guests.welcome("Hana")[0]
    signing_in.new_phrase(host, party.now)
    signing_in.sign_in(host, "another browser's secret", "Firefox on Linux", party.now)
    friday = nights.start_night(party.order(), "Friday", 10, nights.PARTY | {"pace": 0}, host)
    clubs.adopt(party.order(), clubs.found(party.order(), "The Nines", host), friday)
    staging.set_felt(party.order(), friday, Felt.BLUE)
    staging.set_logo(party.order(), friday, logos.encode(BytesIO(picture())))
    table = friday.tables.get()
    staging.pin(party.order(), friday, table)
    party.do(table, host, commands.Sit(1))
    friends = [party.seat(table, name, seat) for name, seat in (("Ivo", 2), ("Jun", 3))]
    final = tournaments.FinalTable(seats=2, hands=1)
    tournaments.start_tournament(party.order(), friday, 1, 500, final=final, secret_hands=1)
    party.bet(table, host, banker=20)
    party.deal(table)
    finals.replace_finalist(party.order(), friday, friends[0])
    finals.start_final(party.order(), friday)
    party.do(table, friends[0], commands.Guess(host.pk))
    party.bet(table, host, player=50)
    nights.pause(party.order(), friday)


def _pause_with_bets_down(party):
    """A pause keeps the seats for however many years. Returns each guest's Cookie header."""
    table, cookies = party.open("paused", None), {}
    for seat, name in zip(SEATS, ("Mei", "Bo", "Lin", "Ada", "Lee", "Kim"), strict=False):
        guest, secret = guests.welcome(name)
        cookies[name] = f"guest={secret}"
        party.do(table, guest, commands.Sit(seat))
        party.bet(table, guest, banker=25)
    floor.pause(party.order(), table.pk)
    return cookies


def _stop_in_mid_deal(party):
    """As a killed process leaves it: two cards are up, and a socket is still on its lease."""
    table = party.open("midway", None, pace=0.01)
    guest = party.seat(table, "Kai", 5)
    party.bet(table, guest, player=40)
    with party.at(table) as locked:
        presence.arrive(locked, uuid4(), {uuid4(): guest.pk})
        lifecycle.close_bets(locked)
    while party.step(table).turned < 2:
        pass
    with party.at(table) as locked:
        hand = locked.secret_hand
    return {"table": "midway", "player": hand.player, "banker": hand.banker, "stakes": [4000]}


def _set_the_stage(party):
    """The conversation's tables. At this pace no pause ends until the host hurries it."""
    revue = Night.objects.create(slug="revue", name="Revue", stack=1000, opened_at=party.now)
    cards = BANKER_WINS + SIX_CARDS + TIE * 3
    terms = {"maximum": 1000, "commission_boxes": True, "side_bets": ["dragon_7"]}
    party.open("stage", cards, pace=100, night=revue, **terms)
    party.open("shuffled", None, pace=100)
    finale = Night.objects.create(slug="finale", name="Finale", stack=1000, opened_at=party.now)
    party.open("last", BANKER_WINS * 4, night=finale)
