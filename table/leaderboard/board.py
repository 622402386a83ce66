"""A board: all that is shown of one venue's standings, as they stood at one moment."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Final

from msgspec import UNSET, UnsetType, to_builtins
from msgspec.structs import asdict, replace

from table.books import standings
from table.books.moment import one_moment
from table.leaderboard import contest, floor, venues
from table.leaderboard.document import Document
from table.leaderboard.venues import Venue
from table.models import Felt, Guess, Night, Table, Tournament
from table.models.guests import IN_GOOD_STANDING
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
LEADERS: Final = 12


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    """It is never changed, so any thread may read it."""

    mark: int
    revisions: dict[int, int]
    """Of each of its tables."""
    rows: list[Standing]
    by_tag: dict[int, Standing]
    document: Document
    tournament: TournamentProgress | None = None
    podium: list[PodiumStep] = field(default_factory=list)
    line: contest.Line | None = None
    guesses: dict[int, int] = field(default_factory=dict)
    """Each guesser's pick."""
    champions: PodiumStep | UnsetType = UNSET
    night: dict[str, Any] = field(default_factory=dict)
    """Most fields of a night's overview."""

    def page(self, skip: int, rows: int, tag: int | None) -> Standings:
        shown, you = self.rows[skip : skip + rows], self.by_tag.get(tag or 0)
        return Standings(
            *(self.tournament, len(self.rows), skip, shown, self.podium, you),
            chase=contest.chase(self.tournament, self.line, you),
            guess=self.by_tag.get(self.guesses.get(tag or 0, 0), UNSET),
            champions=self.champions,
        )

    def overview(self, now: datetime) -> NightOverview:
        leaders = self.page(0, LEADERS, None)
        return NightOverview(now=show.milliseconds(now), leaders=leaders, **self.night)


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
    by_tag = {row.tag: row for row in rows}
    document = Document(fields, dated=False)
    return Board(mark, {table.pk: table.round.revision}, rows, by_tag, document)


def _of_night(night: Night, mark: int) -> Board:
    fields = ("revision", "hand", "withdrawn", "phase", "hands_left", "paused_at", "announcement")
    read = night.tables.only("slug", "name", "closed", "night", *(f"round__{f}" for f in fields))
    all_tables = list(read.select_related("round").order_by("pk"))
    open_ = [table for table in all_tables if not table.closed]
    overall = ranked = _rows(standings.of_night(night))
    tables = floor.tables(night, open_, {row.tag: row for row in overall})
    tournament, picks = None, {}
    champions: PodiumStep | UnsetType = UNSET
    event = night.contests.last()
    if event := standings.dealt(night.contests).last() if event and event.ended else event:
        placed = _rows(standings.of_tournament(event))
        if event.ended:
            champions = next(iter(contest.podium(_with_namesakes(placed))), UNSET)
        else:
            tournament, ranked, picks = contest.progress(event, all_tables), placed, _picks(event)
    backers = Counter(picks.values())
    rows = [
        replace(row, backers=backers[row.tag]) if row.tag in backers else row
        for row in _with_namesakes(ranked)
    ]
    about = {"name": night.name, "build": BUILD, "announcement": _latest_announcement(all_tables)}
    whole = about | {
        "standings": overall[:ROWS_IN_THE_DOCUMENT],
        "tournament": tournament
        and asdict(tournament) | {"standings": ranked[:ROWS_IN_THE_DOCUMENT]},
        "tables": [NightTable(t.name, t.guests, t.hand, t.hands_left, t.paused) for t in tables],
    }
    staging = {
        "tables": tables,
        "felt": Felt(night.felt),
        "logo": night.logo_url or None,
        "rehearsal": night.rehearsal,
        "pinned": next((table.slug for table in open_ if table.pk == night.pinned_id), None),
    }
    return Board(
        mark=mark,
        revisions={table.pk: table.round.revision for table in all_tables},
        rows=rows,
        by_tag={row.tag: row for row in rows},
        document=Document(whole, dated=True),
        tournament=tournament,
        podium=contest.podium(rows) if tournament and tournament.finished else [],
        line=contest.line(tournament, rows) if tournament else None,
        guesses=picks,
        champions=champions,
        night=about | staging,
    )


def _picks(event: Tournament) -> dict[int, int]:
    guesses = Guess.objects.filter(IN_GOOD_STANDING, final__qualifying=event)
    return dict(guesses.values_list("guest", "pick__guest")) if event.final_table_id else {}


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
            chips=UNSET if row.chips is None else row.chips,
            finalist=row.finalist or UNSET,
            passed_over=row.passed_over or UNSET,
            house=row.house or UNSET,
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
