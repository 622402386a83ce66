import pytest

from table.rules.cardfile import BadCardFile, parse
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
    ],
)
def test_a_card_file_reads_the_same_however_it_is_written(text):
    assert parse(text) == ["AS", "TH", "7D", "KC"]


def test_every_card_reads_as_itself():
    assert parse(" ".join(DECK)) == list(DECK)


@pytest.mark.parametrize("token", ["1S", "11H", "0D", "A", "♠", "SA", "AX", "ASKD", "AS-KD", "AS."])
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


@pytest.mark.parametrize("text", ["", " \n,;", "# AS"])
def test_a_file_without_cards_is_refused(text):
    with pytest.raises(BadCardFile, match="no cards"):
        parse(text)


def test_a_file_holds_at_most_a_thousand_cards():
    assert len(parse("AS\n" * 1000)) == 1000
    with pytest.raises(BadCardFile, match=r"Line 1001: 'KD' is one card too many.*1,000"):
        parse("AS\n" * 1000 + "KD")
