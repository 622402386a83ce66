"""What sockets were told, against what is stored. It shares no code with the product."""

from collections import defaultdict

from tests.rig.follower import follow, view

STACK = 100_000
SIDES = ("player", "banker")


def check(sql, sockets):
    """`sockets` are all that were ever open at some tables, whose hands are now finished."""
    for slug in {socket.slug for socket in sockets}:
        here = [socket for socket in sockets if socket.slug == slug]
        ((table,),) = sql(f"SELECT id FROM table_table WHERE slug = '{slug}'")
        hands = {
            number: {"player": player.split(), "banker": banker.split()}
            for number, player, banker in sql(
                f"SELECT number, player, banker FROM table_hand WHERE table_id = {table}"
            )
        }
        _no_card_changed(here, hands)
        _all_saw_one_table(here)
        _each_bet_was_settled_once(here, hands, sql, table)


def _all_saw_one_table(sockets):
    events, states = {}, {}
    for socket in sockets:
        state = view(socket.snapshot)
        for message in (one for one in socket.heard if "version" in one):
            version = message["version"]
            if message["type"] == "snapshot":
                assert version >= state["version"]
                state = view(message)
            else:
                assert events.setdefault(version, message) == message, f"Two events are {version}"
                state = follow(state, [message])
                if message["type"] == "clocks":
                    state["closes_at"] = message["closes_at"]
            # The fixed events do not tell of a shuffle.
            seen = {**state, "phase": None}
            assert states.setdefault(version, seen) == seen, f"Two tables are version {version}"


def _no_card_changed(sockets, hands):
    for socket in sockets:
        for hand, side, index, card in shown_cards(socket.heard):
            assert hands[hand][side][index : index + 1] == [card], (
                f"A card changed: {socket.slug}, hand {hand}"
            )


def shown_cards(messages):
    for message in messages:
        kind, lifted = message["type"], None
        if kind == "snapshot":
            felt, lifted = message.get("cards", {}), message["squeeze"]
            felt = {side: list(felt.get(side, ())) for side in SIDES}
        elif kind == "closed":
            felt = {side: [] for side in SIDES}
        elif kind == "card":
            felt[message["side"]].append(message["card"])
        elif kind == "result":
            felt = {side: message[side] for side in SIDES}
        elif kind == "squeeze":
            lifted = message
        else:
            continue
        if lifted and lifted["face"]:
            yield message["hand"], lifted["side"], lifted["index"], lifted["face"]
        for side in SIDES:
            yield from ((message["hand"], side, *card) for card in enumerate(felt[side]))


def _each_bet_was_settled_once(sockets, hands, sql, table):
    settled, chips = defaultdict(dict), defaultdict(lambda: STACK * 100)
    for tag, hand, bet, stake, returned in sql(
        "SELECT s.guest_id, h.number, w.bet, w.stake, w.returned FROM table_wager w "
        "JOIN table_hand h ON h.id = w.hand_id JOIN table_stack s ON s.id = w.stack_id "
        f"WHERE h.table_id = {table}"
    ):
        assert bet not in settled[tag, hand]
        assert returned == _due(bet, stake, hands[hand])
        settled[tag, hand][bet] = stake
        chips[tag] += returned - stake
    allowed = _what_may_stand(sockets)
    for key in {*settled, *allowed}:
        assert settled[key] in allowed[key], (
            f"An acknowledged bet was lost, or invented: {sockets[0].slug}, guest and hand {key}"
        )
    for tag, held in sql(f"SELECT guest_id, chips FROM table_stack WHERE table_id = {table}"):
        assert held == chips[tag]


def _what_may_stand(sockets):
    """For each guest and hand: the last bet that got `ok`, or a later one left in doubt."""
    sent = []
    for socket in sockets:
        codes = {one["id"]: one.get("code", "ok") for one in socket.heard if "id" in one}
        sent += [(slip, socket.tag, codes.get(slip["id"])) for slip in socket.slips]
    allowed = defaultdict(lambda: [{}])
    for slip, tag, code in sorted(sent, key=lambda one: one[0]["order"]):
        allow(allowed[tag, slip["hand"]], slip, code)
    return allowed


def allow(may_stand, slip, code):
    """Bring a list of the bets that may stand up to date with one more, and its answer."""
    if code == "ok":
        may_stand[:] = [slip["bets"]]
    elif code in (None, "unavailable"):
        may_stand.append(slip["bets"])


def _due(bet, stake, cards):
    player, banker = (
        sum("A23456789".find(card[0]) + 1 for card in cards[side]) % 10 for side in SIDES
    )
    if player == banker:
        return stake * 9 if bet == "tie" else stake
    if bet == "player" and player > banker:
        return stake * 2
    return stake * 195 // 100 if bet == "banker" and banker > player else 0
