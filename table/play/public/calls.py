"""The Stickperson's calls, as data. The browser puts them into words, in its own language."""

from typing import TypeAlias

from msgspec import Struct

from table.rules.cards import Card
from table.rules.hand import Side


class _Call(Struct, frozen=True, tag_field="call"):
    pass


class PlaceBets(_Call, frozen=True, tag="place_bets"):
    """Bets are open."""


class NoMoreBets(_Call, frozen=True, tag="no_more_bets"):
    """Bets are closed."""


class HasShoe(_Call, frozen=True, tag="has_shoe"):
    seat: int


class ShoePasses(_Call, frozen=True, tag="shoe_passes"):
    seat: int


class CardsTo(_Call, frozen=True, tag="cards_to"):
    side: Side
    seat: int


class Shows(_Call, frozen=True, tag="shows"):
    side: Side
    total: int
    natural: bool


class CardFor(_Call, frozen=True, tag="card_for"):
    side: Side
    total: int
    against: int | None


class Stands(_Call, frozen=True, tag="stands"):
    side: Side
    total: int
    against: int | None


class NowHas(_Call, frozen=True, tag="now_has"):
    side: Side
    total: int


class Wins(_Call, frozen=True, tag="wins"):
    side: Side
    total: int
    over: int


class Tie(_Call, frozen=True, tag="tie"):
    total: int


class Pair(_Call, frozen=True, tag="pair"):
    side: Side


class CutCard(_Call, frozen=True, tag="cut_card"):
    """The cut card is out."""


class OneMoreHand(_Call, frozen=True, tag="one_more_hand"):
    """Said with `cut_card`, when it comes out in mid-hand."""


class LastHand(_Call, frozen=True, tag="last_hand"):
    """The shoe's last hand opens."""


class Shuffle(_Call, frozen=True, tag="shuffle"):
    """A new shoe is made."""


class CutPlease(_Call, frozen=True, tag="cut_please"):
    seat: int | None


class Cut(_Call, frozen=True, tag="cut"):
    position: int | None
    seat: int | None


class Burn(_Call, frozen=True, tag="burn"):
    card: Card
    count: int


class BetsClosed(_Call, frozen=True, tag="bets_closed"):
    """In place of `no_more_bets`, before a cut that was put off."""


class CardsPlease(_Call, frozen=True, tag="cards_please"):
    """That cut is over, and the cards are wanted."""


class Void(_Call, frozen=True, tag="void"):
    hand: int


class TableDone(_Call, frozen=True, tag="table_done"):
    """This table's tournament hands are played."""


Call: TypeAlias = (
    PlaceBets
    | NoMoreBets
    | HasShoe
    | ShoePasses
    | CardsTo
    | Shows
    | CardFor
    | Stands
    | NowHas
    | Wins
    | Tie
    | Pair
    | CutCard
    | OneMoreHand
    | LastHand
    | Shuffle
    | CutPlease
    | Cut
    | Burn
    | BetsClosed
    | CardsPlease
    | Void
    | TableDone
)
