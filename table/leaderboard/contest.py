"""What a board says of a tournament, besides its rows."""

from typing import Final, NamedTuple

from msgspec import UNSET, UnsetType

from table.models import Table, Tournament
from table.play import show
from table.play.hand import guesses
from table.play.public.standings import Chase, PodiumStep, Standing, TournamentProgress, Unveiling

PODIUM_PLACES: Final = (1, 2, 3)
NAMES_ON_A_STEP: Final = 4


class Line(NamedTuple):
    """The two guests on either side of what is being played for."""

    last_in: Standing
    first_out: Standing
    to_the_final: bool

    def chase(self, row: Standing) -> Chase:
        ahead = row.place <= self.last_in.place
        rival = self.first_out if ahead else self.last_in
        return Chase("line" if self.to_the_final else "lead", ahead, abs(row.net - rival.net))


def progress(event: Tournament, tables: list[Table]) -> TournamentProgress:
    final = next((table for table in tables if table.pk == event.final_table_id), None)
    return TournamentProgress(
        number=event.pk,
        hands=event.hands,
        finished=event.finished,
        round="final" if final else "qualifying",
        final_table=final.slug if final else None,
        final_seats=event.final_seats,
        final_hands=event.final_hands,
        awaits_final=event.awaits_final,
        secret_hands=event.secret_hands,
        guessing=bool(final and guesses.are_open(event.final_hands or 0, final.round.hands_left)),
        unveiling=_unveiling(event) if event.finished else None,
    )


def line(tournament: TournamentProgress, rows: list[Standing]) -> Line | None:
    inside = [row for row in rows if row.finalist]
    if tournament.finished or len(rows) < 2:
        return None
    if inside and not tournament.final_table:
        outside = (row for row in rows[inside[-1].place :] if not row.passed_over)
        if first_out := next(outside, None):
            return Line(inside[-1], first_out, to_the_final=True)
    return Line(rows[0], rows[1], to_the_final=False)


def chase(
    tournament: TournamentProgress | None, line: Line | None, row: Standing | None
) -> Chase | UnsetType:
    if not (tournament and line and row) or row.passed_over:
        return UNSET
    return UNSET if tournament.final_table and not row.finalist else line.chase(row)


def podium(rows: list[Standing]) -> list[PodiumStep]:
    return [
        PodiumStep(place, len(sharing), sharing[:NAMES_ON_A_STEP])
        for place in PODIUM_PLACES
        if (sharing := [row for row in rows if row.place == place])
    ]


def _unveiling(event: Tournament) -> Unveiling:
    at, seconds = event.podium_at or event.started_at, event.podium_seconds
    every = None if seconds is None else round(seconds * 1000)
    return Unveiling(event.podium_step, show.milliseconds(at), every)
