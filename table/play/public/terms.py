"""What a table offers, and on what terms."""

from table.play.locked import LockedTable, Message
from table.rules.amounts import CHIP
from table.rules.bets import Pays


def settings(table: LockedTable) -> Message:
    row, terms = table.row, table.terms
    offered = []
    for bet in terms.bets.values():
        minimum, maximum = bet.limits(terms.minimum, terms.maximum)
        offered.append(
            {
                "bet": bet.key,
                "name": bet.name,
                "pays": _number(bet.pays),
                "lines": [{"when": line.when, "pays": _number(line.pays)} for line in bet.lines],
                "commission_percent": bet.commission_percent,
                "minimum": minimum,
                "maximum": maximum,
            }
        )
    return {
        "slug": row.slug,
        "name": str(row),
        "rehearsal": row.rehearsal,
        "company_allowed": company_allowed(table),
        "fresh_stacks": fresh_stacks(table),
        "locked": row.locked,
        "closing": row.closed,
        "night": row.night and {"slug": row.night.slug, "name": row.night.name},
        "game": terms.game.value,
        "commission_boxes": terms.commission_boxes,
        "stack": row.stack * CHIP,
        "minimum": terms.minimum,
        "maximum": terms.maximum,
        "betting_seconds": terms.betting_seconds,
        "pace": terms.pace,
        "squeeze": terms.squeeze.value,
        "bets": offered,
    }


def company_allowed(table: LockedTable) -> bool:
    return table.row.company_allowed and not table.round.tournament_id


def fresh_stacks(table: LockedTable) -> bool:
    return table.row.fresh_stacks and not table.round.tournament_id


def tournament(table: LockedTable) -> Message | None:
    round_ = table.round
    if round_.tournament is None or table.terms.tournament != round_.tournament_id:
        return None
    return {"hands": round_.tournament.hands, "hands_left": round_.hands_left}


def _number(pays: Pays) -> float:
    return pays if isinstance(pays, int) else float(pays)
