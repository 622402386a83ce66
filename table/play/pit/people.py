"""What a host does about one guest, at every table where they are."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from table.models import Action, Claim, Commit, Guest, Table
from table.play.house import guests, signing_in
from table.play.pit import mentions, retiring
from table.play.pit.orders import Order
from table.play.refusals import BadName
from table.play.seats import queueing, seating
from table.play.state import TableState
from table.play.store.locks import lock_in_order

ERASED_NAME: Final = "Erased guest"


@transaction.atomic
def rename(order: Order, guest: Guest, name: str) -> None:
    action = _log(order, Action.Kind.RENAME, guest)
    try:
        guests.rename(guest, name, order.clock, order.chance)
    except BadName as refusal:
        raise ValidationError(refusal.sentence()) from None
    mentions.note(action, [guest])
    # The old name is still on every screen that shows a line of their chat.
    for table_id in sorted({*guest.chat.values_list("table", flat=True)}):
        with order.at(table_id) as table:
            table.snapshots_for_all = True


@transaction.atomic
def mute(order: Order, guest: Guest, *, muted: bool) -> None:
    _log(order, Action.Kind.MUTE if muted else Action.Kind.UNMUTE, guest)
    guests.edit(guest, muted=muted)
    _tell(order, guest)


@transaction.atomic
def stand_up(order: Order, guest: Guest) -> None:
    """Bets in play are settled first."""
    _log(order, Action.Kind.STAND_UP, guest)
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            show_out(table, guest)


@transaction.atomic
def ban(order: Order, guest: Guest) -> None:
    order.require_reason()
    _log(order, Action.Kind.BAN, guest)
    guests.edit(guest, banned=True)
    _forget_claims(order, guest)
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            show_out(table, guest)
            table.dismissed.add(guest.pk)


@transaction.atomic
def unban(order: Order, guest: Guest) -> None:
    _log(order, Action.Kind.UNBAN, guest)
    guests.edit(guest, banned=False)
    # They may still have a seat, for bets in play, and its Dealer remembers the ban.
    _tell(order, guest)


@transaction.atomic
def erase(order: Order, guest: Guest) -> None:
    """Remove their name, portrait and chat, and sign them out. Their chips stay on the books."""
    order.require_reason()
    _log(order, Action.Kind.ERASE, guest)
    _erase(order, guest)


@transaction.atomic
def return_seat(order: Order, claim: Claim) -> None:
    """The asker's browser becomes the guest whom they asked to be, and any other is signed out."""
    asker, wanted = claim.asker, claim.wanted
    detail = f"to the browser of guest #{asker.pk}"
    order.log(Action.Kind.RETURN_SEAT, detail, table=claim.table, guest=wanted)
    _lock_tables(asker, wanted)
    answer(claim)
    key = Guest.objects.get(pk=asker.pk).key
    guests.edit(asker, key=guests.unusable_key(), same_as=wanted)
    guests.edit(wanted, key=key)
    signing_in.forget(wanted)
    asker.browsers.update(guest=wanted)
    signing_in.forget(asker)
    _forget_claims(order, asker)
    _forget_claims(order, wanted)
    for table_id in _lock_tables(asker, wanted):
        with order.at(table_id) as table:
            show_out(table, asker)
            table.dismissed |= {asker.pk, wanted.pk}


@transaction.atomic
def decline_claim(order: Order, claim: Claim) -> None:
    order.log(Action.Kind.DECLINE_CLAIM, table=claim.table, guest=claim.asker)
    answer(claim)
    _tell(order, claim.asker)


def answer(claim: Claim) -> None:
    if not Claim.objects.filter(pk=claim.pk, wanted=claim.wanted_id).delete()[0]:
        raise ValidationError(gettext("That request has been answered or changed."))


def _erase(order: Order, guest: Guest) -> None:
    # The latest events are kept for other processes, and they hold names and chat too.
    named = Commit.objects.filter(messages__contains=f'"tag":{guest.pk},')
    tables = {
        *named.values_list("table", flat=True),
        *guest.chat.values_list("table", flat=True),
        *guests.tables_of(guest),
    }
    retiring.retire(order, guest)
    mentions.erase(guest)
    signing_in.forget(guest)
    guests.edit(guest, name=ERASED_NAME, portrait=None, erased=True, key=guests.unusable_key())
    _forget_claims(order, guest)
    for table_id in sorted(tables):
        with order.at(table_id) as table:
            guest.chat.filter(table=table_id).delete()
            named.filter(table=table_id).update(messages="")
            show_out(table, guest)
            table.dismissed.add(guest.pk)
            table.snapshots_for_all = True
    # They gave their name again in each browser from which they asked for their seat back.
    for stand_in in guest.stand_ins.filter(erased=False):
        _erase(order, stand_in)


def _log(order: Order, kind: Action.Kind, guest: Guest) -> Action:
    action = order.log(kind, guest=guest)
    _lock_tables(guest)
    guest.refresh_from_db()
    if guest.is_house:
        raise ValidationError("That is a house guest. Forbid company at the table instead.")
    if guest.erased:
        raise ValidationError("That guest has been erased.")
    return action


def _lock_tables(*people: Guest) -> list[int]:
    """Before their own rows, which is the order that a table's batch takes them in."""
    tables = {table_id for guest in people for table_id in guests.tables_of(guest)}
    return [row.pk for row in lock_in_order(Table.objects.filter(pk__in=tables))]


def show_out(table: TableState, guest: Guest) -> None:
    queueing.set_waiting(table, guest, waiting=False)
    if stack := table.stack_of(guest.pk):
        seating.leave(table, stack, "host")


def _forget_claims(order: Order, guest: Guest) -> None:
    for claim in Claim.objects.filter(Q(asker=guest) | Q(wanted=guest)).select_related("asker"):
        claim.delete()
        _tell(order, claim.asker)


def _tell(order: Order, guest: Guest) -> None:
    """Send their sockets a snapshot, for something that they alone are shown."""
    for table_id in guests.tables_of(guest):
        with order.at(table_id) as table:
            table.reseated.add(guest.pk)
