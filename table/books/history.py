"""One guest's hands at one table."""

from typing import Any, Final

from django.db.models import F, Prefetch, Sum

from table.models import Hand, Stack, Wager

PAGE: Final = 50


def page(stack: Stack, before: int | None = None) -> dict[str, Any]:
    """The hands that they bet on, newest first, each with the running result after it."""
    wagers = Wager.objects.filter(stack=stack)
    if before is not None:
        wagers = wagers.filter(hand__number__lt=before)
    newest = wagers.order_by("-hand_id").values_list("hand", flat=True).distinct()[: PAGE + 1]
    hands = list(
        Hand.objects.filter(pk__in=list(newest))
        .select_related("shoe")
        .defer("shoe__secret_order")
        .prefetch_related(Prefetch("wagers", wagers.order_by("pk")))
        .order_by("-number")
    )
    up_to_newest = wagers.filter(hand__lte=hands[0].pk if hands else 0)
    running = up_to_newest.aggregate(net=Sum(F("returned") - F("stake"), default=0))["net"]
    rows = []
    for hand in hands[:PAGE]:
        bets = hand.wagers.all()
        net = sum(wager.returned - wager.stake for wager in bets)
        rows.append(
            {
                "hand": hand.number,
                "shoe": hand.shoe.number,
                "player": hand.cards.player,
                "banker": hand.cards.banker,
                "winner": hand.winner,
                "bets": [
                    {
                        "bet": w.bet,
                        "stake": w.stake,
                        "returned": w.returned,
                        "commission": w.commission,
                    }
                    for w in bets
                ],
                "net": net,
                "running": int(running),
            }
        )
        running -= net
    return {"hands": rows, "more": len(hands) > PAGE}
