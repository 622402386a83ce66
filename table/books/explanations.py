"""What each ledger entry was for, in words."""

from typing import Final

from table.models import Account, Entry
from table.rules.amounts import in_chips
from table.rules.bets import BETS

Kind = Entry.Kind

RELATED: Final = ("stack__table__night", "stack__guest", "wager__hand", "action__table__night")
"""What `explain`, and any list of entries, reads beside the entry."""

SENTENCES: Final[dict[str, str]] = {
    Kind.FIRST_STACK: "Chips on first sitting down",
    Kind.FRESH_STACK: "A new stack, having fallen under the minimum",
    Kind.WIN: "{bet} won hand {hand}",
    Kind.LOSS: "{bet} lost hand {hand}",
    Kind.COMMISSION: "Commission on {bet}, hand {hand}",
    Kind.COMMISSION_BOX: "Commission marked in their box, now collected",
    Kind.GIFT: "Given by {by}: {reason}",
    Kind.TAKEN: "Taken by {by}: {reason}",
    Kind.REVERSAL: "{bet} on hand {hand}{box} reversed by {by}: {reason}",
    Kind.CARRIED_IN: "Their chips for the night, brought to this table",
    Kind.CARRIED_OUT: "Their chips for the night, kept until they next sit",
    Kind.HANDED_IN: "Their own chips, handed in on entering a tournament",
    Kind.TOURNAMENT_STACK: "A tournament's equal stack",
    Kind.FORFEIT: "The minimum, for tournament hands missed or underbet",
}


def explain(entry: Entry) -> str:
    wager, action = entry.wager, entry.action
    struck = unmarked(entry)
    return SENTENCES[entry.kind].format(
        box=f", with the {in_chips(struck)} owed on it," if struck else "",
        bet=wager and BETS[wager.bet].label,
        hand=wager and wager.hand.number,
        by=action and action.by,
        reason=action and action.reason,
    )


def gain(entry: Entry) -> int:
    """What it did to the guest's stack."""
    return entry.amount if entry.target == Account.STACK else -entry.amount


def unmarked(entry: Entry) -> int:
    """The commission that a reversal struck from the guest's box."""
    wager = entry.wager
    if wager and entry.kind == Kind.REVERSAL:
        return wager.stake - wager.returned - gain(entry)
    return 0
