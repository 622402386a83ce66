from contextlib import suppress
from itertools import product

import pytest

from table.rules.cardfile import BadCardFile, parse, read
from table.rules.cards import DECK


@pytest.mark.parametrize(
    "text",
    [
        "AS TH 7D KC",
        "as,10h,7d,kC",
        "AS; tH; 7D; KC;",
        "AS\r\n\r\nTH\r\n7D\rKC\n",
        "AS\tTH\u00a07D\u3000KC",
        "AS，TH；7D、KC",
        '"AS","TH",,\n"7D";\'KC\'',
        "“AS” ‘TH’ 7D KC",
        '# 2C is not dealt\nAS TH# nor is 3C\n"# nor, 4C"\n7D KC',
        "A♠ 10♥ 7♦ K♣",
        "A♤ T♡ 7♢ k♧",
        "A♠\ufe0f 10♥\ufe0f 7♦\ufe0e K♣\ufe0f",
        "SA H10 d7 CK",
        "♠A ♥\ufe0f10 7♦ ♧k",
        "sep=,\r\nAS,TH,7D,KC",
        '"sep=;"\r\nAS;TH;7D;KC',
        "SEP=|\nAS|TH|7D|KC",
        "1. AS TH\n2. 7D KC\n3.",
        " 9) AS TH\n(10) 7D KC",
        "1.AS\n2:TH\n3、7D\n4．KC",
        "Hand 1: AS TH\nhand 2\n7D KC",
        "1 AS TH\n2 7D KC",
        "0\tAS\n1\tTH\n2\t7D\n3\tKC",
        'Hand,Player,Banker\n"1","AS","TH"\n"2","7D","KC"\n3,,',
    ],
)
def test_a_card_file_reads_the_same_however_it_is_written(text):
    assert parse(text) == ["AS", "TH", "7D", "KC"]


def test_every_card_reads_as_itself():
    assert parse(" ".join(DECK)) == list(DECK)
    assert parse(" ".join(suit + rank for rank, suit in DECK)) == list(DECK)


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "Rehearsal",
            "Friday's shoe, 2nd try",
            "Cards as dealt",
            "Day 1",
            "Big win",
            "2026-12-04",
        ),
        *("♠ Sam's night ♠", "=====", "排练", "Répétition", "card", "No.,Card", "card_1,card_2"),
        *("Player 1,Banker 1,Player 2,Banker 2", "P1,B1,P2,B2,P3,B3", "p;b;p;b", "闲1,庄1,闲2,庄2"),
    ],
)
def test_a_title_or_a_header_row_is_passed_over_only_above_the_cards(heading):
    assert read(f"{heading}\n\n{heading}\n9S KH") == (["9S", "KH"], [1, 3])
    with pytest.raises(BadCardFile, match="Line 2: "):
        parse(f"9S KH\n{heading}\nTD 7C")


@pytest.mark.parametrize(
    ("line", "token"),
    [
        *((f"{typo} KH TD 7C", typo) for typo in ("9X", "9", "10", "S", "nine", "9spades")),
        *(
            (typo, typo)
            for typo in ("XX", "1", "9", "1OH", "КН", "９Ｓ", "ASKD", "ASKDQHJX", "AS/KD/QH/JX")
        ),
        ("9S KH TD seven", "seven"),
        ("as kdxx", "kdxx"),
        ("9X 8Y", "9X"),
        ("9 S", "9"),
        ("1. 9X", "9X"),
        ("Hand 1: 9X", "9X"),
        ("Player: 9S", "Player:"),
        ("Burn:9S", "Burn:9S"),
    ],
)
@pytest.mark.parametrize("above", ["", "Rehearsal\n"])
def test_a_first_line_of_mistyped_cards_is_refused_and_not_taken_as_a_title(above, line, token):
    with pytest.raises(BadCardFile, match=f"Line {2 if above else 1}: '{token}' is not a card"):
        parse(f"{above}{line}\n2C 3C")


def test_no_slip_of_one_key_makes_a_card_a_title():
    for card in (*DECK, *(suit + rank for rank, suit in DECK), "10H", "H10"):
        places = range(len(card) + 1)
        slips = product(places, (0, 1), ("", *"AEPBHX019 .-"))
        for typed in {card[:at] + key + card[at + over :] for at, over, key in slips}:
            with suppress(BadCardFile):
                assert read(f"{typed}\n2C").headings == [], typed


def test_a_bare_number_is_a_card_without_a_suit_unless_the_lines_are_numbered():
    with pytest.raises(BadCardFile, match="Line 2: '2' is not a card"):
        parse("9S KH\n2 TD 7C")


def test_cards_in_words_are_refused_at_the_first():
    with pytest.raises(BadCardFile, match="Line 1: 'nine' is not a card"):
        parse("nine of spades\nking of hearts")


@pytest.mark.parametrize("token", ["1S", "11H", "0D", "A", "♠", "S1", "AX", "ASKD", "AS-KD", "AS."])
def test_anything_else_is_refused_with_its_line_and_token(token):
    with pytest.raises(BadCardFile) as refusal:
        parse(f"# first\r\n\r\n2C {token} 3C")
    assert str(refusal.value).startswith(f"Line 3: '{token}' is not a card.")


@pytest.mark.parametrize(
    ("token", "shown"), [("A\u200bS\x1b", r"'A\u200bS\x1b'"), ("x" * 9000, f"'{'x' * 24}'...")]
)
def test_a_strange_token_is_shown_short_and_visible(token, shown):
    with pytest.raises(BadCardFile) as refusal:
        parse(token)
    assert str(refusal.value).startswith(f"Line 1: {shown} is")


@pytest.mark.parametrize("text", ["", " \n,;", "# AS", "sep=,\n1,,"])
def test_a_file_without_cards_is_refused(text):
    with pytest.raises(BadCardFile, match="no cards"):
        parse(text)


def test_a_file_holds_at_most_a_thousand_cards():
    assert len(parse("AS\n" * 1000)) == 1000
    with pytest.raises(BadCardFile, match=r"Line 1001: 'KD' is one card too many.*1,000"):
        parse("AS\n" * 1000 + "KD")
