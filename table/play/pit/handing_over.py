"""A private night's answer to a request for a seat. Only admin can move an identity."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from table.models import Action, Claim, Contestant, Guest, Night, Presence, Stack
from table.play.house import guests
from table.play.pit import attendees, people
from table.play.pit.orders import Order
from table.play.seats import attendance, presence, queueing
from table.play.show import announce
from table.play.store.locks import lock_in_order


@transaction.atomic
def hand_over(order: Order, night: Night, claim: Claim) -> None:
    """The asker gets the seat, chips and result of the guest whom they asked to be."""
    asker, owner = claim.asker, claim.wanted
    tables = [row.pk for row in lock_in_order(night.tables.all())]
    _check(night, asker, owner)
    people.answer(claim)
    for table_id in tables:
        with order.at(table_id) as table:
            people.show_out(table, asker)
    if night.purses.filter(guest=asker).exists():
        # What they have played meanwhile stays on the books, and leaves the standings.
        stand_in = Guest.objects.create(name=asker.name, key=guests.unusable_key(), same_as=asker)
        _pass_on(order.part("stand-in"), night, asker, stand_in)
    _pass_on(order, night, owner, asker)
    for table_id in tables:
        with order.at(table_id) as table:
            table.reseated |= {asker.pk, owner.pk}
            queueing.leave(table, owner.pk)
            if stack := table.stack_of(asker.pk):
                announce.seat(table, stack)
                if presence.sockets_of(table, [asker.pk]):
                    attendance.come_back(table, stack)
    attendees.tell_all(order, night, "hand_over", asker)


def _check(night: Night, asker: Guest, owner: Guest) -> None:
    if night.attendees.filter(guest=asker, host=True).exists():
        raise ValidationError(gettext("A host cannot be given another guest's seat."))
    if night.attendees.filter(guest=owner, removed=True).exists():
        raise ValidationError(gettext("That guest has been removed. Let them back in first."))
    if Presence.objects.filter(table__night=night, guest=owner).exists():
        raise ValidationError(gettext("That seat's guest is here, so it cannot be handed over."))
    if not night.purses.filter(guest=owner).exists():
        raise ValidationError(gettext("That request has been answered or changed."))
    if Stack.objects.filter(table__night=night, guest=asker).exclude(bets={}).exists():
        raise ValidationError(gettext("They have a bet of their own. Wait for the hand to end."))


def _pass_on(order: Order, night: Night, owner: Guest, heir: Guest) -> None:
    """The audit follows these lines of the log, to know whose stack an earlier gift is in."""
    order.log(Action.Kind.HAND_OVER, f"to guest #{heir.pk}", night=night, guest=owner)
    stacks = Stack.objects.filter(table__night=night, guest=owner)
    stacks.update(guest=heir, guest_edits=F("guest_edits") + 1)
    night.purses.filter(guest=owner).update(guest=heir)
    Contestant.objects.filter(tournament__night=night, guest=owner).update(guest=heir)
