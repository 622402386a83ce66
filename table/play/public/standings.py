"""Standings span tables, so they are no events. A socket is sent them only while it asks."""

from msgspec import UNSET, Struct, UnsetType

from table.play.public import parts
from table.play.public.values import Amount, Looks, Portrait, Tag, Time


class Standing(Struct, frozen=True, kw_only=True):
    place: int
    """Equal results share a place, and the next is skipped: 1, 1, 3."""
    tag: Tag
    name: str
    net: Amount
    looks: Looks | UnsetType = UNSET
    portrait: Portrait | UnsetType = UNSET
    namesake: bool | UnsetType = UNSET
    """On a socket, true if the name of anyone else in the standings looks the same."""


class PodiumStep(Struct, frozen=True):
    place: int
    count: int
    """How many share it."""
    guests: list[Standing]
    """The first four of them."""


class TournamentProgress(Struct, frozen=True):
    number: int
    hands: int
    finished: bool
    """Every table is done."""


class Standings(Struct, frozen=True, tag="standings"):
    """A page of the standings: the tournament's if there is one, else the night's or table's."""

    tournament: TournamentProgress | None
    count: int
    """How many rows there are to page through."""
    skip: int
    """How many come before this page."""
    rows: list[Standing]
    podium: list[PodiumStep]
    """Places 1 to 3, once the tournament is finished."""
    you: Standing | None
    """The row of this socket's guest, on whichever page it is."""


class NightTable(Struct, frozen=True):
    name: str
    guests: int
    hand: int
    hands_left: int | None
    paused: bool


class NightOverview(Struct, frozen=True, tag="night"):
    """A night's tables. Only a night's socket is sent it."""

    name: str
    build: str
    now: Time
    tables: list[NightTable]
    """The open ones."""
    announcement: parts.Announcement | None
    """The latest to the whole night."""
