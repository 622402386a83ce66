"""One known hand, to show that a way of hosting really deals."""

CARDS = "4S 3H JD TC 2S 5H"


def win_on_banker(guest):
    guest.do("bet", hand=1, bets={"banker": 10_000})
    guest.do("ready", hand=1)
    result = guest.next("result")
    assert (result["player"], result["banker"]) == (["4S", "JD", "2S"], ["3H", "TC", "5H"])
    assert 19_500 in [payout["returned"] for payout in result["payouts"]]
    return result
