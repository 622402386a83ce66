import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from PIL import Image

from table.admin.tables.settings_form import SETTINGS
from table.models import Logo, Night, Round, Table
from table.play.pit import nights, plans
from tests.admin.desk import at, filled, order, seat, start_night, tap, words
from tests.books.evening import bet, deal
from tests.rig.keeper import stored_snapshot
from tests.rig.pictures import Upload, picture, saved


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
    assert "the podium is on the TV. End the tournament…" in page
    assert f"The tournament Place Guest Net 1 {cy} −10" in page
    page = order(host, "end_tournament", night.pk)
    assert "Start a tournament…" in page
    assert f"The last tournament Place Guest Net 1 {cy} −10" in page
    call_command("audit")


def next_step(host, night):
    """The page's one large button."""
    page = host.get(at("table_night_change", night.pk)).text
    section = re.search(r'<section class="next-step".*?</section>', page, re.DOTALL)[0]
    [label] = re.findall(r'class="tap first"[^>]*>(.*?)<', section)
    return label


def test_the_page_leads_with_the_next_step_from_the_qr_code_to_the_results(host):
    night = start_night(host, heads=5)
    table = night.tables.get()
    final = {"hands": 1, "final_seats": 3, "final_hands": 1, "podium_by_hand": True}

    def do(name, **typed):
        return lambda: order(host, name, night.pk, **typed)

    for label, act in (
        ("Put the QR code on the TV", lambda: [seat(table, "Cy", n) for n in (1, 2, 3)]),
        ("Start a tournament…", do("start_tournament", **final)),
        ("Watch it on the TV", do("pause_night")),
        ("Resume all", lambda: (do("resume_night")(), deal(table))),
        ("Start the final", do("start_final")),
        ("Watch it on the TV", lambda: deal(table)),
        ("Show third place", do("step_podium")),
        ("Show second place", do("step_podium")),
        ("Show the champion", do("step_podium")),
        ("Show the awards", do("step_podium")),
        ("End the tournament…", do("end_tournament")),
        ("Close the night…", do("close_night")),
    ):
        assert next_step(host, night) == label
        act()
    assert next_step(host, night) == "See the results"


def test_a_length_fills_in_a_tournament_whose_finalists_can_be_replaced(host):
    night = start_night(host, heads=5)
    cy, *_ = [seat(night.tables.get(), "Cy", number) for number in (1, 2, 3, 5)]
    assert "how many hands" in order(host, "start_tournament", night.pk, final_seats=2)
    address = at("start_tournament", night.pk) + "?minutes=15"
    host.post(address, filled(host, address))
    event, plan = night.contests.get(), plans.plans(night.tables.get(), 4)[0]
    assert {name: getattr(event, name) for name in plan._fields[1:]} | {"minutes": 15} == (
        plan._asdict()
    )
    deal(night.tables.get())
    order(host, "stop_tournament", night.pk)
    assert "1 Cy Replaced Put back 2 Cy Away Replace 3 Cy Away Replace" in tap(
        host, "replace_finalist", night.pk, cy.pk
    )
    assert "Replaced" not in tap(host, "restore_finalist", night.pk, cy.pk)


def test_the_party_preset_starts_a_night_of_whole_chips(host):
    address = at("start_night") + "?preset=party"
    host.post(address, filled(host, address, heads=5))
    assert Table.objects.values(*nights.PARTY).get() == nights.PARTY


def test_a_logo_and_a_felt_reach_the_table_the_tv_the_card_and_the_results(host):
    night = start_night(host, heads=5)
    assert "Choose a picture" in order(host, "logo", night.pk)
    assert "not a PNG, JPEG or WebP" in order(host, "logo", night.pk, logo=Upload(b"%PDF-1.7"))
    # Its name says PNG.
    order(host, "logo", night.pk, logo=Upload(saved(Image.new("RGB", (9, 9)), "JPEG")))
    order(host, "rename_night", night.pk, title="g" * 60, felt="wine")
    night.refresh_from_db()
    first, table = night.logo_url, night.tables.get()
    assert Client().get(first)["Content-Type"] == "image/webp"
    named = {"slug": night.slug, "name": "g" * 60, "felt": "wine", "logo": first}
    assert stored_snapshot(table.pk, timezone.now)["table"]["night"] == named
    for path in (
        *(at("night_card", night.pk), at("table_card", table.pk)),
        f"/nights/{night.slug}/results/",
    ):
        assert first in host.get(path).text
    for path in (table.get_absolute_url(), f"/nights/{night.slug}/screen/"):
        assert 'data-felt="wine"' in host.get(path).text

    order(host, "logo", night.pk, logo=Upload(picture()))
    assert (Client().get(first).status_code, Logo.objects.count()) == (404, 1)
    order(host, "remove_logo", night.pk)
    assert "logo" not in stored_snapshot(table.pk, timezone.now)["table"]["night"]
    assert not Logo.objects.exists()
