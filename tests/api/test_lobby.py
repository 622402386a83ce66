"""What the lobby shows of each table, and of the guest who is looking."""

import re

import pytest

from table.models import Guest, Stack
from table.views import lobby
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, TIE, Felt

pytestmark = pytest.mark.django_db


def live_list(client):
    lobby._recent_list.cache_clear()
    return client.get("/", headers={"X-Live": "1"}).text


def cards(client):
    return re.findall(r'data-cards="(.*?)"', live_list(client))


@pytest.mark.parametrize(
    ("hands", "words", "marks"),
    [
        ([], "A fresh shoe", ""),
        ([BANKER_WINS, PLAYER_WINS], "Player won the last hand", "BP"),
        ([BANKER_WINS, BANKER_WINS, TIE], "The last hand was a tie", "BBT"),
        ([PLAYER_WINS, BANKER_WINS, TIE, BANKER_WINS], "Banker has won 2 in a row", "PBTB"),
        ([BANKER_WINS, *[PLAYER_WINS] * 9], "Player has won 9 in a row", "P" * 8),
    ],
)
def test_a_streak_is_told_in_words_and_a_few_marks(client, hands, words, marks):
    felt = Felt("".join(hands) + TIE * 2, pace=0)
    mei = felt.guest("Mei", 1)
    for _ in hands:
        felt.play(mei)
    listed = live_list(client)
    assert words in listed
    assert "".join(re.findall(r">(\w)</i>", listed)) == marks


def test_a_hand_changes_nothing_in_the_list_until_it_is_settled(client):
    felt = Felt(PLAYER_WINS + SIX_CARDS + TIE * 2)
    mei = felt.guest("Mei", 1)
    assert cards(client) == ["? ?", "? ?"]
    felt.play(mei)
    assert cards(client) == ["9S KD", "2H 3C"]
    before = live_list(client)
    mei.bet(banker=10)
    mei.ready()
    while felt.phase != "paying":
        assert live_list(client) == before
        felt.step()
    assert cards(client) == ["4S JD 2S", "3H TC 5H"]


def test_every_seat_has_a_face_or_a_chair_and_house_guests_leave_theirs_free(client):
    felt = Felt()
    mei = felt.guest("Mei", 3)
    mei.do("company", on=True)
    Guest.objects.filter(pk=mei.tag).update(portrait=0)
    listed = live_list(client)
    assert f'data-place="3" data-tag="{mei.tag}" data-house="" data-portrait="0"' in listed
    assert 'data-house="dragon" data-portrait=""' in listed
    assert len(set(re.findall(r'data-place="(\d+)"', listed))) == listed.count("data-place") == 10
    assert "9 seats free" in listed


@pytest.mark.parametrize(("hundredths", "shown"), [(123_400, "1,234"), (123_450, "1,234.50")])
def test_only_a_guests_own_page_leads_back_to_their_table_and_stack(client, hundredths, shown):
    Felt()
    assert "Back to your table" not in client.get("/").text
    felt = Felt(name="<i>Snug</i>", listed=False)
    mei = felt.guest("Mei", 1)
    Stack.objects.filter(guest=mei.guest).update(chips=hundredths)
    for_a_stranger = live_list(client)
    client.cookies["guest"] = mei.secret
    way_back = re.search(r'<a class="return".*?</a>', client.get("/").text, re.DOTALL)[0]
    for part in (felt.row.get_absolute_url(), "&lt;i&gt;Snug", f">{shown}<", f'"{mei.tag}"'):
        assert part in way_back
    assert live_list(client) == for_a_stranger


@pytest.mark.parametrize(
    ("most", "words"), [(1, "a table opens for you"), (0, "The host can open")]
)
def test_an_empty_room_says_who_can_open_a_table(client, settings, most, words):
    settings.GUEST_TABLES = most
    assert words in live_list(client)
