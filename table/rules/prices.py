"""What bets paid when a hand was played. It is kept with the hand, so a pay table may change."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Final

import msgspec

from table.rules.amounts import CHIP
from table.rules.bets import Bet, Game, Pays, offered


class Price(msgspec.Struct, frozen=True):
    pays: Mapping[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]
    """By each line's key: the hundredths won on a stake of one chip."""
    commission_percent: Annotated[int, msgspec.Meta(ge=0, le=100)] = 0


class UnknownLine(ValueError):
    pass


_BONUS: Final = Price(
    {"by_9": 3000, "by_8": 1000, "by_7": 600, "by_6": 400, "by_5": 200, "by_4": 100}
    | {"tie": 0, "wins": 100}
)
FIRST_PRICES: Final = {
    "player": Price({"tie": 0, "wins": 100}),
    "banker": Price({"tie": 0, "wins": 100}, commission_percent=5),
    "tie": Price({"wins": 800}),
    "player_pair": Price({"wins": 1100}),
    "banker_pair": Price({"wins": 1100}),
    "banker_no_commission": Price({"tie": 0, "with_6": 50, "wins": 100}),
    "banker_ez": Price({"tie": 0, "three_card_7": 0, "wins": 100}),
    "dragon_7": Price({"wins": 4000}),
    "panda_8": Price({"wins": 2500}),
    "player_bonus": _BONUS,
    "banker_bonus": _BONUS,
    "lucky_6": Price({"three_cards": 2000, "wins": 1200}),
    "either_pair": Price({"wins": 500}),
    "perfect_pair": Price({"wins": 2500}),
    "big": Price({"wins": 54}),
    "small": Price({"wins": 150}),
}
"""Those of 0.1.0, whose hands and records name no prices. Never edit them."""


def price_of(bet: Bet) -> Price:
    return Price({line.key: int(line.pays * CHIP) for line in bet.lines}, bet.commission_percent)


def current(game: Game, side_bets: Collection[str]) -> dict[str, Price]:
    """By each bet's name, as every set of prices is."""
    return {bet.name: price_of(bet) for bet in offered(game, side_bets).values()}


def first(game: Game, side_bets: Collection[str]) -> dict[str, Price]:
    names = (bet.name for bet in offered(game, side_bets).values())
    return {name: FIRST_PRICES[name] for name in names if name in FIRST_PRICES}


def offered_at(
    prices: Mapping[str, Price], game: Game, side_bets: Collection[str]
) -> dict[str, Bet]:
    """As `offered`, without any bet that has been added since these prices were kept."""
    bets = offered(game, side_bets).items()
    return {key: priced(bet, prices[bet.name]) for key, bet in bets if bet.name in prices}


def priced(bet: Bet, price: Price) -> Bet:
    """The bet as it was at that price, without any line that has been added since."""
    today = price_of(bet)
    if price == today:
        return bet
    if unknown := price.pays.keys() - today.pays.keys():
        raise UnknownLine(f"{bet.name} has no line {min(unknown)!r:.60}")
    lines = (line for line in bet.lines if line.key in price.pays)
    return replace(
        bet,
        lines=tuple(replace(line, pays=_to_one(price.pays[line.key])) for line in lines),
        commission_percent=price.commission_percent,
    )


def _to_one(hundredths: int) -> Pays:
    return Fraction(hundredths, CHIP) if hundredths % CHIP else hundredths // CHIP
