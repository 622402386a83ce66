"""Any file that is given as cards or as a shoe's record is read, or refused in one line."""

import contextlib
import json

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from table.management.commands.open_table import _read_cards
from table.rules import cardfile
from table.rules import record as records
from table.rules.cards import DECK
from table.rules.verification import verify
from tests.fairness import shoes
from tests.fairness.test_verify import verified
from tests.fuzz import damage
from tests.rig.effort import MIXED_MARKS

card_lists = st.lists(st.sampled_from(DECK), min_size=1, max_size=12)
CARD_FILE = '\ufeffsep=;\r\nA natural\r\n# Two\r\n1. SA, 10h; 7♦\ufe0f\t"KC"\n9s 9d'.encode()


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "given"


def unless_refused(read, path):
    with damage.no_hang():
        try:
            result = read(path)
        except CommandError as refusal:
            line = str(refusal)
        else:
            assert result
            return result
    assert damage.is_one_short_line(line)
    return None


@damage.examples(250)
@given(content=damage.spliced(CARD_FILE) | st.binary())
def test_any_card_file_gives_cards_or_one_line(file, content):
    file.write_bytes(content)
    if read := unless_refused(_read_cards, str(file)):
        assert set() < set(read.cards) <= set(DECK)


@pytest.mark.parametrize(
    "filler", ["AS", "A♠", "1", " ", "P1", "hand ", "a", MIXED_MARKS, "Title\n"]
)
def test_a_card_file_of_one_thing_over_and_over_is_refused_without_a_hang(file, filler):
    file.write_text(f"Title {filler * (cardfile.LONGEST_FILE // 2 // len(filler))}x", "utf-8")
    assert unless_refused(_read_cards, str(file)) is None


def test_a_card_file_that_is_too_long_is_not_read_to_its_end(tmp_path):
    with (tmp_path / "film").open("wb") as film:
        film.write(b"# AS\n" * cardfile.LONGEST_FILE)
        film.write(b"\xff")
    with pytest.raises(CommandError, match="over 1,000,000 characters"):
        _read_cards(film.name)


@damage.examples(60)
@given(cards=card_lists, data=st.data())
def test_cards_come_out_as_they_went_in_whatever_lies_between(file, cards, data):
    remarks = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])).map(" #{}\n".format)
    gaps = st.text(" \t\r\n,;\"'，\u3000", min_size=1) | remarks
    cases = st.sampled_from((str.upper, str.lower))
    file.write_bytes("".join(data.draw(cases)(card) + data.draw(gaps) for card in cards).encode())
    assert _read_cards(str(file)).cards == cards


def with_new_checksums(content):
    """Anyone can work them out, so they must not be all that stops a damaged record."""
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        fields = json.loads(content)
        return json.dumps(fields | {"checksums": records.checksums(fields)}).encode()
    return content


@pytest.mark.long
@pytest.mark.django_db
def test_any_record_holds_with_the_true_cards_or_is_refused_in_one_line(file):
    felt = shoes.eventful()
    felt.new_shoe()
    record = felt.record()
    content = json.dumps(record).encode()
    true, mutated = verify(content), damage.mutated(record)

    @damage.examples(200)
    @given(mutated | mutated.map(with_new_checksums) | damage.spliced(content) | st.binary())
    def check(content):
        file.write_bytes(content)
        if said := unless_refused(verified, file):
            assert damage.is_one_short_line(said.removesuffix("\n"))
            assert cards_of(verify(content)) == cards_of(true)

    check()


def cards_of(record):
    return record.burn, [(hand.player, hand.banker) for hand in record.hands], record.rest


@pytest.mark.parametrize("filler", ["a-", "\\u0000"])
def test_the_longest_wrong_word_that_fits_in_a_record_is_refused_at_once(filler):
    word = filler * (records.LARGEST_BYTES // len(filler.encode()) - 200)
    content = f'{{"ending": "{word}", "commitment": "{"0" * 64}", "seed": "{"0" * 64}"}}'
    with damage.no_hang(), pytest.raises(records.BadRecord) as refusal:
        verify(content.encode())
    assert damage.is_one_short_line(str(refusal.value))
    assert "$.ending" in str(refusal.value)
