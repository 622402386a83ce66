"""A board: all that is shown of one venue's standings, as they stood at one moment."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final

from msgspec import UNSET, to_builtins
from msgspec.structs import asdict, replace

from table.books import standings
from table.books.moment import one_moment
from table.leaderboard import venues
from table.leaderboard.document import Document
from table.leaderboard.venues import Venue
from table.models import Night, Table
from table.models.tables import PEOPLE_SEATED
from table.play import show
from table.play.public import parts
from table.play.public.standings import (
    NightOverview,
    NightTable,
    PodiumStep,
    Standing,
    Standings,
    TournamentProgress,
)
from table.play.show import likeness, people
from table.release import BUILD

ROWS_KEPT: Final = 2000
ROWS_IN_THE_DOCUMENT: Final = 500
PODIUM_PLACES: Final = (1, 2, 3)
NAMES_ON_A_STEP: Final = 4


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    """It is never changed, so any thread may read it."""

    mark: int
    revisions: dict[int, int]
    """Of each of its tables."""
    name: str
    tournament: TournamentProgress | None
    rows: list[Standing]
    by_tag: dict[int, Standing]
    podium: list[PodiumStep]
    tables: list[NightTable]
    announcement: parts.Announcement | None
    document: Document

    def page(self, skip: int, rows: int, tag: int | None) -> Standings:
        shown, you = self.rows[skip : skip + rows], self.by_tag.get(tag or 0)
        return Standings(self.tournament, len(self.rows), skip, shown, self.podium, you)

    def overview(self, now: datetime) -> NightOverview:
        time = show.milliseconds(now)
        return NightOverview(self.name, BUILD, time, self.tables, self.announcement)


def work_out(venue: Venue) -> Board:
    with one_moment():
        mark = venues.marks([venue])[venue]
        if venue.is_night:
            return _of_night(Night.objects.get(pk=venue.pk), mark)
        return _of_table(Table.objects.select_related("round").get(pk=venue.pk), mark)


def as_sent(ranked: list[standings.Standing]) -> Any:
    """As the standings' routes have them."""
    return to_builtins(_rows(ranked[:ROWS_IN_THE_DOCUMENT]))


def _of_table(table: Table, mark: int) -> Board:
    ranked = _rows(standings.of_table(table))
    rows, sent = _with_namesakes(ranked), ranked[:ROWS_IN_THE_DOCUMENT]
    fields = {"name": str(table), "standings": sent, "tournament": None, "tables": []}
    return Board(
        mark=mark,
        revisions={table.pk: table.round.revision},
        name=str(table),
        tournament=None,
        rows=rows,
        by_tag={row.tag: row for row in rows},
        podium=[],
        tables=[],
        announcement=None,
        document=Document(fields, dated=False),
    )


def _of_night(night: Night, mark: int) -> Board:
    fields = ("revision", "hand", "withdrawn", "hands_left", "paused_at", "announcement")
    read = night.tables.only("slug", "name", "closed", "night", *(f"round__{f}" for f in fields))
    all_tables = list(read.select_related("round").annotate(people=PEOPLE_SEATED).order_by("pk"))
    tables = [_progress(table, table.people) for table in all_tables if not table.closed]
    announcement = _latest_announcement(all_tables)
    overall = ranked = _rows(standings.of_night(night))
    tournament = None
    if event := night.tournaments.filter(ended=False).first():
        tournament = TournamentProgress(event.pk, event.hands, event.finished)
        ranked = _rows(standings.of_tournament(event))
    rows = _with_namesakes(ranked)
    whole = {
        "name": night.name,
        "build": BUILD,
        "standings": overall[:ROWS_IN_THE_DOCUMENT],
        "tournament": tournament
        and asdict(tournament) | {"standings": ranked[:ROWS_IN_THE_DOCUMENT]},
        "tables": tables,
        "announcement": announcement,
    }
    return Board(
        mark=mark,
        revisions={table.pk: table.round.revision for table in all_tables},
        name=night.name,
        tournament=tournament,
        rows=rows,
        by_tag={row.tag: row for row in rows},
        podium=_podium(rows) if tournament and tournament.finished else [],
        tables=tables,
        announcement=announcement,
        document=Document(whole, dated=True),
    )


def _progress(table: Table, guests: int) -> NightTable:
    round_ = table.round
    paused = round_.paused_at is not None
    return NightTable(str(table), guests, round_.shown_hand, round_.hands_left, paused)


def _latest_announcement(tables: Iterable[Table]) -> parts.Announcement | None:
    latest = (table.round.announcement for table in tables)
    said = [one for one in latest if one and not one.get("table_only")]
    last = max(said, key=lambda one: one["at"], default=None)
    return parts.Announcement(last["text"], last["at"]) if last else None


def _rows(ranked: list[standings.Standing]) -> list[Standing]:
    return [
        Standing(
            place=row.place,
            tag=row.tag,
            name=row.name,
            net=row.net,
            looks=likeness.looks(row.name),
            portrait=people.portrait(row.portrait),
        )
        for row in ranked[:ROWS_KEPT]
    ]


def _with_namesakes(rows: list[Standing]) -> list[Standing]:
    """A page cannot tell by itself, since the other guest may be on another."""
    keys = [row.name.lower() if row.looks is UNSET else row.looks for row in rows]
    alike, same = Counter(keys), Counter(row.name.lower() for row in rows)
    return [
        replace(row, namesake=True) if alike[key] > 1 or same[row.name.lower()] > 1 else row
        for row, key in zip(rows, keys, strict=True)
    ]


def _podium(rows: list[Standing]) -> list[PodiumStep]:
    return [
        PodiumStep(place, len(sharing), sharing[:NAMES_ON_A_STEP])
        for place in PODIUM_PLACES
        if (sharing := [row for row in rows if row.place == place])
    ]
