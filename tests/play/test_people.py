"""What a host does about one guest."""

import pytest
from django.db import connection

from table.books import audit, standings
from table.models import Action, Claim, Guest
from table.play.house import guests
from table.play.pit import chips, people
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, Felt

NAME = "Zenobia"


@pytest.fixture
def felt():
    return Felt(BANKER_WINS * 3)


def tables_holding(text):
    with connection.cursor() as cursor:
        return [
            table
            for table in connection.introspection.table_names()
            if text in str(cursor.execute(f'SELECT * FROM "{table}"').fetchall())
        ]


def test_a_new_name_reaches_the_seat_the_chat_and_a_queue_elsewhere(felt):
    rude, full, watcher = felt.guest("Rude", 1), Felt(), felt.guest("Ana")
    full.seat(*SEATS)
    waiting = rude.at(full)
    waiting.do("queue", on=True)
    waiting.drop()
    rude.do("chat", text="Hello")
    felt.host(people.rename, rude.guest, " Kind ")
    full.decide()
    assert felt.all("seat")[-1]["guest"]["name"] == "Kind"
    assert watcher.socket in felt.report.snapshot_for
    assert felt.report.snapshot.chat[0].name == "Kind"
    assert full.all("queue")[-1]["queue"] == [{"tag": rude.tag, "name": "Kind"}]
    assert "at most 24" in felt.host_is_refused(people.rename, rude.guest, "x" * 25)


def test_a_muted_guest_is_told_and_plays_on_in_silence(felt):
    mei = felt.guest(seat=1)
    felt.host(people.mute, mei.guest, muted=True)
    assert felt.report.you[mei.tag].muted
    assert mei.refused("chat", text="Hi") == mei.refused("react", reaction="thanks") == "muted"
    mei.bet(tie=1)
    felt.host(people.mute, mei.guest, muted=False)
    mei.do("chat", text="Hi")


def test_a_guest_who_is_stood_up_takes_their_open_bets_and_becomes_a_watcher(felt):
    mei = felt.guest(seat=1)
    mei.bet(banker=100)
    felt.host(people.stand_up, mei.guest)
    assert felt.all("seat", guest=None, reason="host")
    assert (mei.chips, felt.report.watchers, felt.report.dismissed) == (1000, 1, {})
    mei.do("sit", seat=1)


def test_a_ban_reaches_every_table_and_bets_in_play_are_still_paid(felt):
    mei, other = felt.guest(seat=1), Felt()
    there = mei.at(other)
    there.do("sit", seat=2)
    mei.bet(banker=100)
    mei.ready()
    felt.host(people.ban, mei.guest)
    assert felt.report.dismissed == other.decide().dismissed == {mei.tag: 4403}
    assert (mei.seat, there.seat) == (1, None)
    assert mei.refused("sit", seat=1) == there.refused("chat", text="Why?") == "banned"
    felt.play()
    assert (mei.seat, mei.chips, standings.of_table(felt.row)) == (None, 1095, [])
    felt.host(people.unban, mei.guest)
    mei.do("sit", seat=1)


def test_a_ban_or_an_erasure_needs_a_reason_and_a_real_guest(felt):
    mei, gone = felt.guest(seat=1), felt.guest()
    mei.do("company", on=True)
    house, stale = Guest.objects.exclude(style="").first(), Guest.objects.get(pk=gone.tag)
    felt.host(people.erase, gone.guest)
    for action in (people.ban, people.erase):
        assert "reason" in felt.host_is_refused(action, mei.guest, order=felt.order(""))
        assert "house guest" in felt.host_is_refused(action, house)
    assert "erased" in felt.host_is_refused(people.rename, stale, "Back")


