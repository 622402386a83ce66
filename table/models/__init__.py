"""What the house stores. Only `table.play` writes to it."""

from table.models.chat import ChatLine
from table.models.guests import Guest, Stack
from table.models.hands import Hand, Shoe, Wager
from table.models.ledger import Account, Entry
from table.models.presence import Lease, Presence
from table.models.rounds import Commit, Phase, Round, Step
from table.models.tables import Squeeze, Table, Terms

__all__ = [
    "Account",
    "ChatLine",
    "Commit",
    "Entry",
    "Guest",
    "Hand",
    "Lease",
    "Phase",
    "Presence",
    "Round",
    "Shoe",
    "Squeeze",
    "Stack",
    "Step",
    "Table",
    "Terms",
    "Wager",
]
