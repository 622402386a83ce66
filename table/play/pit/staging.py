"""How a night looks, and what its TV shows."""

from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext

from table.models import Action, Felt, Logo, Night, Table, Tournament
from table.models.tournaments import LAST_PODIUM_STEP
from table.play.pit import nights, tournaments
from table.play.pit.orders import Order
from table.play.store.locks import lock_night


@transaction.atomic
def set_felt(order: Order, night: Night, felt: Felt) -> None:
    order.log(Action.Kind.CHANGE_NIGHT, f"{felt.value} felt", night=night)
    _change(order, night, felt=felt)


@transaction.atomic
def set_logo(order: Order, night: Night, webp: bytes | None) -> None:
    """`webp` is what `play.house.logos` made of a file. None takes the logo away."""
    order.log(Action.Kind.CHANGE_NIGHT, "a new logo" if webp else "no logo", night=night)
    _change(order, night, logo_digest=sha256(webp).hexdigest()[:16] if webp else "")
    Logo.objects.filter(night=night).delete()
    if webp:
        Logo.objects.create(night=night, webp=webp)


@transaction.atomic
def pin(order: Order, night: Night, table: Table | None) -> None:
    """With None the TV chooses for itself again. A final has it either way."""
    if table and (table.night_id != night.pk or table.closed):
        raise ValidationError(gettext("That is not one of this night's open tables."))
    order.log(Action.Kind.DIRECT_TV, "pinned" if table else "unpinned", night=night, table=table)
    lock_night(night)
    Night.objects.filter(pk=night.pk).update(pinned=table)
    nights.mark_standings(order, night)


@transaction.atomic
def step_podium(order: Order, night: Night) -> None:
    """Show the next place now, or at last the awards."""
    event, now = tournaments.running(night), order.clock()
    if not event.finished:
        raise ValidationError(gettext("The podium comes once the last hand is played."))
    order.log(Action.Kind.DIRECT_TV, "the podium's next step", night=night)
    step = min(event.podium_shown(now) + 1, LAST_PODIUM_STEP)
    Tournament.objects.filter(pk=event.pk).update(podium_step=step, podium_at=now)
    nights.mark_standings(order, night)


def _change(order: Order, night: Night, **fields: object) -> None:
    lock_night(night)
    Night.objects.filter(pk=night.pk).update(**fields)
    nights.show_afresh(order, night)
