"""Times the odds of every bet, before each hand of some really shuffled shoes.

python -m bench.odds
"""

import platform
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Final

from table.rules import fairness
from table.rules.bets import BETS
from table.rules.cards import Card
from table.rules.odds import full_shoe, reckon

SHOES: Final = 5


def unseen_before_each_hand(chance: Random) -> Iterator[Counter[Card]]:
    shoe, _ = fairness.shuffled(chance.randbytes(fairness.SEED_BYTES), [], None)
    position = shoe.first_position
    while True:
        yield Counter(shoe.cards[1 : shoe.first_position] + shoe.cards[position:])
        if shoe.is_last_hand(position):
            return
        position += shoe.hand_at(position).size


def milliseconds(cards: Counter[Card]) -> float:
    """Of this process's CPU time, which leaves out waiting for other programs."""
    start = time.process_time()
    reckon(cards)
    return (time.process_time() - start) * 1000


def main() -> None:
    chance = Random(1)
    first = milliseconds(full_shoe())
    times = [milliseconds(cards) for _ in range(SHOES) for cards in unseen_before_each_hand(chance)]
    print(f"Python {platform.python_version()} on {platform.machine()}, {len(BETS)} bets, CPU time")
    print(f"The first computation, with the warm-up: {first:,.0f} ms")
    print(
        f"The next {len(times)}: median {statistics.median(times):.1f} ms, "
        f"95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms, "
        f"slowest {max(times):.1f} ms"
    )


if __name__ == "__main__":
    main()
