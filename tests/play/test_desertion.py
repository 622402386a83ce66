"""A table that Play now opened closes by itself."""

from datetime import timedelta

import pytest

from table.books import audit
from table.live import sweep
from table.play.pit import floor
from tests.rig.felt import Felt
from tests.rig.lobby import Lobby
from tests.rig.party import Party

TEN_MINUTES = 600


@pytest.fixture
def lobby():
    return Lobby()


@pytest.fixture
def mei(lobby):
    """Has played a hand at a table that was opened for her, and has just stood up."""
    mei = lobby.play().come()
    mei.bet(banker=5)
    mei.felt.play(mei)
    mei.do("leave")
    return mei


def test_it_closes_after_ten_empty_minutes_and_its_link_then_says_so(mei, client):
    felt = mei.felt
    felt.wait(TEN_MINUTES - 1)
    assert felt.phase == "betting"
    felt.wait(1)
    assert (felt.heard[-1]["type"], felt.report.wake_at) == ("table_closed", None)
    assert client.get(felt.row.get_absolute_url()).status_code == 410
    assert felt.row.slug not in client.get("/").text
    assert list(audit.faults()) == []


def test_nothing_looks_at_it_until_then_and_the_sweep_finds_it_with_nobody_watching(mei):
    def overdue(seconds):
        then = mei.felt.now + timedelta(seconds=seconds)
        return sweep.look([], then, every_deadline=False, for_ghosts=False).overdue

    assert (overdue(TEN_MINUTES - 1), overdue(TEN_MINUTES + 2)) == ([], [mei.felt.pk])


def test_it_closes_though_its_guest_never_opened_the_page(lobby):
    felt = lobby.play().felt
    felt.wait(300 + TEN_MINUTES)
    assert felt.phase == "closed"


def test_whoever_sits_starts_the_time_afresh(mei):
    felt = mei.felt
    felt.wait(TEN_MINUTES - 1)
    mei.do("sit", seat=1)
    felt.wait(3 * TEN_MINUTES)
    mei.do("leave")
    assert felt.report.wake_at == felt.now + timedelta(seconds=TEN_MINUTES)


def test_a_pause_keeps_it_open_and_a_host_who_reopens_it_gives_it_the_whole_time(mei):
    felt = mei.felt
    felt.host(floor.pause, felt.pk)
    felt.wait(3 * TEN_MINUTES)
    felt.host(floor.resume, felt.pk)
    assert felt.phase == "betting"
    felt.until("table_closed")
    felt.change(closed=False)
    felt.wait(TEN_MINUTES - 1)
    assert felt.phase == "betting"


def test_a_clock_that_is_set_back_does_not_keep_it_open(mei):
    felt = mei.felt
    felt.now -= timedelta(days=1)
    felt.decide()
    felt.wait(TEN_MINUTES)
    assert felt.phase == "closed"


def test_a_guest_who_comes_as_it_is_due_to_close_gets_another(lobby, mei):
    mei.felt.now += timedelta(seconds=TEN_MINUTES)
    assert lobby.play().felt is not mei.felt
    assert mei.felt.phase == "closed"


def test_a_hosts_table_and_a_nights_stay_open_and_need_no_alarm():
    for felt in (Felt(), *Party(guest_opened=True).felts):
        felt.guest(seat=1).do("leave")
        assert felt.report.wake_at is None
