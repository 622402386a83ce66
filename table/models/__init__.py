"""What the house stores. Only `table.play` writes to it."""

from table.models.chat import ChatLine
from table.models.clubs import Club, ClubHost
from table.models.guests import Guest, Stack
from table.models.hands import Hand, Shoe, VoidHand, Wager
from table.models.house import HouseKey
from table.models.ledger import Account, Entry
from table.models.nights import Attendee, Felt, Logo, Night, Purse
from table.models.pit import Action, Claim, Mention
from table.models.presence import Lease, Presence
from table.models.rounds import Commit, Phase, Round, Step
from table.models.signing_in import Browser, Phrase
from table.models.tables import Squeeze, Table, Terms
from table.models.tallies import Tally
from table.models.tournaments import Contestant, Guess, Tournament

__all__ = [
    "Account",
    "Action",
    "Attendee",
    "Browser",
    "ChatLine",
    "Claim",
    "Club",
    "ClubHost",
    "Commit",
    "Contestant",
    "Entry",
    "Felt",
    "Guess",
    "Guest",
    "Hand",
    "HouseKey",
    "Lease",
    "Logo",
    "Mention",
    "Night",
    "Phase",
    "Phrase",
    "Presence",
    "Purse",
    "Round",
    "Shoe",
    "Squeeze",
    "Stack",
    "Step",
    "Table",
    "Tally",
    "Terms",
    "Tournament",
    "VoidHand",
    "Wager",
]
