"""For newcomers: the rules with pictures, and the dealer's drill."""

import re
from dataclasses import asdict
from random import SystemRandom
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from table.play.refusals import BadMessage
from table.rules.drill import TOPICS, Exercise, cells, exercise
from table.rules.hand import Side
from table.views.api import refused
from table.views.chart import chart
from table.views.rules_figures import figures

_WEIGHTED: Final = re.compile(r"(?P<topic>[^:]*):(?P<weight>[1-9][0-9]?)")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "table/rules.html", {"chart": chart(), **figures()})


@require_safe
def drill(request: HttpRequest) -> HttpResponse:
    return render(request, "table/drill.html", {"chart": chart()})


@require_safe
@never_cache
def drill_hand(request: HttpRequest) -> HttpResponse:
    """A hand with its right answers. `?weak=banker-3-8:4,natural:1` asks for practice."""
    try:
        weak = _weak(",".join(request.GET.getlist("weak")))
    except BadMessage as refusal:
        return refused(refusal)
    return JsonResponse(answers(exercise(SystemRandom(), weak)))


def _weak(text: str) -> dict[str, int]:
    weak = {}
    for entry in filter(None, text.split(",")):
        match = _WEIGHTED.fullmatch(entry)
        if not match:
            raise BadMessage(
                cause="`weak` must list cells with weights from 1 to 99, such as banker-3-8:4"
            )
        if match["topic"] not in TOPICS:
            raise BadMessage(cause=f"the chart has no cell `{match['topic'][:40]}`")
        weak[match["topic"]] = int(match["weight"])
    return weak


def answers(task: Exercise) -> dict[str, object]:
    hand, bet = task.hand, task.bet
    return {
        "player": hand.player,
        "banker": hand.banker,
        "naturals": [side for side in Side if hand.is_natural(side)],
        "rulings": [
            {**asdict(cell), "cell": cell.name, "draws": hand.drew(cell.side)}
            for cell in cells(hand)
        ],
        "winner": hand.winner,
        "wager": {
            "bet": bet.key,
            "pays": bet.pays,
            "commission_percent": bet.commission_percent,
            **asdict(task.payout),
            "returned": task.payout.returned,
        },
    }
