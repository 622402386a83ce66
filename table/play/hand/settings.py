"""The host's settings reach the table between hands, so that no hand changes under a bet."""

from table.play.hand import tournament
from table.play.seats import seating
from table.play.show import announce
from table.play.state import TableState


def adopt(table: TableState) -> None:
    terms = table.next_terms
    if table.terms == terms:
        return
    begins = terms.tournament not in (None, table.terms.tournament)
    if begins:
        seating.dismiss_company(table)
    table.round.terms = terms
    announce.settings(table)
    if begins:
        tournament.begin(table)
