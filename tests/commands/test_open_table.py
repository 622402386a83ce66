import codecs
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from table.models import Action, Shoe, Table

pytestmark = pytest.mark.django_db

FIELDS = ("name", "minimum", "maximum", "stack", "betting_seconds", "pace", "squeeze")


def opened(*flags):
    call_command("open_table", "vip", *map(str, flags))
    return Table.objects.get(slug="vip")


def refusal(*arguments):
    stored = Table.objects.count(), Shoe.objects.count()
    with pytest.raises(CommandError) as refused:
        call_command("open_table", *map(str, arguments))
    assert (Table.objects.count(), Shoe.objects.count()) == stored
    assert "\n" not in str(refused.value)
    return str(refused.value)


def test_a_table_opens_on_the_defaults_and_only_its_address_is_printed(capsys, settings):
    settings.PUBLIC_URL = "https://casino.example"
    table = opened()
    assert capsys.readouterr() == ("https://casino.example/tables/vip/\n", "")
    assert [getattr(table, name) for name in FIELDS] == ["", 5, 500, 1000, 20, 1, "holder"]
    assert (table.company_allowed, table.rehearsal) == (True, False)
    assert (table.fresh_stacks, table.listed, table.commission_boxes) == (True, True, False)
    assert (table.game, table.side_bets) == ("standard", [])
    assert Action.objects.values_list("by", "kind").get() == ("casino open_table", "open_table")
    assert (table.round.phase, table.round.hand) == ("betting", 1)


def test_every_flag_reaches_the_table():
    flags = "--min 25 --max 900 --stack 70 --betting-seconds 1 --pace .25 --squeeze off"
    table = opened("--name", " 贵宾\n room ", "--no-company", *flags.split())
    assert [getattr(table, name) for name in FIELDS] == ["贵宾 room", 25, 900, 70, 1, 0.25, "off"]
    assert not table.company_allowed


@pytest.mark.parametrize(
    ("flag", "turned"),
    [
        ("--no-fresh-stacks", (False, True, False)),
        ("--unlisted", (True, False, False)),
        ("--commission-boxes", (True, True, True)),
    ],
)
def test_a_switch_turns_its_own_setting(flag, turned):
    table = opened(flag)
    assert (table.fresh_stacks, table.listed, table.commission_boxes) == turned


def test_the_game_and_side_bets_are_the_first_hands_terms():
    terms = opened("--game", "ez", "--side-bets", "Panda_8, dragon_7,panda_8,").round.terms
    assert (terms["game"], terms["side_bets"]) == ("ez", ["dragon_7", "panda_8"])
    assert Table.objects.get().side_bets == ["panda_8", "dragon_7"]


def test_boxes_are_refused_in_a_game_without_commission():
    assert refusal("vip", "--commission-boxes", "--game", "ez", "--min", 10) == (
        "--game 'ez': Only the standard game has a commission to mark in boxes."
    )


def test_a_taken_slug_is_refused_and_its_table_untouched():
    opened()
    assert refusal("vip", "--min", 10) == "SLUG 'vip': That slug is taken by another table."
    assert Table.objects.get().minimum == 5


@pytest.mark.parametrize("slug", ["", "a b", "a/b", "贵宾", "a\n", "\udcff", "x" * 51])
def test_a_slug_that_cannot_be_an_address_is_refused(slug):
    assert refusal(slug).startswith(f"SLUG {slug!r}: ")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--min", "501", "The maximum (500) is below the minimum (501)"),
        ("--max", "4", "The maximum (4) is below the minimum (5)"),
        ("--stack", "4", "cannot cover the minimum"),
        ("--min", "0", "greater than or equal to 1"),
        ("--min", "-5", "greater than or equal to 1"),
        ("--min", "2.5", "must be an integer"),
        ("--min", "", "must be an integer"),
        ("--max", "1\nx", "must be an integer"),
        ("--stack", "9" * 30, "less than or equal to 1000000000"),
        ("--betting-seconds", "0", "greater than or equal to 1"),
        ("--pace", "nan", "a number from 0 to 100"),
        ("--pace", "inf", "a number from 0 to 100"),
        ("--pace", "-1", "a number from 0 to 100"),
        ("--pace", "0,5", "such as 1 or 0.5"),
        ("--squeeze", "on", "holder, largest, off"),
        ("--game", "craps", "standard, no_commission, ez"),
        ("--side-bets", "big,tie", "'tie' is not a side bet. Choose from dragon_7, "),
        ("--name", "n" * 41, "at most 40 characters"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_its_flag_and_cause(flag, value, cause):
    said = refusal("vip", f"{flag}={value}")
    assert said.startswith(f"{flag} {value!r}: ")
    assert cause in said


def test_a_card_file_from_windows_becomes_the_first_shoe(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_bytes(codecs.BOM_UTF8 + "# demo\r\n4s;3♥\r\n\r\nJd;10c\r\n2S;5H\r\n".encode())
    table = opened("--cards", path)
    assert table.rehearsal
    assert table.round.shoe.order.cards == ("4S", "3H", "JD", "TC", "2S", "5H")
    assert table.round.position == 0


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("#1 9S KH TD 7C\n2S", "Read 1 card, starting 2S."),
        ("Friday\nS9 HK", "Read 2 cards, starting 9S KH. Line 1 was taken as a heading."),
        (
            "sep=,\nFriday\nP1,B1,P2,B2,P3\n9S,KH,TD,7C,2S",
            "Read 5 cards, starting 9S KH TD 7C. Lines 2 to 3 were taken as headings.",
        ),
    ],
)
def test_what_was_read_from_a_card_file_is_said_on_stderr(tmp_path, capsys, content, said):
    (path := tmp_path / "cards.csv").write_text(content)
    address = opened("--cards", path).get_absolute_url()
    out, err = capsys.readouterr()
    assert (urlsplit(out.strip()).path, err) == (address, f"{said}\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("AS KD".encode("utf-16"), "It is not UTF-8 text."),
        ("AS KD".encode("utf-16-le"), "It is not UTF-8 text."),
        ("AS KD".encode("utf-16-be"), "It is not UTF-8 text."),
        ("AS # café".encode("cp1252"), "It is not UTF-8 text."),
        (b"AS\nKD 1H", "Line 2: '1H' is not a card."),
        (b"", "There are no cards in it."),
    ],
)
def test_a_bad_card_file_is_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "cards.txt"
    path.write_bytes(content)
    assert refusal("vip", "--cards", path).startswith(f"--cards {str(path)!r}: {cause}")


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert refusal("vip", "--cards", tmp_path / "no").endswith(": No such file or directory.")
    assert refusal("vip", "--cards", tmp_path).startswith(f"--cards {str(tmp_path)!r}: ")
