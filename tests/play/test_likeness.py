import unicodedata

import pytest
from confusable_homoglyphs.utils import load

from table.play.house import guests
from table.play.show.likeness import likeness
from tests.rig.felt import Felt


@pytest.mark.parametrize(
    "names",
    [
        ("Sam", "sam", "Sa\xadm", "S\u0430m", "Sarn", "Ｓａｍ", "𝐒𝐚𝐦", "\u0405\u0410\u041c"),
        ("Sam", "Sam\u200d", "Sam\ufe0f", "Sam\u2800", "Sam\U0001d159", "S\u034fam"),
        ("Jo Lee", "Jo\u2800Lee", "Jo\u3164Lee", "J0 Lee"),
        ("Ian", "lan", "1an", "\u0399an"),
        ("Zoë", "Zo\u0451"),
        ("O'Neil", "O’Neil"),
        ("علي", "علی"),
        ("大力", "大カ"),
    ],
    ids=ascii,
)
def test_names_that_look_alike_have_one_likeness(names):
    assert len({likeness(guests.checked_name(name)) for name in names}) == 1


def test_names_that_can_be_told_apart_do_not():
    names = "Sam Sal José Jose Ali All Van Nan Mei Мей 王伟 王偉 김민준 김민주 علي عمر 🐉 🐼"
    assert len({*map(likeness, names.split())}) == len(names.split())


def test_every_pair_in_unicodes_data_is_alike():
    """But for a few composed letters, which UTS #39 takes apart before it looks them up."""
    pairs = [
        (text.strip("\u200e"), other["c"].strip("\u200e"))
        for text, others in load("confusables.json").items()
        for other in others
    ]
    plain = [pair for pair in pairs if unicodedata.is_normalized("NFD", " ".join(pair))]
    assert len(plain) > 9000
    assert [pair for pair in plain if likeness(pair[0]) != likeness(pair[1])] == []


def test_the_table_is_told_a_names_likeness_and_the_name_is_kept_as_typed(client):
    felt = Felt()
    felt.guest("Sam", 1)
    twin = felt.guest("S\u0430m", 2)
    [line] = twin.do("chat", text="Hello")
    standings = client.get(f"/api/tables/{felt.row.slug}/standings").json()["standings"]
    for told in (felt.seats[2], line, standings[1]):
        assert (told["name"], told["looks"]) == ("S\u0430m", "sam")
    assert "looks" not in felt.seats[1]
