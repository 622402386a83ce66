"""A short evening with known cards, played through `play`, for tests that read the books."""

from table.models import Table
from table.play import commands, pit
from table.play.changes import changing
from table.play.hand import steps
from table.play.house import guests

BANKER_WINS = "4S 3H JD TC 2S 5H"
PLAYER_WINS = "4S 2H 5D 3C"
TIE = "4D 5H 5C 4C"
UNDEALT = "QH QD 9H 9D KH KD 8H 8D"
BO = "<script>Bo</script>"


def do(table, guest, command):
    with changing(table.pk) as locked:
        commands.perform(locked, guest.pk, command)


def bet(table, guest, **chips):
    with changing(table.pk) as locked:
        bets = {key: 100 * amount for key, amount in chips.items()}
        commands.perform(locked, guest.pk, commands.Bet(locked.round.hand, bets))


def deal(table, hands=1):
    """Close bets, so many times. At pace 0 each hand is over at once."""
    with changing(table.pk) as locked:
        for _ in range(hands):
            steps.call_time(locked)
            steps.advance(locked)


def play_an_evening(slug="main"):
    """Three hands, which leave Ann 1,013.75 with 5 of it on Tie, and Bo 1,030."""
    cards = f"{BANKER_WINS} {PLAYER_WINS} {TIE} {UNDEALT}".split()
    table = pit.open_table(Table(slug=slug, pace=0, betting_seconds=3600), cards)
    ann, bo = guests.welcome("Ann")[0], guests.welcome(BO)[0]
    do(table, ann, commands.Sit(1))
    do(table, bo, commands.Sit(2))
    for anns, bos in [
        ({"banker": 25}, {"player": 20}),
        ({"banker": 10}, {"player": 10}),
        ({"player": 10}, {"tie": 5}),
    ]:
        bet(table, ann, **anns)
        bet(table, bo, **bos)
        deal(table)
    bet(table, ann, tie=5)
    return table, ann, bo
