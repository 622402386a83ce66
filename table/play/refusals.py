"""Every way to be refused: a code, and a sentence that a guest can act on."""

from typing import ClassVar

from django.utils.translation import gettext, gettext_noop

from table.rules.amounts import in_chips
from table.rules.bets import Bet


class Refusal(Exception):
    code: ClassVar[str]
    template: str

    def __init__(self, template: str | None = None, **details: object) -> None:
        super().__init__(self.code)
        self.template = template or self.template
        self.details = details

    def sentence(self) -> str:
        """In the active language: a refusal is raised far from the guest who reads it."""
        return gettext(self.template) % {
            name: _words(detail) for name, detail in self.details.items()
        }


def _words(detail: object) -> object:
    return gettext(detail.label) if isinstance(detail, Bet) else detail


class BadMessage(Refusal):
    code = "bad_message"
    template = gettext_noop("The table could not read that message: %(cause)s.")


class BadName(Refusal):
    code = "bad_name"


class NoGuest(Refusal):
    code = "no_guest"
    template = gettext_noop("Give your name first. Until then you can only watch.")


class Overtaken(Refusal):
    code = "overtaken"
    template = gettext_noop("That tap was held up on the way. Your later one stands.")


class NoSuchSeat(Refusal):
    code = "no_such_seat"
    template = gettext_noop("There is no such seat. Choose 1, 2, 3, 5, 6 or 7 to 11.")


class SeatTaken(Refusal):
    code = "seat_taken"
    template = gettext_noop("Seat %(seat)s is taken. Choose another.")


class NotSeated(Refusal):
    code = "not_seated"
    template = gettext_noop("Take a seat first.")


class BetsClosed(Refusal):
    code = "bets_closed"
    template = gettext_noop("Bets are closed for that hand. Wait for the next one.")


class Paused(BetsClosed):
    template = gettext_noop("The host has paused the table. Wait for play to resume.")


class NoTable(BetsClosed):
    template = gettext_noop("No table is open just now. The host can open one.")


class UnknownBet(Refusal):
    code = "unknown_bet"
    template = gettext_noop("This table does not offer that bet. It offers: %(offered)s.")


class BadAmount(Refusal):
    code = "bad_amount"
    template = gettext_noop("Stake a whole number of chips, 1 or more.")


class BeyondLimit(Refusal):
    def __init__(self, bet: Bet, limit: int) -> None:
        super().__init__(bet=bet, limit=in_chips(limit))


class BelowMinimum(BeyondLimit):
    code = "below_minimum"
    template = gettext_noop("The smallest %(bet)s bet here is %(limit)s.")


class AboveMaximum(BeyondLimit):
    code = "above_maximum"
    template = gettext_noop("The largest %(bet)s bet here is %(limit)s.")


class BothSides(Refusal):
    code = "both_sides"
    template = gettext_noop("Back Player or Banker, not both. Clear one first.")


class NotEnoughChips(Refusal):
    code = "not_enough_chips"
    template = gettext_noop("You have only %(chips)s chips to bet.")


class NotHolder(Refusal):
    code = "not_holder"
    template = gettext_noop("Only the guest who holds the shoe can do that.")


class NotYourCard(Refusal):
    code = "not_your_card"
    template = gettext_noop("That card is not yours to turn now.")


class StackNotSpent(Refusal):
    code = "stack_not_spent"
    template = gettext_noop("A fresh stack is for when you have less than %(minimum)s left.")


class NoCompany(Refusal):
    code = "no_company"
    template = gettext_noop("The host does not allow house guests at this table.")


class NoFreshStacks(Refusal):
    code = "no_fresh_stacks"
    template = gettext_noop("There are no fresh stacks here. The host may give you chips.")


class TableLocked(Refusal):
    code = "table_locked"
    template = gettext_noop("The host has locked this table to newcomers. You can watch.")


class SeatedElsewhere(Refusal):
    code = "seated_elsewhere"
    template = gettext_noop("Your stack for the night is at %(table)s. Stand up there first.")


class OneEntry(Refusal):
    code = "one_entry"
    template = gettext_noop("You have had your entry in this tournament. You can watch the rest.")


class Banned(Refusal):
    code = "banned"
    template = gettext_noop("The host has asked you to leave.")


class Muted(Refusal):
    code = "muted"
    template = gettext_noop("The host has muted you.")


class NothingToClaim(Refusal):
    code = "nothing_to_claim"
    template = gettext_noop("No earlier guest here matches. Use the name that you had before.")


class ShoeIsCut(Refusal):
    code = "shoe_is_cut"
    template = gettext_noop("That shoe is not waiting for this. Wait for the next one.")


class TooFast(Refusal):
    code = "too_fast"
    template = gettext_noop("That was too fast. Wait a moment and try again.")


class Unavailable(Refusal):
    code = "unavailable"
    template = gettext_noop("The table cannot answer just now. Try again in a moment.")


class HouseFull(Refusal):
    code = "house_full"
    template = gettext_noop("The house is full. Waiting for a place…")


class NoTablesLeft(HouseFull):
    template = gettext_noop("The house has no room for another table just now. Try again later.")


class NotHost(Refusal):
    code = "not_host"
    template = gettext_noop("Only a host can do that.")


class NoSuchGuest(Refusal):
    code = "no_such_guest"
    template = gettext_noop("That guest has not come here.")


class OverLimit(Refusal):
    code = "over_limit"


class NotPossible(Refusal):
    """What the pit refuses, in its own words."""

    code = "not_possible"
    template = "%(why)s"


class BadPhrase(Refusal):
    code = "bad_phrase"
    template = gettext_noop("No guest has that phrase. Check it, letter by letter.")
