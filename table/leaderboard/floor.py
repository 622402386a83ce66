"""A night's tables, as its TV needs them. Nothing here is known before a table's guests know it."""

from collections import Counter, defaultdict
from itertools import takewhile
from typing import Any, Final

from django.db.models import F, Sum
from msgspec import UNSET

from table.models import Hand, Night, Stack, Table, Wager
from table.models.rounds import BETS_IN_PLAY
from table.play.public.standings import Feat, LastHand, LiveTable, Standing
from table.rules.hand import Winner

LONGEST_RUN_SEEN: Final = 12
# With room for the ties among them.
HANDS_READ: Final = 2 * LONGEST_RUN_SEEN


def tables(night: Night, open_: list[Table], ranked: dict[int, Standing]) -> list[LiveTable]:
    """Only a guest who is `ranked` is named."""
    phases = {table.pk: table.round.phase for table in open_}
    guests: Counter[int] = Counter()
    at_stake: Counter[int] = Counter()
    seated = Stack.objects.filter(table__night=night, seat__isnull=False)
    for table_id, style, bets in seated.values_list("table", "guest__style", "bets"):
        guests[table_id] += night.rehearsal or not style
        at_stake[table_id] += sum(bets.values())
    latest = _last_hands(night, ranked)
    return [
        LiveTable(
            name=str(table),
            guests=guests[table.pk],
            hand=table.round.shown_hand,
            hands_left=table.round.hands_left,
            paused=table.round.paused_at is not None,
            slug=table.slug,
            at_stake=at_stake[table.pk] if phases[table.pk] in BETS_IN_PLAY else None,
            last=latest.get(table.pk),
        )
        for table in open_
    ]


def _last_hands(night: Night, ranked: dict[int, Standing]) -> dict[int, LastHand]:
    since = F("table__round__hand") - HANDS_READ
    recent = Hand.objects.filter(table__night=night, number__gt=since).order_by("-number")
    hands: dict[int, list[Any]] = defaultdict(list)
    for table_id, *hand in recent.values_list("table", "pk", "number", "shoe", "winner"):
        hands[table_id].append(hand)
    staked: Counter[int] = Counter()
    best: dict[int, Feat] = {}
    wagers = Wager.objects.filter(hand__in=[own[0][0] for own in hands.values()])
    sums = wagers.values_list("hand", "stack__guest").annotate(Sum("stake"), Sum("returned"))
    for hand_id, tag, stake, returned in sums.order_by("stack__guest"):
        staked[hand_id] += int(stake)
        net = int(returned - stake)
        if tag in ranked and net > (best[hand_id].net if hand_id in best else 0):
            best[hand_id] = Feat(tag, ranked[tag].name, net, ranked[tag].house or UNSET)
    found = {}
    for table_id, own in hands.items():
        hand_id, number, shoe, winner = own[0]
        decided = [side for *_, of, side in own if of == shoe and side != Winner.TIE]
        run = len([*takewhile(winner.__eq__, decided[:LONGEST_RUN_SEEN])])
        found[table_id] = LastHand(number, Winner(winner), run, staked[hand_id], best.get(hand_id))
    return found
