"""A guest who has lost their browser asks, from a new one, to be who they were."""

from django.db.models import Q

from table.models import Claim, Guest
from table.play.refusals import NothingToClaim
from table.play.seats import attendees
from table.play.state import TableState


def ask(table: TableState, asker: Guest, seat: int | None) -> None:
    """For the guest in `seat` or, with none, the latest of their name to have played here."""
    attendees.require_welcome(table, asker)
    earlier = Guest.objects.filter(style="", banned=False, erased=False, same_as=None)
    earlier = earlier.exclude(pk=asker.pk)
    if seat is not None:
        stack = table.seats.get(seat)
        wanted = earlier.filter(pk=stack.guest_id).first() if stack else None
    else:
        here = Q(stacks__table=table.row)
        if table.row.night_id:
            here = Q(purses__night=table.row.night_id)
        played = earlier.filter(here).order_by("-pk").iterator()
        wanted = next((g for g in played if g.name.casefold() == asker.name.casefold()), None)
    if wanted is None:
        raise NothingToClaim
    claim = {"wanted": wanted, "table": table.row}
    if not Claim.objects.filter(asker=asker, **claim).exists():
        Claim.objects.update_or_create(asker=asker, defaults={**claim, "at": table.now})
        # A host's page looks at its requests whenever it is sent a snapshot.
        table.reseated |= {asker.pk, *attendees.hosts(table)}
