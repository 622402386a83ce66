"""What a private night's host does about one guest. None of it reaches beyond that night."""

from typing import Final, Literal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext
from msgspec import UNSET, UnsetType

from table.models import Action, Attendee, Claim, Guest, Night, Stack
from table.models.guests import IN_GOOD_STANDING
from table.play.pit import chips, nights, people
from table.play.pit.orders import Order
from table.play.public import events
from table.play.store.locks import lock_in_order
from table.rules.amounts import in_chips

MOST_HOSTS: Final = 10


@transaction.atomic
def give(order: Order, night: Night, guest: Guest, amount: int) -> None:
    """Hundredths of a chip, which a negative amount takes. Every table is told."""
    lock_in_order(night.tables.all())
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError(gettext("No chips can be given or taken during a tournament."))
    stacks = list(Stack.objects.filter(table__night=night, guest=guest).select_related("table"))
    if not stacks:
        raise ValidationError(gettext("That guest has not sat down yet, so they have no stack."))
    spare = night.purses.get(guest=guest).chips + sum(stack.spare for stack in stacks)
    if spare < -amount:
        short = gettext("That guest has only %(chips)s that is not bet or owed.")
        raise ValidationError(short % {"chips": in_chips(spare)})
    chips.give(order, stacks[0], amount)
    tell_all(order, night, "gift", guest, amount)


@transaction.atomic
def stand_up(order: Order, night: Night, guest: Guest) -> None:
    """Bets in play are settled first."""
    order.log(Action.Kind.STAND_UP, night=night, guest=guest)
    for table_id in _locked(night):
        with order.at(table_id) as table:
            people.show_out(table, guest)


@transaction.atomic
def mute(order: Order, night: Night, guest: Guest, *, muted: bool) -> None:
    order.log(Action.Kind.MUTE if muted else Action.Kind.UNMUTE, night=night, guest=guest)
    tables = _locked(night)
    _edit(night, guest, muted=muted)
    for table_id in tables:
        with order.at(table_id) as table:
            table.reseated.add(guest.pk)


@transaction.atomic
def remove(order: Order, night: Night, guest: Guest, *, removed: bool) -> None:
    """They keep their result, so that a host gains no place by it."""
    order.log(Action.Kind.REMOVE if removed else Action.Kind.READMIT, night=night, guest=guest)
    tables = _locked(night)
    if removed and night.attendees.filter(guest=guest, host=True).exists():
        co_host(order.part("co_host"), night, guest, on=False)
    _edit(night, guest, removed=removed)
    # It may change who is in line for a final.
    nights.mark_standings(order, night)
    if not removed:
        return
    Claim.objects.filter(asker=guest, table__night=night).delete()
    for table_id in tables:
        with order.at(table_id) as table:
            people.show_out(table, guest)
            table.dismissed.add(guest.pk)


@transaction.atomic
def co_host(order: Order, night: Night, guest: Guest, *, on: bool) -> None:
    order.log(Action.Kind.CO_HOST, "on" if on else "off", night=night, guest=guest)
    _locked(night)
    others = night.attendees.filter(IN_GOOD_STANDING, host=True).exclude(guest=guest).count()
    check_hosts(others, on=on)
    if on and night.attendees.filter(guest=guest, removed=True).exists():
        raise ValidationError(gettext("That guest has been removed. Let them back in first."))
    _edit(night, guest, host=on, seen_at=order.clock())
    nights.show_afresh(order, night)
    if on:
        tell_all(order, night, "co_host", guest)


@transaction.atomic
def take_over(order: Order, night: Night, guest: Guest) -> None:
    """Those who were hosts still are, when they come back."""
    order.log(Action.Kind.TAKE_OVER, night=night, guest=guest)
    _locked(night)
    _edit(night, guest, host=True, seen_at=order.clock())
    nights.show_afresh(order, night)
    tell_all(order, night, "take_over", guest)


def check_hosts(others: int, *, on: bool) -> None:
    """Of a night or a club, given how many it has besides this one."""
    if on and others >= MOST_HOSTS:
        raise ValidationError(
            gettext("There can be at most %(most)s hosts.") % {"most": MOST_HOSTS}
        )
    if not (on or others):
        raise ValidationError(gettext("That is the last host. Name another first."))


def tell_all(
    order: Order,
    night: Night,
    act: Literal["gift", "hand_over", "co_host", "take_over"],
    guest: Guest,
    amount: int | UnsetType = UNSET,
) -> None:
    for table_id in _locked(night):
        with order.at(table_id) as table:
            table.tell(events.HostActed(act, guest.pk, guest.name, amount))


def _locked(night: Night) -> list[int]:
    lock_in_order(night.tables.all())
    return nights.in_play(night)


def _edit(night: Night, guest: Guest, **fields: object) -> None:
    Attendee.objects.update_or_create(night=night, guest=guest, defaults=fields)
