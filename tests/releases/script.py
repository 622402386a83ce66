"""What the next recorded conversation will say. A recording carries its own copy."""

STAGE, SHUFFLED, LAST = "stage", "shuffled", "last"


def opens(who, table):
    """With the cookie of the stored guest of that name, if there is one."""
    return {"who": who, "opens": f"/ws/tables/{table}/"}


def says(who, type_, **fields):
    return {"who": who, "says": {"type": type_, **fields}}


def host(table, *order):
    return {"host": [table, *order]}


def turns(who, side):
    return [says(who, "turn", hand=1, side=side, index=index) for index in (0, 1)]


ARRIVING = [
    opens("lost", "nowhere"),
    opens("Mei", STAGE),
    opens("Bo", STAGE),
    opens("TV", f"{STAGE}/screen"),
    {"who": "TV", "awaits": "heartbeat"},
    says("TV", "sit", seat=1),
    says("Mei", "sit", seat="one"),
    says("Mei", "sit", seat=4),
    says("Mei", "sit", seat=3),
    {"who": "TV", "closes": True},
    says("Bo", "sit", seat=3),
    says("Bo", "ready", hand=1),
    says("Bo", "queue", on=True),
    says("Bo", "sit", seat=8),
    says("Mei", "chat", text="你好, <everyone>"),
    says("Bo", "react", reaction="good_luck"),
    says("Bo", "squeezes", on=False),
    says("Bo", "squeezes", on=True),
    says("Bo", "sit_out", out=True),
    says("Bo", "sit_out", out=False),
]
REFUSED = [
    says("Mei", "bet", hand=2, bets={"banker": 500}),
    says("Mei", "bet", hand=1, bets={"red": 500}),
    says("Mei", "bet", hand=1, bets={"banker": 550}),
    says("Mei", "bet", hand=1, bets={"banker": 100}),
    says("Mei", "bet", hand=1, bets={"tie": 50_000}),
    says("Mei", "bet", hand=1, bets={"banker": 500, "player": 500}),
    says("Mei", "bet", hand=1, bets={"banker": 100_000, "tie": 100}),
    says("Mei", "fresh_stack"),
    says("Mei", "contribute", shoe=1, entropy="ab" * 32),
    says("Mei", "claim"),
    says("Bo", "pass_shoe", hand=1),
]
A_SQUEEZE = [
    says("Mei", "bet", hand=1, bets={"banker": 10_000, "dragon_7": 100}),
    says("Bo", "bet", hand=1, bets={"player": 100_000}),
    host(STAGE, "pause"),
    host(STAGE, "resume"),
    says("Mei", "ready", hand=1),
    says("Bo", "ready", hand=1),
    says("Mei", "draw", hand=1),
    host(STAGE, "hurry"),
    says("Mei", "lift", hand=1, side="player", index=0),
    says("Bo", "lift", hand=1, side="player", index=0),
    says("Bo", "bend", hand=1, side="player", index=0, edge="left", amount=0.5),
    says("Mei", "sync"),
    *turns("Bo", "player"),
    host(STAGE, "hurry"),
    *turns("Mei", "banker"),
    host(STAGE, "hurry"),
    says("Mei", "sync"),
    host(STAGE, "hurry"),
    says("Bo", "fresh_stack"),
    says("Mei", "pass_shoe", hand=2),
    # In a hand that has only just opened, so that they leave before they bet at random.
    says("Mei", "company", on=True),
    says("Mei", "company", on=False),
]
HOSTED = [
    host(STAGE, "announce", "Supper at ten"),
    host(STAGE, "give", "Mei", 5000),
    says("Mei", "bet", hand=2, bets={"tie": 500}),
    host(STAGE, "void", 2),
    host(STAGE, "change", {"pace": 0}),
    host(STAGE, "tournament", 1, 500),
    says("Mei", "bet", hand=3, bets={"banker": 2000}),
    says("Mei", "ready", hand=3),
    says("Bo", "ready", hand=3),
    host(STAGE, "end_tournament"),
    host(STAGE, "reverse", 1),
    host(STAGE, "mute", "Bo"),
    says("Bo", "chat", text="Why?"),
    says("Mei", "leave"),
    opens("Lin", STAGE),
    says("Lin", "claim", seat=8),
    host(STAGE, "return_seat"),
    host(STAGE, "change", {"closed": True}),
]
# Its seed is in the stored database, so the same contribution and cut give the same cards.
A_CUT = [
    opens("Mei", SHUFFLED),
    says("Mei", "sit", seat=1),
    says("Mei", "contribute", shoe=1, entropy="ab" * 32),
    says("Mei", "ready", hand=1),
    says("Mei", "cut", shoe=1, position=200),
    host(SHUFFLED, "hurry"),
    host(SHUFFLED, "hurry"),
    host(SHUFFLED, "void", 1),
    host(SHUFFLED, "new_shoe"),
    host(SHUFFLED, "ban", "Mei"),
]
A_FINAL = [
    opens("Ada", LAST),
    says("Ada", "sit", seat=1),
    opens("Lee", LAST),
    says("Lee", "sit", seat=2),
    opens("Kim", LAST),
    says("Kim", "sit", seat=3),
    host(LAST, "give_in_the_night", "Ada", 500),
    host(LAST, "tournament_with_a_final", 1, 500, [2, 1]),
    says("Ada", "bet", hand=1, bets={"banker": 2000}),
    says("Ada", "bet", hand=1, bets={"banker": 3000}),
    *(says(who, "ready", hand=1) for who in ("Ada", "Lee", "Kim")),
    host(LAST, "start_final"),
    says("Kim", "guess", tag="Ada"),
    says("Kim", "standings"),
    says("Kim", "standings", on=False),
    *(says(who, "ready", hand=2) for who in ("Ada", "Lee")),
    {"who": "TV", "opens": "/ws/nights/finale/"},
    {"who": "TV", "closes": True},
]
STEPS = [*ARRIVING, *REFUSED, *A_SQUEEZE, *HOSTED, *A_FINAL, *A_CUT]


def steps(tags):
    """Where a command names a guest, it gets their number."""
    for step in STEPS:
        said = step.get("says", {})
        yield step | {"says": said | {"tag": tags[said["tag"]]}} if "tag" in said else step
