"""A table as full as it can be."""

from tests.rig.salon import BOTH_DRAW, PLAYER_NATURAL, SEATS, STILL

NAMES = (
    "Maximiliana Featherstone",
    "W" * 24,
    "陳" * 24,
    "Wolfgang Amadeus Mozart.",
    "Maximiliana Featherstone",
    "عبد الرحمن بن عبد العزيز",
    "Александра Александровна",
    "Bartholomew Cholmondeley",
    "W" * 24,
    "Oluwaseun Adebayo-Okafor",
)
# Eleven hands, which reach the foot of the big road and put marks on the three small ones.
ALL_FIVE_ROADS = BOTH_DRAW * 7 + (PLAYER_NATURAL + BOTH_DRAW) * 2
# Both pairs and Banker win, so that a guest has four long sums to be told.
PAIRS_AND_THIRD_CARDS = "2S 6H 2D 6C 2H 6D "


def crowded(salon, maximum, **settings):
    """Ten guests with the longest names, each with four bets just under the limits."""
    table = salon(
        ALL_FIVE_ROADS + PAIRS_AND_THIRD_CARDS * 2,
        name="The Grand Salon of the Eastern Pavilion",
        minimum=maximum // 100,
        maximum=maximum,
        stack=maximum * 9,
        betting_seconds=99 * 60,
        **settings,
    )
    first = table.guest(NAMES[0], SEATS[0])
    for _ in range(11):
        table.ready(first)
    table.change(pace=STILL)
    guests = [first, *map(table.guest, NAMES[1:], SEATS[1:])]
    main = maximum * 8 // 9 | 1
    sides = dict.fromkeys(("tie", "player_pair", "banker_pair"), main // 5)
    for index, guest in enumerate(guests):
        table.bet(guest, **{("player", "banker", "banker")[index % 3]: main}, **sides)
    return table, guests
