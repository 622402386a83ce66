"""When a process counts as behind, on made-up samples."""

import pytest

from table.live.crowds.strain import (
    FASTEST_PACE,
    FEWEST_SOCKETS,
    MAIL_WAITS_SECONDS,
    SLOWEST_PACE,
    Sample,
    Strain,
)

CALM = {"loop_late": 0.002, "mail_waited": 0.03, "cores": 0.5}
LATE = {"loop_late": 0.3, "mail_waited": 0.5, "cores": 0.3}
QUEUED = {"loop_late": 0.01, "mail_waited": 0.5, "cores": 1}
STARVED = {"loop_late": 0.04, "mail_waited": 2, "cores": 0.3}
SLOW_DATABASE = {"loop_late": 0.002, "mail_waited": 5, "cores": 0.2}


def live(strain, seconds, how, sockets=1000):
    """Whether there was room for one more all along."""
    step, room = 0.25 + how["loop_late"], True
    for _ in range(max(round(seconds / step), 1)):
        strain.note(Sample(step, sockets=sockets, **how))
        room &= strain.has_room(sockets)
    return room


@pytest.fixture
def strain():
    strain = Strain()
    assert live(strain, 60, CALM)
    return strain


@pytest.mark.parametrize("behind", [LATE, QUEUED, STARVED])
def test_a_few_seconds_behind_fill_the_house(strain, behind):
    assert live(strain, 2, behind)
    assert not live(strain, 3, behind)


def test_a_slow_or_locked_database_is_no_full_house(strain):
    assert live(strain, 600, SLOW_DATABASE)


def test_nor_does_it_open_one(strain):
    live(strain, 10, QUEUED)
    live(strain, 600, SLOW_DATABASE)
    assert not strain.has_room(1000)


def test_the_lulls_between_waves_of_work_do_not_open_a_full_house(strain):
    for _ in range(10):
        live(strain, 6, QUEUED)
        live(strain, 15, CALM)
        assert not strain.has_room(1000)


def test_a_stall_is_no_full_house_however_long(strain):
    for _ in range(20):
        assert live(strain, 3600, {"loop_late": 3600, "mail_waited": 3600, "cores": 1})
        assert live(strain, 5, CALM)


def test_a_party_on_a_slow_laptop_is_never_a_full_house(strain):
    assert live(strain, 600, LATE, sockets=FEWEST_SOCKETS - 1)


def test_a_house_that_reconnects_is_not_full_unless_it_stays_behind():
    strain = Strain()
    for _ in range(30):
        for _ in range(100):
            strain.note_return()
        assert live(strain, 1, LATE)
    assert live(strain, 10, LATE)
    assert not live(strain, 10, LATE)


def test_a_full_house_stays_full_until_it_is_well_clear(strain):
    live(strain, 10, QUEUED)
    live(strain, 600, {**QUEUED, "mail_waited": 0.17})
    assert not strain.has_room(1000)
    live(strain, 10, CALM)
    assert strain.has_room(1000)


@pytest.mark.parametrize(("mail_waited", "growth"), [(0.139, 1.01), (0.06, 1.07)])
def test_those_who_waited_are_let_in_as_fast_as_there_is_ease_until_nobody_waits(
    strain, mail_waited, growth
):
    live(strain, 10, QUEUED)
    how, sockets = {**CALM, "mail_waited": mail_waited}, 1000
    strain.level = mail_waited / MAIL_WAITS_SECONDS
    for _ in range(4 * 10):
        live(strain, 0.25, how, sockets)
        while strain.has_room(sockets):
            sockets += 1
    assert sockets == pytest.approx(1000 * growth**10, rel=0.03)
    live(strain, 30, how, sockets)
    assert strain.has_room(100_000)


def test_newcomers_are_slowed_by_the_first_bad_sample_long_before_the_house_is_full(strain):
    assert strain.pace == pytest.approx(0.85 * FASTEST_PACE, rel=0.01)
    assert live(strain, 0.25, QUEUED)
    assert strain.pace == SLOWEST_PACE
    live(strain, 0.25, CALM)
    assert strain.pace > 0.7 * FASTEST_PACE


def test_a_slow_database_does_not_slow_them(strain):
    live(strain, 600, SLOW_DATABASE)
    assert strain.pace > 0.8 * FASTEST_PACE
