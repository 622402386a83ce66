"""The Stickperson's calls, as data. The browser puts them into words, in its own language."""

from typing import TypeAlias

from msgspec import Struct

from table.play.public.values import Card
from table.rules.hand import Side


class _Call(Struct, frozen=True, tag_field="call"):
    pass


class PlaceBets(_Call, frozen=True, tag="place_bets"):
    """Bets are open."""


class NoMoreBets(_Call, frozen=True, tag="no_more_bets"):
    """Bets are closed."""


class HasShoe(_Call, frozen=True, tag="has_shoe"):
    """Said with `place_bets`."""

    seat: int


class ShoePasses(_Call, frozen=True, tag="shoe_passes"):
    """Said with `place_bets`."""

    seat: int


class CardsTo(_Call, frozen=True, tag="cards_to"):
    """A guest gets a side's cards."""

    side: Side
    seat: int


class Shows(_Call, frozen=True, tag="shows"):
    """A side's two cards are up."""

    side: Side
    total: int
    natural: bool


class CardFor(_Call, frozen=True, tag="card_for"):
    """The chart gives a side a third card."""

    side: Side
    total: int
    against: int | None
    """For Banker, the value of Player's third card, if it drew one."""


class Stands(_Call, frozen=True, tag="stands"):
    """The chart gives a side no third card."""

    side: Side
    total: int
    against: int | None
    """For Banker, the value of Player's third card, if it drew one."""


class NowHas(_Call, frozen=True, tag="now_has"):
    """A third card is up."""

    side: Side
    total: int


class Wins(_Call, frozen=True, tag="wins"):
    """A side has won."""

    side: Side
    total: int
    over: int


class Tie(_Call, frozen=True, tag="tie"):
    """Neither side has won."""

    total: int


class Pair(_Call, frozen=True, tag="pair"):
    """Said after the result."""

    side: Side


class CutCard(_Call, frozen=True, tag="cut_card"):
    """The cut card is out."""


class OneMoreHand(_Call, frozen=True, tag="one_more_hand"):
    """Said with `cut_card`, when it comes out in mid-hand."""


class LastHand(_Call, frozen=True, tag="last_hand"):
    """The shoe's last hand opens. `cut_card` comes first if it lay before the first card."""


class Shuffle(_Call, frozen=True, tag="shuffle"):
    """A new shoe is made."""


class CutPlease(_Call, frozen=True, tag="cut_please"):
    """The holder is offered the cut."""

    seat: int | None


class Cut(_Call, frozen=True, tag="cut"):
    """The shoe is cut."""

    position: int | None
    seat: int | None
    """Null if no guest did it."""


class Burn(_Call, frozen=True, tag="burn"):
    """The shoe's first card is turned."""

    card: Card
    count: int


class BetsClosed(_Call, frozen=True, tag="bets_closed"):
    """In place of `no_more_bets`, before a cut that was put off."""


class CardsPlease(_Call, frozen=True, tag="cards_please"):
    """After a cut that was put off, the cards are wanted."""


class Void(_Call, frozen=True, tag="void"):
    """Said with the `place_bets` or `shuffle` that follows a void hand."""

    hand: int


class TableDone(_Call, frozen=True, tag="table_done"):
    """Said with the `waiting` event."""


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
