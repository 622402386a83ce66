"""The third-card chart and the pay table."""

POINTS = dict(zip("A23456789TJQK", (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))
# A row for each Banker total, and a column for the points of Player's third card: Draw or Stand.
BANKER = (
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDSD",
    "SSDDDDDDSS",
    "SSSSDDDDSS",
    "SSSSSSDDSS",
    "SSSSSSSSSS",
)
BONUS = {4: 200, 5: 300, 6: 500, 7: 700, 8: 1100, 9: 3100}


def total(cards):
    return sum(POINTS[card[0]] for card in cards) % 10


def burned(order):
    """The turned card, and those that follow it."""
    return 1 + (POINTS[order[0][0]] or 10)


def deal(cards):
    """The hand that these cards begin with."""
    player, banker, rest = cards[0:4:2], cards[1:4:2], iter(cards[4:])
    if max(total(player), total(banker)) < 8:
        draws = total(banker) <= 5
        if total(player) <= 5:
            player.append(next(rest))
            draws = BANKER[total(banker)][total(player[2:])] == "D"
        if draws:
            banker.append(next(rest))
    return {"player": player, "banker": banker}


def winner(hand):
    lead = total(hand["player"]) - total(hand["banker"])
    return "player" if lead > 0 else "banker" if lead < 0 else "tie"


def returns(hand, game):
    """What 100 on each bet brings back, with the stake and after commission."""
    player, banker, won = hand["player"], hand["banker"], winner(hand)
    margin, four_cards = abs(total(player) - total(banker)), len(player + banker) == 4
    natural = max(total(player[:2]), total(banker[:2])) >= 8
    six = won == "banker" and total(banker) == 6
    dragon = won == "banker" and (total(banker), len(banker)) == (7, 3)
    panda = won == "player" and (total(player), len(player)) == (8, 3)
    pairs = [cards[0][0] == cards[1][0] for cards in (player, banker)]
    on_banker = {
        "standard": 195,
        "no_commission": 150 if six else 200,
        "ez": 100 if dragon else 200,
    }
    bonus = 200 if natural else BONUS.get(margin, 0)
    return {
        "player": {"player": 200, "tie": 100}.get(won, 0),
        "banker": {"banker": on_banker[game], "tie": 100}.get(won, 0),
        "tie": 900 * (won == "tie"),
        "player_pair": 1200 * pairs[0],
        "banker_pair": 1200 * pairs[1],
        "either_pair": 600 * any(pairs),
        "perfect_pair": 2600 * (player[0] == player[1] or banker[0] == banker[1]),
        "dragon_7": 4100 * dragon,
        "panda_8": 2600 * panda,
        "lucky_6": (1300 if len(banker) == 2 else 2100) * six,
        "player_bonus": {"player": bonus, "tie": 100 * natural}.get(won, 0),
        "banker_bonus": {"banker": bonus, "tie": 100 * natural}.get(won, 0),
        "big": 154 * (not four_cards),
        "small": 250 * four_cards,
    }
