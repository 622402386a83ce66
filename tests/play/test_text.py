import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.models import Guest
from table.play.house import guests
from table.play.refusals import BadName
from table.play.text import tidy
from tests.rig.effort import MIXED_MARKS, counting
from tests.rig.felt import Felt

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "name",
    [
        "M",
        "x" * 24,
        "龍" * 24,
        "🀄" * 24,
        "q\u0307" * 24,
        "Nguyễn Thị Ánh",
        "محمد",
        "علی\u200cرضا",
        "שָׂרָה",
        "लक्ष्मी",
        "น้ำฝน",
        "မြွှော့်",
        "བསྒྲུབས",
        "김민준",
        f"The {FAMILY}",
        FAMILY,
        "❤\ufe0f\u200d🔥",
        "1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fc00",  # Kept for an emoji that this Unicode does not have.
        "<b>O'Neil</b> & %(co)s",
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    felt = Felt()
    felt.guest(name, 1)
    assert felt.seats[1]["name"] == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mei \t\n Lin\u3000", "Mei Lin"),
        ("Zoe\u0308", "Zoë"),
        ("\u1100\u1175\u11b7", "김"),
        ("M\x00e\x1b\ud800i", "Mei"),
        ("\u202eieM\u200b", "ieM"),
        (" " * 500 + "Mei", "Mei"),
        ("q" + "\u0301" * 100, "q" + "\u0301" * 8),
        ("q" + "\u0301\u200d" * 50 + "x", "q" + "\u0301\u200d" * 8 + "x"),
    ],
    ids=ascii,
)
def test_a_name_is_trimmed_and_normalised(typed, kept):
    assert guests.checked_name(typed) == kept


@pytest.mark.parametrize(
    "name",
    ["", " \n", "\x00", "\u200d", "\u3164", "\u2800", "\u0301", "x" * 25, "龍" * 25],
    ids=ascii,
)
def test_a_name_that_is_blank_or_too_long_is_refused(name):
    with pytest.raises(BadName):
        guests.welcome(name)
    assert not Guest.objects.exists()


@pytest.mark.parametrize(
    "blank",
    "\U0001d159\U0001d173\U00013441\U00013430\U000e0041\u303f\ufff9\ufffc\uffff\ue000\xad\uffa0",
    ids=ascii,
)
def test_a_name_that_draws_nothing_is_refused(blank):
    for name in (blank, f"{blank} \u200c{blank}\u0301"):
        with pytest.raises(BadName):
            guests.checked_name(name)


@given(st.text(st.characters() | st.sampled_from("e \u0301\u200b\u200d\ud800")))
def test_tidy_text_stays_as_it_is_and_can_be_stored(text):
    line = tidy(text)
    assert tidy(line) == line
    assert b"\x00" not in line.encode()


def test_a_name_may_be_long_until_it_is_tidied():
    decomposed = unicodedata.normalize("NFD", "ᾇ" * 24)
    assert guests.checked_name(" " * 100_000 + decomposed + "\n" * 100_000) == "ᾇ" * 24


def test_an_overlong_name_is_refused_before_any_work_on_it():
    with counting() as effort, pytest.raises(BadName) as refusal:
        guests.checked_name("a" + MIXED_MARKS * 50_000)
    assert "at most 24" in refusal.value.sentence()
    assert effort.steps == 0


@pytest.mark.parametrize(
    "unit", [MIXED_MARKS, "\u0301\x00\u0316\u200b", "\u0f73", "a" + MIXED_MARKS * 15], ids=ascii
)
def test_tidying_takes_work_in_proportion_to_the_length(unit):
    typed = "a" + unit * 2000
    with counting() as effort:
        tidy(typed)
    assert 0 < effort.steps <= 30 * len(typed)


def test_a_new_name_reaches_the_table():
    felt = Felt()
    mei = felt.guest("Mei", 1)
    guests.rename(mei.guest, "May")
    assert felt.decide().you[mei.tag].name == felt.all("seat")[-1]["guest"]["name"] == "May"


def test_chat_is_tidied_text_with_no_version():
    felt = Felt()
    mei, watcher = felt.guest("Mei", 3), felt.guest("Ana")
    [line] = mei.do("chat", text="  <i>莊</i>\n赢！\x00 ")
    [reaction] = watcher.do("react", reaction="monkey")
    assert (line["text"], line["seat"], line["tag"]) == ("<i>莊</i> 赢！", 3, mei.tag)
    assert (reaction["reaction"], reaction["seat"]) == ("monkey", None)
    assert [{"type": "chat", **said} for said in felt.snapshot["chat"]] == [line, reaction]


def test_chat_is_limited_in_length():
    mei = Felt().guest()
    mei.do("chat", text="龍" * 200)
    assert mei.refused("chat", text="龍" * 201) == "bad_message"


def test_chat_and_reactions_share_a_rate_for_each_guest():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    for _ in range(5):
        mei.do("chat", text="Monkey!")
    assert mei.refused("react", reaction="monkey") == "too_fast"
    ana.do("chat", text="Hush")
    mei.bet(tie=1)
    felt.wait(10.1)
    mei.do("chat", text="Sorry")
