"""What a host does about one guest, at every table where they are."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from table.models import Action, Claim, Commit, Guest, Round
from table.play import guests, queueing, seating
from table.play.locked import LockedTable
from table.play.pit.orders import Order
from table.play.refusals import BadName

ERASED_NAME: Final = "Erased guest"


@transaction.atomic
def rename(order: Order, guest: Guest, name: str) -> None:
    _log(order, Action.Kind.RENAME, guest)
    try:
        guests.rename(guest, name, order.clock)
    except BadName as refusal:
        raise ValidationError(refusal.sentence()) from None


@transaction.atomic
def mute(order: Order, guest: Guest, *, muted: bool) -> None:
    _log(order, Action.Kind.MUTE if muted else Action.Kind.UNMUTE, guest)
    _set(guest, muted=muted)
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            table.reseated.add(guest.pk)


@transaction.atomic
def stand_up(order: Order, guest: Guest) -> None:
    """Bets in play are settled first."""
    _log(order, Action.Kind.STAND_UP, guest)
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            _show_out(table, guest)


@transaction.atomic
def ban(order: Order, guest: Guest) -> None:
    order.require_reason()
    _log(order, Action.Kind.BAN, guest)
    _set(guest, banned=True)
    _forget_claims(guest)
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            _show_out(table, guest)
            table.dismissed.add(guest.pk)


@transaction.atomic
def unban(order: Order, guest: Guest) -> None:
    _log(order, Action.Kind.UNBAN, guest)
    _set(guest, banned=False)


@transaction.atomic
def erase(order: Order, guest: Guest) -> None:
    """Remove their name and chat, and sign their browser out. Their chips stay on the books."""
    order.require_reason()
    _log(order, Action.Kind.ERASE, guest)
    played = {*guest.stacks.values_list("table", flat=True)}
    spoke = {*guest.chat.values_list("table", flat=True)}
    queues = Round.objects.exclude(queue=[]).values_list("pk", "queue")
    queued = {table_id for table_id, queue in queues if guest.pk in queue}
    _set(guest, name=ERASED_NAME, erased=True, key=guests.unusable_key())
    guest.chat.all().delete()
    _forget_claims(guest)
    for table_id in sorted({*played, *spoke, *queued, *guests.tables_of(guest)}):
        with order.at(table_id) as table:
            # The latest events are kept for other processes, and they hold names and chat too.
            Commit.objects.filter(table=table.row).delete()
            _show_out(table, guest)
            table.dismissed.add(guest.pk)
            table.snapshots_for_all = True


@transaction.atomic
def return_seat(order: Order, claim: Claim) -> None:
    """The asker's browser becomes the guest whom they asked to be, and any other is signed out."""
    asker, wanted = claim.asker, claim.wanted
    detail = f"to the browser of guest #{asker.pk}"
    order.log(Action.Kind.RETURN_SEAT, detail, table=claim.table, guest=wanted)
    if not Claim.objects.filter(pk=claim.pk, wanted=wanted).delete()[0]:
        raise ValidationError("That request has been answered or changed.")
    key = Guest.objects.get(pk=asker.pk).key
    _set(asker, key=guests.unusable_key())
    _set(wanted, key=key)
    _forget_claims(wanted)
    for table_id in sorted({*guests.tables_of(asker), *guests.tables_of(wanted)}):
        with order.at(table_id) as table:
            _show_out(table, asker)
            table.dismissed |= {asker.pk, wanted.pk}


@transaction.atomic
def decline_claim(order: Order, claim: Claim) -> None:
    order.log(Action.Kind.DECLINE_CLAIM, table=claim.table, guest=claim.asker)
    Claim.objects.filter(pk=claim.pk).delete()
    for table_id in guests.tables_of(claim.asker):
        with order.at(table_id) as table:
            table.reseated.add(claim.asker_id)


def _log(order: Order, kind: Action.Kind, guest: Guest) -> None:
    order.log(kind, guest=guest)
    if guest.is_house:
        raise ValidationError("That is a house guest. Forbid company at the table instead.")
    if guest.erased:
        raise ValidationError("That guest has been erased.")


def _set(guest: Guest, **fields: object) -> None:
    vars(guest).update(fields)
    guest.save(update_fields=list(fields))


def _show_out(table: LockedTable, guest: Guest) -> None:
    queueing.set_waiting(table, guest, waiting=False)
    if stack := table.stack_of(guest.pk):
        seating.leave(table, stack, "host")


def _forget_claims(guest: Guest) -> None:
    Claim.objects.filter(Q(asker=guest) | Q(wanted=guest)).delete()
