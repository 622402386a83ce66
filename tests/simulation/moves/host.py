"""What the host does, through the functions that admin calls."""

from functools import partial

from table.models import Claim, Hand, Stack
from table.play import pit
from table.play.pit import chips, finals, floor, people, tournaments
from table.rules.amounts import CHIP
from tests.simulation.evening import SETTINGS

TOURNAMENT_STACK = 30
# About as many as a final of several guests takes.
STATEMENTS_OF_A_FINAL = 120


def carry_on(evening, table):
    """Undo whatever has stopped a table."""
    view = evening.view(table)
    if view["paused"]:
        evening.order(floor.resume, table)
    elif view["phase"] == "closed":
        evening.order(reopen, table)
    else:
        move_the_tournament_on(evening, patient=True)


def void(evening):
    """Mostly a hand that has something to lose."""
    busy = [pk for pk, table in evening.model.tables.items() if table.wagers.layout]
    table = evening.luck.choice(busy or evening.tables)
    evening.order(floor.void, table, evening.view(table)["hand"] - (evening.luck.random() < 0.1))


def reverse(evening, *hands):
    if hands := hands or list(Hand.objects.select_related("table").order_by("-pk")[:5]):
        hand = evening.luck.choice(hands)
        if evening.has_finals:
            # Or the order might settle a hand too, and no event says which came first.
            evening.take_overdue_steps()
        undo = partial(evening.model.reverse, evening.clock.now, hand.table_id, hand.number)
        evening.order(chips.reverse, hand, then=undo)


def give_or_take(evening):
    if stacks := list(Stack.objects.select_related("table", "guest").order_by("pk")):
        stack = evening.luck.choice(stacks)
        amount = evening.luck.choice([1, 55, 2000, -1, -55, -700, -stack.chips, -stack.chips - 1])
        _give(evening, stack, amount)


def take_all(evening, table, tag):
    if stack := Stack.objects.filter(table=table, guest=tag).first():
        _give(evening, stack, stack.owed - stack.chips)


def _give(evening, stack, amount):
    add = partial(evening.model.chips.add, stack.table_id, stack.guest_id, amount)
    evening.order(chips.give, stack, amount, then=add)


def pause(evening):
    evening.order(floor.pause, evening.luck.choice(evening.tables))


def new_shoe(evening):
    evening.order(floor.new_shoe, evening.luck.choice(evening.tables))


def announce(evening):
    evening.order(floor.announce, evening.luck.choice(evening.tables), "Supper at nine")


def change_settings(evening):
    """At every table, so that a night can still hold a tournament."""
    names = evening.luck.sample(list(SETTINGS), evening.luck.randint(1, 3))
    settings = {name: evening.luck.choice(SETTINGS[name]) for name in names}
    if settings.get("game", "standard") != "standard":
        settings["commission_boxes"] = False
    for table in evening.tables:
        evening.order(change_table, table, **settings)


def close_a_table(evening):
    evening.order(close, evening.luck.choice(evening.tables))


def ban_or_unban(evening):
    banned = evening.model.banned
    guest = _one_of(evening, banned)
    if guest.pk in banned:
        evening.order(people.unban, guest, then=partial(banned.remove, guest.pk))
    else:
        evening.order(people.ban, guest, then=partial(banned.add, guest.pk))


def mute_or_unmute(evening):
    muted = evening.model.muted
    guest = _one_of(evening, muted)
    toggle = partial(muted.symmetric_difference_update, {guest.pk})
    evening.order(people.mute, guest, muted=guest.pk not in muted, then=toggle)


def stand_up(evening):
    evening.order(people.stand_up, _one_of(evening))


def rename(evening):
    evening.order(people.rename, _one_of(evening), evening.luck.choice(["Mei", "Noor", "Ivo"]))


def erase(evening):
    guest = _one_of(evening)
    evening.order(people.erase, guest, then=partial(_replace, evening, guest.pk))


def answer_a_claim(evening):
    claim = Claim.objects.select_related("asker", "wanted", "table").order_by("pk").first()
    if claim and evening.luck.random() < 0.5:
        evening.order(people.return_seat, claim, then=partial(_replace, evening, claim.asker_id))
    elif claim:
        evening.order(people.decline_claim, claim)


def move_the_tournament_on(evening, patient=False):
    if not evening.night:
        return
    luck, contest = evening.luck, evening.model.contest
    if not contest or contest.ended:
        _start_tournament(evening)
    elif contest.finished:
        evening.order(tournaments.end_tournament, evening.night, then=contest.end)
    elif contest.awaits_final and contest.finalists():
        start_final(evening)
    elif contest.awaits_final:
        evening.order(finals.skip_final, evening.night, then=contest.skip_final)
    elif luck.random() < (0.1 if patient else 0.5):
        evening.order(tournaments.stop_tournament, evening.night, then=contest.stop)


def start_final(evening):
    """The longest order, so it is often made to fail first, at any statement or its commit."""
    luck, contest = evening.luck, evening.model.contest
    if contest.awaits_final and luck.random() < 0.5:
        statements = luck.choice([luck.randrange(STATEMENTS_OF_A_FINAL), 10_000])
        evening.undo_order(finals.start_final, evening.night, statements=statements)
    evening.order(
        finals.start_final, evening.night, then=contest.start_final, refused=contest.refuse_final
    )


def _start_tournament(evening):
    luck, final, secret_hands = evening.luck, None, 0
    hands = luck.randint(1, 3 if evening.has_finals else 5)
    if evening.has_finals:
        secret_hands = luck.choice([0, 1, 1, 2, 5])
        if luck.random() < 0.85:
            final = tournaments.FinalTable(luck.choice([2, 2, 3, 4, 10]), luck.randint(1, 4))
    evening.order(
        *(tournaments.start_tournament, evening.night, hands, TOURNAMENT_STACK),
        final=final,
        secret_hands=secret_hands,
        then=partial(
            evening.model.start_tournament, hands, TOURNAMENT_STACK * CHIP, final, secret_hands
        ),
    )


def change_table(order, table, **settings):
    pit.change_table(table, settings, order.clock, order.chance, order)


def close(order, table):
    change_table(order, table, closed=True)


def reopen(order, table):
    change_table(order, table, closed=False)


def _one_of(evening, favoured=()):
    tags = [tag for tag in evening.guests if tag in favoured]
    tag = evening.luck.choice(tags if tags and evening.luck.random() < 0.8 else [*evening.guests])
    return evening.guests[tag]


def _replace(evening, tag):
    """That guest is no more, and a newcomer keeps up the numbers."""
    evening.model.gone.add(tag)
    del evening.guests[tag]
    evening.welcome()


WEIGHTS = {
    void: 8,
    reverse: 3,
    give_or_take: 5,
    pause: 2,
    new_shoe: 1.5,
    announce: 0.5,
    change_settings: 4,
    close_a_table: 0.7,
    ban_or_unban: 3,
    mute_or_unmute: 1.5,
    stand_up: 1,
    rename: 1,
    erase: 0.5,
    answer_a_claim: 1,
    move_the_tournament_on: 4,
}
