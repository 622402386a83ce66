"""A pay table is edited after some hands were played."""

import io
import json
from dataclasses import replace
from datetime import date
from fractions import Fraction

import msgspec
import pytest
from django.core.management import CommandError, call_command

from table.books import history, reports
from table.books.scope import Scope
from table.models import Hand, Round, Stack, Terms, Wager
from table.rules import odds, prices
from table.rules.bets import BETS, SIDE_BETS, Bet, Game, Line
from table.rules.record import BadRecord, Prices, prices_checksum
from table.rules.verification import verify
from tests.fairness import node, shoes

pytestmark = pytest.mark.django_db

BANKER = BETS["banker"]


@pytest.fixture
def edit(monkeypatch):
    """As a later version's table of bets would be."""

    def edit(*bets):
        for bet in bets:
            monkeypatch.setitem(BETS, bet.name, bet)
        odds.fresh.cache_clear()

    yield edit
    odds.fresh.cache_clear()


@pytest.fixture(params=["kept", "as 0.1.0 stored them"])
def two_prices(request, edit):
    """Six hands at 5% commission, one more that was open at the edit, and six at 4%."""
    felt = shoes.Watched(pace=0, seed=4)
    [mei] = felt.seat(1)
    for _ in range(6):
        shoes.hand(felt, mei, banker=100)
    mei.bet(banker=100)
    if request.param != "kept":
        for model in (Hand, Round):
            stored = model.objects.first().terms
            del stored["prices"]
            model._base_manager.update(terms=stored)
    always = Line("Always", 1, lambda hand: True)
    edit(replace(BANKER, commission_percent=4), Bet("new", "New", (always,)))
    felt.play(mei)
    for _ in range(6):
        shoes.hand(felt, mei, banker=100)
    felt.new_shoe()
    return felt


def test_each_hand_is_paid_and_audited_at_its_own_price(two_prices):
    wins = Wager.objects.filter(commission__gt=0).values_list("hand__number", "commission")
    assert {(number > 7, commission) for number, commission in wins} == {(False, 500), (True, 400)}
    call_command("audit")


@pytest.mark.long
def test_each_stake_is_expected_to_lose_the_edge_of_its_own_price(two_prices):
    earlier, later = odds.edge_of(BANKER), odds.edge("banker")
    assert (round(float(earlier), 6), round(float(later), 6)) == (0.010579, 0.005993)
    expected = 10_000 * (7 * earlier + 6 * later)
    [line] = reports.by_day_and_table(Scope(first=date(2030, 1, 1), last=date(2030, 1, 7)))
    assert line.figures.expected == expected
    page = history.page(Stack.objects.get())
    assert page["expected"] == sum(hand["expected"] for hand in page["hands"]) == -round(expected)


def test_a_record_verifies_at_its_own_prices_and_says_where_they_differ(two_prices, tmp_path):
    record = two_prices.record()
    kept = [(one["from_hand"], one["bets"]["banker"]) for one in record["prices"]]
    pays = {"tie": 0, "wins": 100}
    assert kept == [(n, {"pays": pays, "commission_percent": c}) for n, c in ((1, 5), (8, 4))]
    assert ["new" in hand["winning_bets"] for hand in record["hands"]] == [False] * 7 + [True] * 6
    assert node.verdicts((record, None))[0]["status"] != "differs"
    (tmp_path / "shoe.json").write_text(json.dumps(record))
    call_command("verify", str(tmp_path / "shoe.json"), stdout=(said := io.StringIO()))
    assert "not this version's for: banker." in said.getvalue()


def test_a_record_without_prices_is_verified_at_those_of_the_first_release(edit):
    record = shoes.closed_after_changing_game().record()
    del record["prices"], record["prices_checksum"]
    edit(replace(BANKER, commission_percent=4))
    assert any(payout["commission"] for hand in record["hands"] for payout in hand["payouts"])
    assert len(verify(json.dumps(record).encode()).hands) == 9


def test_a_line_that_this_version_lacks_is_named():
    felt = shoes.closed_after_changing_game()
    record, stored = felt.record(), Hand.objects.get(number=1).terms
    record["prices"][0]["bets"]["tie"]["pays"]["eights"] = 900
    record["prices_checksum"] = prices_checksum(msgspec.convert(record["prices"], list[Prices]))
    with pytest.raises(BadRecord, match="hand 1: tie has no line 'eights'"):
        verify(json.dumps(record).encode())
    stored["prices"]["tie"]["pays"]["eights"] = 900
    Hand._base_manager.filter(number=1).update(terms=stored)
    with pytest.raises((CommandError, SystemExit)):
        call_command("audit", stdout=(said := io.StringIO()))
    assert "its terms cannot be read" in said.getvalue()


def test_a_line_added_later_pays_nothing_on_an_earlier_hand():
    tie = BETS["tie"]
    later = replace(tie, lines=(Line("Any hand", Fraction(1, 2), bool, "any"), *tie.lines))
    assert prices.priced(later, prices.price_of(tie)) == tie


@pytest.mark.parametrize("bet", BETS.values(), ids=BETS)
def test_every_line_has_its_own_key_and_the_first_prices_can_still_be_read(bet):
    assert len(prices.price_of(bet).pays) == len(bet.lines)
    if first := prices.FIRST_PRICES.get(bet.name):
        assert prices.price_of(prices.priced(bet, first)) == first


@pytest.mark.parametrize("game", Game)
def test_the_first_prices_are_those_of_today(game):
    """Delete this when a price changes. The first prices never do."""
    released = SIDE_BETS.keys() & prices.FIRST_PRICES.keys()
    assert len(released) == 9
    assert prices.first(game, released) == prices.current(game, released)


def test_terms_can_be_kept_in_a_set():
    assert len({Terms(500, 50_000, 20, 1, "off"), Terms(500, 50_000, 20, 1, "off")}) == 1
