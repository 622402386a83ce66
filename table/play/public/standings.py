"""Standings span tables, so they are no events. A socket is sent them only while it asks."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from table.models import Felt
from table.play.public import parts
from table.play.public.values import Amount, Looks, Portrait, Tag, Time
from table.rules.hand import Winner


class Standing(Struct, frozen=True, kw_only=True):
    place: int
    """Equal results share a place, and the next is skipped: 1, 1, 3. With a final, none do."""
    tag: Tag
    name: str
    net: Amount
    """In a tournament with a final, that of the last round that they played."""
    looks: Looks | UnsetType = UNSET
    portrait: Portrait | UnsetType = UNSET
    namesake: bool | UnsetType = UNSET
    """On a socket, true if the name of anyone else in the standings looks the same."""
    chips: Amount | UnsetType = UNSET
    """In a tournament with a final: the round's stack and `net`."""
    finalist: bool | UnsetType = UNSET
    """They are in the final, or would be if it began now."""
    passed_over: bool | UnsetType = UNSET
    """The next in line has their seat in the final."""
    backers: int | UnsetType = UNSET
    """How many in the gallery have guessed that they will win."""
    house: str | UnsetType = UNSET
    """A house guest's style. Only a rehearsal ranks them."""


class PodiumStep(Struct, frozen=True):
    place: int
    count: int
    """How many share it."""
    guests: list[Standing]
    """The first four of them."""


class Unveiling(Struct, frozen=True):
    """How pages show a podium: one step at a time from its lowest, and then the awards."""

    step: int
    """So many were shown at `at`."""
    at: Time
    every_ms: int | None
    """Null if it waits for a host. At 0, all is shown."""


class TournamentProgress(Struct, frozen=True):
    number: int
    hands: int
    finished: bool
    """Every table is done, and so is any final."""
    round: parts.Stage
    final_table: str | None
    """Its slug, once the final has begun."""
    final_seats: int | None
    """Null without a final."""
    final_hands: int | None
    awaits_final: bool
    """The qualifying round is played, and the host has yet to start the final."""
    secret_hands: int
    guessing: bool
    """The gallery may guess at the champion."""
    unveiling: Unveiling | None
    """Null until it is finished."""


class Chase(Struct, frozen=True):
    """How far a guest is from what they are playing for."""

    to: Literal["line", "lead"]
    """A seat in the final, or first place."""
    ahead: bool
    by: Amount
    """From the nearest guest on the other side of it."""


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
    chase: Chase | UnsetType = UNSET
    """This socket's guest's, while they have a hand left to change it, or wait for the final."""
    guess: Standing | UnsetType = UNSET
    """Whom they have guessed will win."""
    champions: PodiumStep | UnsetType = UNSET
    """The winners of the night's last tournament, once it is ended. `rows` then decide no title."""


class Feat(Struct, frozen=True):
    """The most that anyone won on a hand."""

    tag: Tag
    name: str
    net: Amount
    house: str | UnsetType = UNSET


class LastHand(Struct, frozen=True):
    """A table's latest settled hand."""

    hand: int
    winner: Winner
    run: int
    """Of that side's wins, up to 12. A tie has none."""
    staked: Amount
    best: Feat | None


class NightTable(Struct, frozen=True):
    name: str
    guests: int
    hand: int
    hands_left: int | None
    paused: bool


class LiveTable(NightTable, frozen=True):
    slug: str
    at_stake: Amount | None
    """Null unless bets have closed on a hand that is yet to be settled."""
    last: LastHand | None


class NightOverview(Struct, frozen=True, tag="night"):
    """A night's tables. Only a night's socket is sent it."""

    name: str
    build: str
    now: Time
    tables: list[LiveTable]
    """The open ones."""
    announcement: parts.Announcement | None
    """The latest to the whole night."""
    felt: Felt
    logo: str | None
    """The path of a picture."""
    rehearsal: bool
    pinned: str | None
    """The slug of the table that the host wants on the TV."""
    leaders: Standings
    """The first 12, as of the same moment as `tables`."""
