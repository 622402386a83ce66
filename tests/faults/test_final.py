import json

import pytest

from tests.faults.promise import STACK
from tests.rig.felt import PLAYER_WINS

pytestmark = pytest.mark.server("daphne")

ROUND_STACK = 50_000
OPENING = f"""
from django.utils import timezone
from table.models import Night, Table
from table.play import pit
night = Night.objects.create(slug="gala", name="Gala", stack={STACK}, opened_at=timezone.now())
for slug in ("one", "two"):
    row = Table(slug=slug, night=night, stack={STACK}, pace=0, betting_seconds=600)
    pit.open_table(row, {(PLAYER_WINS * 4).split()})
"""
SIGNAL = f"""
from table.models import Night
from table.play import pit
from table.play.pit.tournaments import FinalTable, start_tournament
order, night = pit.Order("host", "A test"), Night.objects.get()
start_tournament(order, night, 1, {ROUND_STACK // 100}, final=FinalTable(seats=2, hands=1))
"""
DYING = "from tests.faults.dying_host import die_at_every_statement; die_at_every_statement()"


@pytest.fixture(autouse=True)
def _ends_with_an_audit(house):
    """The folder's own expects every guest to keep to one table and one stack."""
    yield
    house.send_everyone_home()
    audit = house.office.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def shell(house, code):
    done = house.office.run("shell", "-v0", "-c", code)
    assert done.returncode == 0, done.stderr
    return done.stdout


def win(hand, stakes):
    for guest, stake in stakes.items():
        guest.do("bet", hand=hand, bets={"player": stake})
    for guest in stakes:
        guest.do("ready", hand=hand)
    for guest in stakes:
        guest.hears("waiting")


def test_a_kill_at_any_statement_of_moving_the_finalists_leaves_each_at_one_table(house, east):
    shell(house, OPENING)
    one, two = house.number_of("one"), house.number_of("two")
    ann, bo, cy, di = (house.seat(east, slug, seat) for slug in ("one", "two") for seat in (1, 2))
    shell(house, SIGNAL)
    stakes = {ann: 4000, bo: 2000, cy: 3000, di: 1000}
    win(1, stakes)

    before, *undone, after = map(json.loads, shell(house, DYING).splitlines())
    assert before["seats"] == [
        [guest.tag, house.number_of(guest.slug), ROUND_STACK + won] for guest, won in stakes.items()
    ]
    # The first death that left any mark left the whole move.
    assert len(undone) > 50
    # Cy is moved, and Bo gives up his seat.
    assert after["seats"] == [
        [ann.tag, one, ROUND_STACK],
        [cy.tag, one, ROUND_STACK],
        [di.tag, two, ROUND_STACK + 1000],
    ]
    assert after["purses"] == [
        [ann.tag, one, 0],
        [bo.tag, None, ROUND_STACK + 2000],
        [cy.tag, one, 0],
        [di.tag, two, 0],
    ]

    # No note was sent, so the server has found it in the database.
    cy.hears("seat", seat=1, reason="elsewhere")
    assert cy.all("tournament")[-1]["tournament"]["final_table"] == "one"
    cy_at_the_final, ann_at_the_final = (house.connect(east, "one", g.cookie) for g in (cy, ann))
    win(2, {ann_at_the_final: 1000, cy_at_the_final: 2000})
    seats = cy_at_the_final.sync()["seats"]
    assert {seat["tag"]: seat["stack"] - ROUND_STACK for seat in seats} == {
        ann.tag: 1000,
        cy.tag: 2000,
    }
    assert "Traceback" not in east.output
