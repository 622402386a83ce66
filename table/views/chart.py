"""The third-card chart, as templates/table/chart.html draws it."""

from typing import Any

from table.rules.hand import BANKER_DRAWS_AGAINST, banker_draws, player_draws


def chart() -> dict[str, Any]:
    totals = list(BANKER_DRAWS_AGAINST)
    thirds = [None, *range(10)]
    return {
        "player": [(total, player_draws(total)) for total in totals],
        "thirds": thirds,
        "banker": [
            (total, [(third, banker_draws(total, third)) for third in thirds]) for total in totals
        ],
    }
