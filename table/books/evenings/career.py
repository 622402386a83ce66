"""One guest's own record, and all that the house holds on them."""

from typing import Any, Final

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum

from table.books import history
from table.books.evenings.seasons import with_state
from table.books.moment import one_moment
from table.models import Club, Entry, Guest, Hand, Night, Wager

BEST_HANDS: Final = 3


def nights_of(guest: Guest) -> QuerySet[Any]:
    """Newest first, each with `closed` and their `net`, which is None if they never sat."""
    hosted = guest.attendances.filter(host=True).values("night")
    nights = Night.objects.filter(pk__in=hosted.union(guest.purses.values("night")))
    own = guest.stacks.filter(table__night=OuterRef("pk")).values("guest")
    net = Subquery(own.annotate(all=Sum("net")).values("all"))
    return with_state(nights.annotate(net=net))


def clubs_of(guest: Guest) -> QuerySet[Club]:
    sat = guest.purses.filter(night__club__isnull=False).values("night__club")
    hosted = guest.clubs_hosted.values("club")
    return Club.objects.filter(Q(pk__in=sat) | Q(pk__in=hosted), closed=False)


def figures(guest: Guest) -> dict[str, Any]:
    """Over every table. A reversed hand counts for nothing."""
    wagers = Wager.objects.filter(stack__guest=guest)
    standing = wagers.filter(hand__reversal=None)
    by_hand = standing.values_list("hand").annotate(net=Sum(F("returned") - F("stake")))
    with one_moment():
        result = history.result_of(wagers)
        best = dict(by_hand.filter(net__gt=0).order_by("-net", "hand")[:BEST_HANDS])
        hands = Hand.objects.in_bulk(best)
        return {
            "hands": standing.aggregate(all=Count("hand", distinct=True))["all"],
            "net": result.net,
            "expected": round(result.expected),
            "best": [(hands[pk], int(net)) for pk, net in best.items()],
        }


def everything(guest: Guest) -> dict[str, Any]:
    """Theirs to take away. It has no key, and nothing about anyone else."""
    wagers = Wager.objects.filter(stack__guest=guest).order_by("pk")
    entries = Entry.objects.filter(stack__guest=guest).order_by("pk")
    at_table = {"table": F("stack__table__slug")}
    lists = {
        "browsers": guest.browsers.values("label", "signed_in_at"),
        "nights": nights_of(guest).values("slug", "name", "opened_at", "net"),
        "clubs": clubs_of(guest).values("slug", "name"),
        "stacks": guest.stacks.values("chips", "net", "played_ms", at=F("table__slug")),
        "wagers": wagers.values(
            *("bet", "stake", "returned", "commission"),
            **at_table,
            number=F("hand__number"),
            player=F("hand__player"),
            banker=F("hand__banker"),
            at=F("hand__settled_at"),
        ),
        "ledger": entries.values("kind", "source", "target", "amount", "at", **at_table),
        "guesses": guest.guesses.values(night=F("final__night__slug"), tag=F("pick__guest")),
        "chat": guest.chat.order_by("pk").values("text", "reaction", "at"),
    }
    about = {name: getattr(guest, name) for name in ("name", "portrait", "arrived_at")}
    with one_moment():
        held = {name: list(rows) for name, rows in lists.items()}
    return {"amounts": "Hundredths of a chip", "tag": guest.pk, **about, **held}
