"""Fills a new database with some of everything, for a release to keep. Run by `casino shell`."""

import json
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import Group, User
from django.test import Client

from table.models import Commit, Night, Round
from table.play import commands, guests, presence, rounds
from table.play.pit import floor, people
from tests.books import night
from tests.rig.felt import BANKER_WINS, SIX_CARDS, TIE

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
    cookies = _pause_with_bets_down(party)
    facts = {
        "admin": ADMIN,
        "cookies": cookies,
        "seat": {"table": "paused", "name": "Mei", "seat": 1, "bets": {"banker": 2500}},
        "open_hand": _stop_in_mid_deal(party),
        "shoe": Client().get("/api/tables/gala-1/shoes/1", HTTP_HOST="localhost").json(),
    }
    _set_the_stage(party)
    for table_id, revision in Round.objects.values_list("pk", "revision"):
        Commit.objects.filter(table=table_id, revision__lt=revision - 1).delete()
    Path(facts_file).write_text(json.dumps(facts) + "\n", encoding="utf-8")


def _pause_with_bets_down(party):
    """A pause keeps the seats for however many years. Returns each guest's Cookie header."""
    table, cookies = party.open("paused", None), {}
    for seat, name in enumerate(("Mei", "Bo", "Lin"), start=1):
        guest, secret = guests.welcome(name)
        cookies[name] = f"{guests.COOKIE}={secret}"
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
        rounds.close_bets(locked)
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
