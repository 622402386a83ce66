"""The one map from what a release offered to where it is today.

A name that is in neither table, and is not where it was, has been lost. A test looks for those.
"""

from typing import Final

MODULES: Final = {
    "table.play.admission": "table.play.seats.admission",
    "table.play.attendance": "table.play.seats.attendance",
    "table.play.betting": "table.play.hand.betting",
    "table.play.calls": "table.play.hand.stickperson",
    "table.play.claims": "table.play.seats.claims",
    "table.play.clearing": "table.play.house.clearing",
    "table.play.clock_jumps": "table.play.hand.deadlines",
    "table.play.company": "table.play.hand.company",
    "table.play.dealing": "table.play.hand.dealing",
    "table.play.demo": "table.play.pit.demo",
    "table.play.entries": "table.play.chips.tournament_stacks",
    "table.play.faults": "table.play.store.faults",
    "table.play.guests": "table.play.house.guests",
    "table.play.holder": "table.play.seats.holder",
    "table.play.ledger": "table.play.chips.ledger",
    "table.play.locked": "table.play.state",
    "table.play.night_seats": "table.play.nights.night_seats",
    "table.play.presence": "table.play.seats.presence",
    "table.play.public.cards": "table.play.show.cards",
    "table.play.public.deadlines": "table.play.show.deadlines",
    "table.play.public.people": "table.play.show.people",
    "table.play.public.results": "table.play.show.results",
    "table.play.public.snapshots": "table.play.show.snapshots",
    "table.play.public.terms": "table.play.show.terms",
    "table.play.purses": "table.play.chips.purses",
    "table.play.queueing": "table.play.seats.queueing",
    "table.play.rounds": "table.play.hand.lifecycle",
    "table.play.rows": "table.play.store.rows",
    "table.play.seating": "table.play.seats.seating",
    "table.play.settlement": "table.play.hand.settlement",
    "table.play.shuffling": "table.play.hand.shuffling",
    "table.play.squeeze": "table.play.hand.squeeze",
    "table.play.stacks": "table.play.chips.stacks",
    "table.play.tallies": "table.play.house.tallies",
    "table.play.tournament": "table.play.hand.tournament",
}
"""Each module that has gone, and the one that has its names."""

AS_DICTIONARIES: Final = ("table.play.calls", "table.play.public")
"""The functions in and under these gave dictionaries, where their successors give types."""

_OLD: Final = "table.aliases.wrappers"
_SHOWN: Final = """
    big_road chat_line clocks closes_at company_allowed cut_by dealt draw_by face_up fresh_stacks
    milliseconds played_ms queue result seal seat settings shoe snapshot supply tournament you
"""
_LOCKED_TABLES: Final = """
    emit guest lock_again messages release save settled_hands stack_for watch write
"""
_STACKS: Final = ("entries", "id", "table", "table_id", "wagers")
_WERE_DICTIONARIES: Final = (
    "table.models:Terms",
    "table.play.public.calls:_Call",
    "table.play.state:Announcement",
)

NAMES: Final = {
    "table.books.reports:DIFFERS_BY_GAME": f"{_OLD}:DIFFERS_BY_GAME",
    "table.models:Round.withdraw_hand": f"{_OLD}:withdraw_hand",
    "table.models.guests:Holding.attending": f"{_OLD}:attending",
    "table.models.nights:Contestant": "table.models.tournaments:Contestant",
    "table.play.betting:show_clocks": "table.play.show.announce:clocks",
    "table.play.calls:call": f"{_OLD}:call",
    "table.play.changes:lock_in_order": "table.play.store.locks:lock_in_order",
    "table.play.commands:Turn": "table.play.commands:TurnCard",
    "table.play.dealing:close_bets": "table.play.hand.lifecycle:close_bets",
    "table.play.guests:SEEN_WITHIN": "table.play.seats.presence:SEEN_WITHIN",
    "table.play.holder:betting_calls": f"{_OLD}:betting_calls",
    "table.play.locked:COMMITS_KEPT": "table.play.store.flushing:COMMITS_KEPT",
    "table.play.locked:LockedTable": f"{_OLD}:LockedTable",
    "table.play.locked:Message": f"{_OLD}:Message",
    "table.play.locked:TableBusy": "table.play.store.locks:TableBusy",
    "table.play.presence:has_another_socket": f"{_OLD}:has_another_socket",
    **{
        f"table.play.pit.nights:{name}": f"table.play.pit.tournaments:{name}"
        for name in ("MOST_HANDS", "start_tournament", "stop_tournament", "end_tournament")
    },
    **{f"table.play.public:{name}": f"table.play.show:{name}" for name in _SHOWN.split()},
    "table.play.public:newest_marks": "table.play.show.results:newest_marks",
    "table.play.public:squeeze": "table.play.show:held_card",
    "table.play.public.cards:squeeze": "table.play.show:held_card",
    "table.play.queueing:announce": "table.play.show.announce:queue",
    "table.play.rounds:adopt_settings": "table.play.hand.settings:adopt",
    "table.play.rounds:advance": "table.play.hand.steps:advance",
    "table.play.rounds:clear_felt": "table.play.hand.dealing:clear_felt",
    "table.play.rounds:close_bets": "table.play.hand.steps:call_time",
    "table.play.rounds:is_due": "table.play.hand.steps:is_due",
    "table.play.rows:update": f"{_OLD}:update_row",
    "table.play.seating:Reason": "table.play.public.parts:Reason",
    "table.play.seating:announce": "table.play.show.announce:seat",
    "table.play.settlement:settle": "table.play.hand.lifecycle:pay",
    "table.play.shuffling:shuffle": "table.play.hand.lifecycle:shuffle",
    "table.play.state:RoundState.withdraw_hand": f"{_OLD}:withdraw_hand",
    **{f"table.play.state:TableState.{name}": f"{_OLD}:{name}" for name in _LOCKED_TABLES.split()},
    "table.play.state:StackState.__int__": f"{_OLD}:number",
    **{f"table.play.state:StackState.{name}": f"{_OLD}:{name}" for name in _STACKS},
    **{f"{kind}.__getitem__": f"{_OLD}:item" for kind in _WERE_DICTIONARIES},
    **{f"{kind}.get": f"{_OLD}:get" for kind in _WERE_DICTIONARIES},
    "table.play.tournament:keep_moving": "table.play.hand.steps:keep_tournament_moving",
    "table.play.tournament:wait": "table.play.hand.lifecycle:wait_for_other_tables",
}
"""Each name that did not go with its module or class, and its successor or wrapper."""
