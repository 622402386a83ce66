"""Starting a night, and acting on all its tables at once."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from math import ceil
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext

from table.models import Action, Attendee, Guest, Night, Phase, Table
from table.models.codes import night_code, private_code, private_slug
from table.play.house import titles
from table.play.pit import floor
from table.play.pit.each import at_each
from table.play.pit.orders import Order
from table.play.pit.tables import ALIKE, change_table, open_table
from table.play.show import announce
from table.play.store.locks import lock_in_order
from table.rules.amounts import so_many
from table.rules.seats import SEATS

MOST_GUESTS: Final = 500
# A table's slug adds its number, and a second night of one name adds its own.
LONGEST_SLUG: Final = 36
# Nothing to explain, and no fraction of a chip.
PARTY: Final[dict[str, object]] = {
    "game": "no_commission",
    "even_stakes": True,
    "minimum": 10,
    "maximum": 500,
    "stack": 1000,
}


def tables_for(heads: int) -> int:
    return ceil(heads / len(SEATS))


@transaction.atomic
def start_night(
    order: Order, name: str, heads: int, settings: Mapping[str, object], host: Guest | None = None
) -> Night:
    """Open a night with seats for `heads` guests. `settings` are fields for each of its tables.

    With a `host` it is that guest's, and private.
    """
    if not 1 <= heads <= MOST_GUESTS:
        raise ValidationError(f"A night is for 1 to {MOST_GUESTS} guests.")
    name, new_code = titles.valid(name), private_code if host else night_code
    night = Night(name=name, code=new_code(), started_by=host, opened_at=order.clock())
    night.slug = private_slug() if host else _free_slug(slugify(name)[:LONGEST_SLUG] or "night")
    night.stack = Table(**settings).stack
    while Night.objects.filter(code=night.code).exists():
        night.code = new_code()
    night.full_clean()
    night.save()
    order.log(Action.Kind.START_NIGHT, f"for {so_many(heads, 'guest')}", night=night)
    if host:
        Attendee.objects.create(night=night, guest=host, host=True, seen_at=night.opened_at)
    for number in range(tables_for(heads)):
        add_table(order.part(number), night, settings)
    return night


@transaction.atomic
def add_table(order: Order, night: Night, settings: Mapping[str, object]) -> Table:
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError(gettext("End the tournament before adding a table."))
    number = night.tables.count() + 1
    settings = {"stack": night.stack, **settings}
    row = Table(slug=f"{night.slug}-{number}", name=f"Table {number}", night=night, **settings)
    if night.is_private:
        row.slug, row.listed, row.guest_opened = private_slug(), False, True
    return open_table(row, None, order.clock, order.chance, order)


def add_table_like_the_last(order: Order, night: Night, *also: str) -> Table:
    """`also` names more of its fields to copy."""
    return add_table(order, night, night.tables.values(*ALIKE, "listed", *also).latest("pk"))


def pause(order: Order, night: Night) -> None:
    at_each(order, in_play(night), floor.pause)


def resume(order: Order, night: Night) -> None:
    at_each(order, in_play(night), floor.resume)


def tell(order: Order, night: Night, text: str) -> None:
    at_each(order, in_play(night), partial(floor.announce, text=text))


def close(order: Order, night: Night) -> None:
    """A hand that has bets on it is finished first, even if it was paused."""
    at_each(order, night.tables.values_list("pk", flat=True), _close)


@transaction.atomic
def rename(order: Order, night: Night, title: str) -> None:
    """The log keeps neither title, since either may hold the name of a guest who is erased."""
    night.name = titles.valid(title)
    order.log(Action.Kind.CHANGE_NIGHT, "a new title", night=night)
    night.save(update_fields=["name"])
    show_afresh(order, night)


@transaction.atomic
def change_tables(order: Order, night: Night, settings: Mapping[str, object]) -> None:
    """At every open table. A new `stack` is for those who have yet to sit."""
    rows = lock_in_order(night.tables.filter(closed=False))
    stack = settings.get("stack", night.stack)
    if stack != night.stack:
        night.purses.filter(first_stack=None).update(first_stack=night.stack)
        Night.objects.filter(pk=night.pk).update(stack=stack)
    for row in rows:
        change_table(row.pk, settings, order.clock, order.chance, order.part(row.pk))


def show_afresh(order: Order, night: Night) -> None:
    """What every table says of its night has changed. Call it in the same transaction."""
    for row in lock_in_order(night.tables.all()):
        with order.at(row.pk) as table:
            announce.settings(table)


def mark_standings(order: Order, night: Night) -> None:
    """Something that its board shows has changed, and no event says so."""
    with order.at(night.tables.earliest("pk").pk) as table:
        table.round.standings_mark += 1


def in_play(night: Night) -> list[int]:
    """Its open tables, with those that are finishing a last hand."""
    return list(night.tables.exclude(round__phase=Phase.CLOSED).values_list("pk", flat=True))


@transaction.atomic
def _close(order: Order, table_id: int) -> None:
    change_table(table_id, {"closed": True}, order.clock, order.chance, order)
    floor.resume(order.part("resume"), table_id)


def _free_slug(base: str) -> str:
    """One that no night has, and that no table's slug begins with."""
    slugs = (base if number == 1 else f"{base}{number}" for number in count(1))
    return next(
        slug
        for slug in slugs
        if not Night.objects.filter(slug=slug).exists()
        and not Table.objects.filter(slug__startswith=f"{slug}-").exists()
    )