def test_an_erased_name_is_nowhere_in_the_database_and_the_books_balance(felt):
    zen, full, passed_by = felt.guest(NAME, 1), Felt(), Felt()
    zen.at(passed_by).do("chat", text="My secret")
    full.seat(*SEATS)
    waiting = zen.at(full)
    waiting.do("queue", on=True)
    waiting.do("queue", on=False)
    waiting.drop()
    zen.bet(banker=100)
    felt.play(zen)
    felt.host(chips.give, zen.stack, 500)
    new_phone = felt.guest(NAME, 2)
    new_phone.do("chat", text="My secret again")
    new_phone.do("claim")
    felt.host(people.return_seat, Claim.objects.get())
    impostor = felt.guest("Ana")
    impostor.do("claim", seat=1)
    zen.bet(player=5)
    zen.ready()
    assert tables_holding(NAME) == ["table_commit", "table_guest"]

    felt.host(people.erase, zen.guest)
    assert tables_holding(NAME) == tables_holding("My secret") == []
    assert NAME not in str([felt.report.snapshot, felt.report.you])
    assert passed_by.decide().snapshot.chat == []
    assert (felt.report.dismissed[zen.tag], guests.find(new_phone.secret)) == (4401, None)
    assert zen.refused("chat", text=NAME) == "no_guest"
    felt.play()
    assert (zen.seat, zen.chips, list(audit.faults())) == (None, 1095, [])


def test_two_guests_erased_together_are_both_shut_out_and_unsent_events_name_neither(felt):
    both = felt.seat(1, 2)
    people.rename(felt.order(), both[1].guest, NAME)
    for guest in both:
        people.erase(felt.order(), guest.guest)
    assert felt.decide().dismissed == {guest.tag: 4401 for guest in both}
    assert NAME not in str(felt.heard)
    assert felt.report.snapshot.seats == []


@pytest.mark.parametrize("asked", [{"seat": 3}, {}])
def test_a_guest_with_a_new_browser_asks_and_is_given_their_seat_back(felt, asked):
    mei = felt.guest("Mei", 3)
    mei.bet(banker=25)
    asker = felt.guest("mei", 5)
    asker.do("claim", **asked)
    assert felt.report.you[asker.tag].claim == "Mei"
    asker.do("claim", **asked)
    assert not felt.report.wrote
    claim = Claim.objects.get()
    felt.host(people.return_seat, claim)
    assert felt.report.dismissed == {mei.tag: 4401, asker.tag: 4401}
    assert (guests.find(asker.secret), guests.find(mei.secret)) == (mei.guest, None)
    assert (list(felt.seats), felt.seats[3]["bets"]) == ([3], {"banker": 2500})
    assert Action.objects.get().guest == mei.guest
    for answer in (people.return_seat, people.decline_claim):
        assert "has been answered" in felt.host_is_refused(answer, claim)

    felt.guest("Mei").do("claim")
    assert Claim.objects.get().wanted == mei.guest


def test_the_host_approves_only_the_request_that_they_saw(felt):
    felt.seat(1, 2)
    asker = felt.guest()
    asker.do("claim", seat=1)
    seen = Claim.objects.get()
    asker.do("claim", seat=2)
    assert "answered or changed" in felt.host_is_refused(people.return_seat, seen)
    felt.host(people.decline_claim, Claim.objects.get())
    assert felt.report.you[asker.tag].claim is None
    assert guests.find(asker.secret) == asker.guest


def test_nobody_can_ask_to_be_a_banned_guest_or_a_house_guest(felt):
    mei, _ = felt.guest("Mei", 1), felt.guest("Ana", 2).do("company", on=True)
    asker = felt.guest("Mei")
    asker.do("claim")
    felt.host(people.ban, mei.guest)
    assert felt.report.you[asker.tag].claim is None
    assert asker.refused("claim") == asker.refused("claim", seat=3) == "nothing_to_claim"


def test_a_ban_that_is_lifted_in_mid_hand_is_lifted_at_the_table_too(felt):
    mei = felt.guest(seat=1)
    mei.bet(banker=10)
    mei.ready()
    felt.host(people.ban, mei.guest)
    assert mei.refused("sit", seat=1) == "banned"
    felt.host(people.unban, mei.guest)
    assert mei.ask("sit", seat=1) is None
