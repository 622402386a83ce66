"""A tournament's standings as guests are shown them, held against the model's."""

from itertools import pairwise

from msgspec import UNSET

from table.leaderboard import board
from table.leaderboard.venues import Venue
from tests.simulation.model.promises import Promise

same = Promise.PLACES.same


def check(evening):
    """Whenever the model says that they have changed."""
    model, contest = evening.model, evening.model.contest
    if not contest or contest.ended:
        return
    guessers = contest.guesses.keys() - model.banned - model.gone
    due = {
        "standings": contest.standings(),
        "round": "final" if contest.final else "qualifying",
        "final_table": contest.venue and evening.view(contest.venue)["table"]["slug"],
        "finished": contest.finished,
        "guesses": {tag: contest.guesses[tag] for tag in guessers},
    }
    before, evening.standings = evening.standings, due
    if due != before:
        same(_shown(evening), due, "On the night's board,")
        _count(evening, contest, before)


def _shown(evening):
    shown = board.work_out(Venue(is_night=True, pk=evening.night.pk))
    return {
        "standings": {row.tag: _line(row) for row in shown.rows},
        "round": shown.tournament.round,
        "final_table": shown.tournament.final_table,
        "finished": shown.tournament.finished,
        "guesses": shown.guesses,
    }


def _line(row):
    return row.place, row.net, None if row.chips is UNSET else row.chips, row.finalist is True


def _count(evening, contest, before):
    if contest.final and contest.finished and not before["finished"]:
        played = contest.final.played[contest.venue] == contest.final.hands
        evening.happened["finals played to the end"] += played
    if contest.seats:
        for one, other in pairwise(contest.order()):
            now, *earlier = contest.first.leads(one, other)
            evening.happened["ties broken by an earlier hand"] += not now and any(earlier)
