import pytest
from django.core.management import call_command

from table.admin.tables.settings_form import SETTINGS
from table.models import Night, Round, Table
from tests.admin.desk import at, order, seat, start_night, tap, words
from tests.books.evening import bet, deal


def page_of(host, night):
    return words(host.get(at("table_night_change", night.pk)))


def test_a_head_count_alone_starts_a_night_and_leads_to_its_page(host):
    page = order(host, "start_night", heads=25)
    night = Night.objects.get()
    assert f"/nights/casino-night/ Or type {night.code} in the lobby." in page
    usual = {name: getattr(Table(), name) for name in SETTINGS}
    assert list(night.tables.values(*SETTINGS)) == [usual] * 3


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"heads": 0}, "greater than or equal to 1"),
        ({"heads": 501}, "less than or equal to 500"),
        ({"heads": "lots"}, "Enter a whole number"),
        ({"title": "\u200b"}, "Give it a name"),
        ({"title": "n" * 61}, "60"),
        ({"stack": 1}, "cannot cover the minimum"),
        ({"minimum": ""}, "is required"),
        ({"game": "ez", "commission_boxes": True}, "Only the standard game"),
    ],
)
def test_a_night_that_cannot_work_is_refused_with_the_reason(host, typed, cause):
    assert cause in order(host, "start_night", **{"heads": 5} | typed)
    assert not Night.objects.exists()
    assert not Table.objects.exists()


def test_an_added_table_is_like_the_others(host):
    night = start_night(host, heads=4, minimum=25, game="ez", side_bets=["panda_8"])
    assert "Table 2 is open." in tap(host, "add_table", night.pk)
    first, second = night.tables.values(*SETTINGS)
    assert first == second
    assert (second["minimum"], second["side_bets"]) == (25, ["panda_8"])


def test_a_night_is_paused_resumed_and_closed_as_one_and_other_tables_play_on(host, evening):
    night = start_night(host)
    table = night.tables.first()
    bet(table, seat(table, "Cy", 1), player=5)
    paused = Round.objects.exclude(paused_at=None)
    tap(host, "pause_night", night.pk)
    assert {round_.table for round_ in paused.all()} == set(night.tables.all())
    tap(host, "resume_night", night.pk)
    assert not paused.exists()
    tap(host, "pause_night", night.pk)
    order(host, "close_night", night.pk)
    assert not paused.exists()
    deal(table)
    assert [r.phase for r in Round.objects.order_by("pk")] == ["betting", "closed", "closed"]
    assert "This night is closed." in page_of(host, night)
    assert "No table is open there." in tap(host, "pause_night", night.pk)


def test_a_tournament_is_run_to_its_podium_and_back_to_open_play(host):
    night = start_night(host, heads=5)
    assert "Nobody is seated yet." in order(host, "start_tournament", night.pk)
    cy = seat(table := night.tables.get(), "Cy", 1)
    page = order(host, "start_tournament", night.pk, hands=2, stack=200)
    assert "A tournament of 2 hands: 1 table still playing." in page
    assert "2 hands left" in page
    assert "still have hands to play" in order(host, "end_tournament", night.pk)
    deal(table, hands=2)
    page = page_of(host, night)
    assert "the podium is on the TV. Pause all End the tournament…" in page
    assert f"The tournament Place Guest Net 1 {cy} −10" in page
    page = order(host, "end_tournament", night.pk)
    assert "Start a tournament…" in page
    assert f"The last tournament Place Guest Net 1 {cy} −10" in page
    call_command("audit")
