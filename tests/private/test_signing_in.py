import logging
from datetime import timedelta
from math import log2

import pytest
from django.utils import timezone

from casino.monitoring.logs import Discreet
from table.live.wire import handshake
from table.live.wire.protocol import Close
from table.models import Claim, Guest
from table.models.codes import LETTERS
from table.play.house import clearing, guests, signing_in
from table.play.pit import Order, people
from table.views.own.signing_in import WRONG_PHRASES_A_MINUTE
from tests.rig.felt import Felt, Visitor, everything_stored
from tests.rig.friends import Friend

SIGN_IN = "/api/guest/sign-in"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.0 Mobile/15E148 Safari/604.1"
)


def phrase_of(friend):
    return friend.do("/api/guest/phrase")["phrase"]


def signed_in(phrase, **headers):
    browser = Friend(**headers)
    browser.do(SIGN_IN, phrase=phrase)
    browser.secret = browser.client.cookies["guest"].value
    return browser


def test_a_phrase_is_long_enough_and_is_stored_logged_and_linked_nowhere_in_the_open(mei):
    taken = mei.do("/api/guest/phrase")
    phrase, letters = taken["phrase"], taken["phrase"].replace("-", "")
    assert len(letters) * log2(len(LETTERS)) >= 64
    assert taken["link"] == f"http://testserver/sign-in/#{phrase}"
    assert not any(form in str(everything_stored()).upper() for form in (phrase, letters))
    record = logging.makeLogRecord({"msg": f"A body of {phrase}, and set_aside=secret"})
    assert Discreet().format(record) == "A body of [hidden], and set_aside=[hidden]"


def test_both_browsers_are_the_guest_however_the_phrase_is_typed(mei):
    phrase, felt = phrase_of(mei), Felt()
    Visitor(felt, mei.guest, mei.secret).come(1)
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in phrase)
    for typed in (phrase, phrase.lower(), f" {phrase.replace('-', ' ')}\n", full_width):
        other = signed_in(typed)
        assert (other.who, mei.who) == (mei.tag, mei.tag)
        assert handshake.look_up(felt.row.slug, [other.secret]) == (felt.pk, mei.tag)
        assert guests.seated_among([other.secret, "nobody"]) == [other.secret]
    assert other.do("/api/guest", name="May") == {"name": "May", "tag": mei.tag}
    assert (other.who, mei.who) == (mei.tag, mei.tag)


def test_a_new_phrase_cancels_the_old_and_signs_nobody_out(mei):
    old = phrase_of(mei)
    other = signed_in(old)
    new = phrase_of(other)
    assert Friend().refused(SIGN_IN, phrase=old) == (400, "bad_phrase")
    assert (other.who, mei.who, signed_in(new).who) == (mei.tag,) * 3


@pytest.mark.parametrize("typed", ["", "-", "\0", "\ud7ff" * 9000, "BBBB" * 5])
def test_any_other_phrase_is_a_bad_one(mei, typed):
    phrase_of(mei)
    assert Friend().refused(SIGN_IN, phrase=typed) == (400, "bad_phrase")


def test_wrong_phrases_are_limited_by_address_whatever_the_join_rate(mei, settings):
    settings.JOIN_RATE = 0
    phrase, guesser = phrase_of(mei), Friend()
    statuses = [guesser.post(SIGN_IN, phrase="wrong").status_code for _ in range(100)]
    assert statuses == [400] * WRONG_PHRASES_A_MINUTE + [429] * (100 - WRONG_PHRASES_A_MINUTE)
    assert guesser.refused(SIGN_IN, phrase=phrase) == (429, "too_fast")
    assert signed_in(phrase, REMOTE_ADDR="10.1.1.1").who == mei.tag


def test_a_second_tap_makes_no_second_browser(mei):
    phrase, other = phrase_of(mei), Friend(HTTP_USER_AGENT=IPHONE)
    other.get("/sign-in/")
    untouched = other.client.cookies.copy()
    other.do(SIGN_IN, phrase=phrase)
    other.client.cookies.clear()
    other.client.cookies.update(untouched)
    for _ in range(2):
        other.do(SIGN_IN, phrase=phrase)
    assert [browser.label for browser in mei.guest.browsers.all()] == ["Mobile Safari · iOS"]


def test_signing_in_where_another_guest_sits_loses_neither(mei, bo):
    phrase = phrase_of(mei)
    assert bo.do(SIGN_IN, phrase=phrase, ask=True) == {"name": "Mei", "tag": mei.tag}
    assert bo.who == bo.tag
    bo.do(SIGN_IN, phrase=phrase)
    assert bo.who == mei.tag
    assert bo.get("/me/").context["others"] == [bo.guest]
    for tag in (bo.tag, mei.tag, bo.tag):
        bo.do("/api/guest/switch", tag=tag)
        assert bo.who == tag
    assert mei.refused("/api/guest/switch", tag=bo.tag) == (400, "no_such_guest")


