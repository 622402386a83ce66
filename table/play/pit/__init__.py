"""What a host does. Each function is one transaction, which also writes the pit's log.

One that cannot be done raises `ValidationError` with the reason, and changes nothing.
"""

from table.play.pit.orders import AlreadyDone, Order
from table.play.pit.tables import change_table, open_table

__all__ = ["AlreadyDone", "Order", "change_table", "open_table"]
