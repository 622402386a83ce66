"""The promises that are checked, by name."""

from enum import Enum


class Promise(Enum):
    CHIPS = "chips are conserved"
    WAGERS = "an acknowledged wager is settled once, for the right amount"
    CARDS = "cards follow the shoe and the chart, and one that was shown never changes"
    VERSIONS = "every socket hears every version, in order"
    SNAPSHOTS = "a snapshot and the events after it make the next snapshot"
    SECRETS = "no frame holds an unlifted face, a live seed or a cookie's key"
    SECRET_BETS = "until bets close on a secret hand, each is shown to its owner and nobody else"
    ROUNDS = "a round has equal stacks, and its best go through to one final table"
    PLACES = "the standings follow from each round's chips, and from the rule for ties"
    COMMANDS = (
        "a refusal or a repeat changes nothing, and a ban or a mute holds just while it lasts"
    )
    SEATS = "a guest has one seat, is waited for and warned, and the shoe is at a seat"
    SQUEEZE = "a side's cards go to the guest whom the rules name"
    PROGRESS = "no table stalls"
    ALONE = "a table that cannot be written fails whole, and spoils no other"
    CONSTRAINTS = "the database never has to refuse a row"
    NO_ERROR = "nothing raises"
    AUDIT = "the audit agrees"
    FIGURES = "the floor, the report, its chart and its files give the same figures"

    def require(self, kept, complaint, *details):
        if not kept:
            raise Broken(self, complaint, *details)

    def same(self, found, expected, what):
        if found != expected:
            raise Broken(self, what, *_difference(found, expected))


class Broken(Exception):
    def __init__(self, promise, complaint, *details):
        super().__init__(" ".join([complaint, *map(str, details)]))
        self.promise = promise


def _difference(found, expected, path=""):
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in {**found, **expected}:
            if found.get(key) != expected.get(key):
                return _difference(found.get(key), expected.get(key), f"{path}[{key!r}]")
    return (f"{path} is {found!r}, and should be {expected!r}".strip(),)
