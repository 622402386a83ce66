"""What a table offers, and on what terms."""

from msgspec import UNSET

from table.models import Felt, Night, Terms
from table.play.public import parts
from table.play.state import TableState
from table.rules.amounts import CHIP
from table.rules.bets import Bet, Pays


def settings(table: TableState) -> parts.Settings:
    row, terms = table.row, table.terms
    return parts.Settings(
        slug=row.slug,
        name=str(row),
        rehearsal=row.rehearsal,
        company_allowed=company_allowed(table),
        fresh_stacks=fresh_stacks(table),
        locked=row.locked,
        closing=row.closed,
        night=_night(row.night) if row.night else None,
        game=terms.game,
        commission_boxes=terms.commission_boxes,
        stack=row.stack * CHIP,
        minimum=terms.minimum,
        maximum=terms.maximum,
        betting_seconds=terms.betting_seconds,
        pace=terms.pace,
        squeeze=terms.squeeze,
        bets=[_offer(bet, terms) for bet in terms.bets.values()],
        even_stakes=row.even_stakes or UNSET,
    )


def company_allowed(table: TableState) -> bool:
    return table.row.company_allowed and not (table.round.tournament_id or table.rehearsing)


def fresh_stacks(table: TableState) -> bool:
    return table.row.fresh_stacks and not table.round.tournament_id


def tournament(table: TableState) -> parts.Tournament | None:
    event = table.round.tournament
    if event is None or table.terms.tournament != event.pk:
        return None
    stage: parts.Stage = "final" if event.is_final else "qualifying"
    return parts.Tournament(
        event.hands,
        table.round.hands_left,
        secret_hands=event.secret_hands or UNSET,
        round=stage if event.keeps_courses else UNSET,
        final_table=event.final_table.slug if event.final_table else UNSET,
    )


def _night(night: Night) -> parts.NightName:
    hosts = night.attendees.filter(host=True).order_by("pk").values_list("guest", flat=True)
    return parts.NightName(
        night.slug,
        night.name,
        hosts=list(hosts) if night.is_private else UNSET,
        felt=UNSET if night.felt == Felt.GREEN else Felt(night.felt),
        logo=night.logo_url or UNSET,
    )


def _offer(bet: Bet, terms: Terms) -> parts.Offer:
    minimum, maximum = bet.limits(terms.minimum, terms.maximum)
    return parts.Offer(
        bet=bet.key,
        name=bet.name,
        pays=_number(bet.pays),
        lines=[parts.PayLine(line.when, _number(line.pays)) for line in bet.lines],
        commission_percent=bet.commission_percent,
        minimum=minimum,
        maximum=maximum,
    )


def _number(pays: Pays) -> float:
    return pays if isinstance(pays, int) else float(pays)