@pytest.mark.parametrize("keeper", [0, 1])
def test_signing_the_others_out_keeps_just_this_browser_and_closes_their_sockets(mei, keeper):
    phrase, felt = phrase_of(mei), Felt()
    browsers = [mei, signed_in(phrase), signed_in(phrase)]
    Visitor(felt, mei.guest, mei.secret).come(1)
    browsers[keeper].do("/api/guest/sign-out-others")
    assert [one.who for one in browsers] == [mei.tag if n == keeper else None for n in range(3)]
    assert felt.decide().dismissed == {mei.tag: Close.GUEST_CHANGED}
    assert browsers[keeper].get("/me/").text.count("<time") == 1


def test_a_move_shuts_out_only_the_browser_that_offered_it(mei):
    second, new = signed_in(phrase_of(mei)), Friend()
    link = second.do(f"/api/tables/{Felt().row.slug}/move")["link"]
    assert new.client.post(link).status_code == 302
    assert (mei.who, second.who, new.who) == (mei.tag, None, mei.tag)
    assert Friend().client.post(link).status_code == 410


def test_a_seat_that_admin_returns_signs_out_every_other_browser_and_the_phrase(mei):
    phrase, felt, again = phrase_of(mei), Felt(), Friend("Mei")
    second = signed_in(phrase)
    Visitor(felt, mei.guest, mei.secret).come(1).drop()
    Visitor(felt, again.guest, again.secret).come().do("claim", seat=1)
    felt.host(people.return_seat, Claim.objects.get())
    assert (mei.who, second.who, again.who) == (None, None, mei.tag)
    assert Friend().refused(SIGN_IN, phrase=phrase) == (400, "bad_phrase")


def test_a_ban_holds_in_every_browser(mei):
    phrase = phrase_of(mei)
    second = signed_in(phrase)
    people.ban(Order("boss", "A reason"), mei.guest)
    assert (
        second.refused("/api/play") == Friend().refused(SIGN_IN, phrase=phrase) == (403, "banned")
    )
    assert second.get("/api/guest/data").status_code == 200


def test_a_guest_who_erases_themselves_is_gone_from_every_browser(mei, bo):
    phrase = phrase_of(mei)
    second = signed_in(phrase)
    assert mei.refused("/api/guest/erase", tag=bo.tag) == (400, "no_such_guest")
    mei.do("/api/guest/erase", tag=mei.tag)
    assert (mei.who, second.who) == (None, None)
    assert Friend().refused(SIGN_IN, phrase=phrase) == (400, "bad_phrase")
    assert "Mei" not in str(everything_stored())


def test_only_so_many_browsers_are_kept(mei, monkeypatch):
    monkeypatch.setattr(signing_in, "MOST_BROWSERS", 2)
    phrase = phrase_of(mei)
    assert [one.who for one in [signed_in(phrase) for _ in range(3)]] == [None, mei.tag, mei.tag]


def test_a_guest_with_a_phrase_or_a_club_is_never_cleared_away(mei, bo, ana):
    phrase_of(mei)
    bo.found()
    clearing.clear(timezone.now() + timedelta(days=30))
    assert set(Guest.objects.all()) == {mei.guest, bo.guest}


def test_a_guests_page_and_data_have_their_own_play_and_nobody_elses(mei, bo):
    friends = mei.start(club=mei.found())
    one, two = friends.seat(mei), friends.seat(bo)
    two.do("chat", text="A secret of Bo's")
    for bets in ({"banker": 100}, {"player": 20}):
        friends.hand({one: bets, two: {"banker": 500}})
    page = mei.get("/me/").context
    figures = page["figures"]
    # At edges of 1.06% and 1.24%.
    assert (figures["hands"], figures["net"], figures["expected"]) == (2, 7500, -130)
    assert [(hand.number, net) for hand, net in figures["best"]] == [(1, 9500)]
    assert [(night.slug, night.net) for night in page["page"]] == [(friends.slug, 7500)]
    assert [club.name for club in page["clubs"]] == ["The Nines"]
    download = mei.get("/api/guest/data")
    assert download["Content-Disposition"].startswith("attachment")
    assert [wager["stake"] for wager in download.json()["wagers"]] == [10_000, 2000]
    assert not any(words in download.text for words in ("Bo", mei.guest.key, mei.secret))
