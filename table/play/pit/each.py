"""One order for several tables."""

from collections.abc import Callable, Iterable

from django.core.exceptions import ValidationError
from django.db import OperationalError

from table.play.pit.orders import AlreadyDone, Order, has_acted


class Unfinished(Exception):
    """An order for several tables reached only some, so its key is spent."""


def at_each(order: Order, table_ids: Iterable[int], act: Callable[[Order, int], None]) -> None:
    """One transaction a table, so that a big house is never held up all at once."""
    parts = {table_id: order.part(table_id) for table_id in sorted(table_ids)}
    if not parts:
        raise ValidationError("No table is open there.")
    if has_acted(*(part.key for part in parts.values())):
        raise AlreadyDone
    # The first goes under the form's own key, by which its page knows that it was sent.
    parts[min(parts)] = order
    for reached, (table_id, part) in enumerate(parts.items()):
        try:
            act(part, table_id)
        except AlreadyDone:
            continue  # The same form, sent twice, is running beside this one.
        except (OperationalError, ValidationError) as error:
            if not reached:
                raise
            raise Unfinished(
                f"That reached only {reached} of {len(parts)} tables. Order it again for the rest."
            ) from error
