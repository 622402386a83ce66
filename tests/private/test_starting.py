from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from table.models import Night, Table
from table.play.hosting import deserted, limits
from table.play.pit import rehearsal
from table.play.pit.tables import ALIKE
from table.views.nights import WRONG_CODES_A_MINUTE
from tests.rig.felt import Felt
from tests.rig.friends import Friend, Gathering

NIGHTS = "/api/nights"


def test_a_night_has_a_tables_defaults_and_its_host_is_not_yet_seated(mei):
    answer = mei.do(NIGHTS, title="  Friday \u202e night ")
    night = Night.objects.get()
    assert answer == {"night": night.slug, "url": f"/nights/{night.slug}/", "code": night.code}
    assert night.name == "Friday night"
    assert list(night.tables.values(*ALIKE)) == [{name: getattr(Table(), name) for name in ALIKE}]
    assert not mei.guest.stacks.exists()
    assert Gathering(mei, night.slug).felts[0].snapshot["table"]["night"]["hosts"] == [mei.tag]


def test_its_amounts_are_hundredths_and_a_table_opens_for_every_ten(mei):
    friends = mei.start(heads=21, minimum=2500, maximum=100_000, stack=500_000, game="ez")
    assert len(friends.felts) == 3
    table = friends.felts[2].snapshot["table"]
    shown = [table[name] for name in ("minimum", "maximum", "stack", "game")]
    assert shown == [2500, 100_000, 500_000, "ez"]


def test_it_is_in_no_list_and_no_address_follows_from_its_title_or_from_another(mei, bo):
    friends = mei.start("friday", heads=20)
    slugs = [friends.slug, *(felt.row.slug for felt in friends.felts)]
    assert all(len(slug) >= 16 and "friday" not in slug for slug in slugs)
    assert len({slug[:8] for slug in slugs}) == 3
    assert not any(slug in bo.get("/").text for slug in slugs)
    assert bo.do("/api/play")["table"] not in slugs
    assert 'content="noindex"' in bo.get(f"/nights/{friends.slug}/").text


def test_one_key_starts_one_night_for_each_guest(mei, bo):
    key = str(uuid4())
    first = mei.do(NIGHTS, key=key, title="Friday")
    assert mei.do(NIGHTS, key=key, title="Friday") == first
    assert bo.do(NIGHTS, key=key, title="Friday") != first
    assert Night.objects.count() == 2


@pytest.mark.parametrize(
    ("wanted", "code", "cause"),
    [
        ({"title": "\u200b "}, "bad_name", "Give it a name"),
        ({"title": "é" * 61}, "bad_name", "at most 60"),
        ({"title": 7}, "bad_message", "title"),
        ({"key": "seven"}, "bad_message", "key"),
        ({"heads": 0}, "bad_message", "heads"),
        ({"heads": 401}, "over_limit", "at most 40 tables"),
        ({"minimum": 550}, "bad_amount", "whole numbers"),
        ({"stack": -100}, "bad_amount", "whole numbers"),
        ({"maximum": 10**14}, "not_possible", "Largest bet"),
        ({"minimum": 60_000}, "not_possible", "below the minimum"),
        ({"stack": 100}, "not_possible", "cannot cover"),
        ({"betting_seconds": 0}, "not_possible", "Seconds to bet"),
        ({"pace": 101}, "not_possible", "Pace"),
        ({"game": "poker"}, "bad_message", "game"),
        ({"side_bets": ["poker"]}, "not_possible", "Side bets"),
        ({"after": "none"}, "not_possible", "no such night"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(mei, wanted, code, cause):
    wanted = {"title": "Friday"} | wanted
    assert mei.refused(NIGHTS, **wanted) == (400, code)
    assert cause in mei.post(NIGHTS, **wanted).json()["message"]


def test_a_title_is_sixty_characters_as_a_reader_counts_them_and_stays_text(mei):
    assert mei.start("q\u0323\u0307" * 60).night.name == "q\u0323\u0307" * 60
    friends = mei.start('"><script>alert(1)</script>')
    table = friends.seat(mei).felt.row
    pages = [mei.get(path) for path in (f"/nights/{friends.slug}/", table.get_absolute_url())]
    friends.order("close")
    pages += [mei.get(path) for path in (f"/nights/{friends.slug}/", "/me/")]
    for page in pages:
        assert "<script>alert" not in page.text
        assert "&quot;&gt;&lt;script&gt;" in page.text
    assert '<meta property="og:title" content="&quot;&gt;&lt;script&gt;' in pages[0].text


def test_a_links_preview_has_a_picture_that_is_there(mei, settings):
    page = Friend().get(f"/nights/{mei.start().slug}/").text
    assert '<meta property="og:image" content="http://testserver/static/' in page
    assert (settings.ASSETS / "static/img/preview.jpg").read_bytes().startswith(b"\xff\xd8")


def test_the_nameless_and_the_banned_start_nothing(mei):
    assert Friend().refused(NIGHTS, title="Friday") == (400, "no_guest")
    mei.guest.banned = True
    mei.guest.save()
    assert mei.refused(NIGHTS, title="Friday") == (403, "banned")


def test_the_house_has_room_for_so_many_of_guests_tables(mei, bo, settings):
    settings.GUEST_TABLES = 3
    bo.do("/api/play")
    assert mei.refused(NIGHTS, title="Friday", heads=21) == (409, "house_full")
    friends = mei.start(heads=20)
    assert friends.refused("add_table") == (409, "house_full")
    friends.order("close")
    mei.start(heads=20)
    settings.GUEST_TABLES = 0
    assert "Start a table" not in mei.get("/").text


def test_a_guest_has_so_many_nights_open(mei):
    first, *_ = [mei.start() for _ in range(limits.OPEN_NIGHTS_A_GUEST)]
    assert mei.refused(NIGHTS, title="Friday") == (400, "over_limit")
    first.order("close")
    mei.start()


def test_a_night_has_so_many_tables(mei, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_NIGHT", 2)
    friends = mei.start()
    friends.order("add_table")
    assert friends.refused("add_table") == (400, "over_limit")
    assert friends.refused("settings", heads=30) == (400, "over_limit")


def test_an_address_opens_so_many_tables_an_hour_and_a_refusal_is_not_counted(mei, bo, settings):
    settings.NIGHT_RATE = 3
    assert mei.refused(NIGHTS, title="Friday", minimum=60_000) == (400, "not_possible")
    mei.start(heads=20)
    assert bo.refused(NIGHTS, title="Friday", heads=20) == (429, "too_fast")
    bo.start()
    assert 3500 < int(bo.post(NIGHTS, title="Friday")["Retry-After"]) <= 3600
    Friend("Far", REMOTE_ADDR="10.1.1.1").start()


def test_its_code_leads_to_it_until_it_closes_and_its_tables_have_none(mei):
    friends = mei.start()
    code, table_code = friends.night.code, friends.felts[0].row.code
    assert mei.get(f"/join?code={code.lower()}").url == f"/nights/{friends.slug}/"
    assert mei.get(f"/join?code={table_code}").url == f"/?code={table_code}"
    friends.order("close")
    assert mei.get(f"/join?code={code}").url == f"/?code={code}"


def test_after_many_wrong_codes_even_the_right_one_waits_but_only_at_that_address(mei):
    right = f"/join?code={mei.start().night.code}"
    assert {mei.get(right).status_code for _ in range(WRONG_CODES_A_MINUTE + 1)} == {302}
    assert {mei.get("/join?code=A").status_code for _ in range(WRONG_CODES_A_MINUTE)} == {302}
    refusal = mei.get(right)
    assert (refusal.status_code, "Too many wrong codes" in refusal.text) == (429, True)
    assert Friend(REMOTE_ADDR="10.1.1.1").get(right).status_code == 302


def later(**span):
    return timezone.now() + timedelta(**span)


def test_a_night_outlasts_a_dinner_and_then_closes_by_itself(mei):
    friends, listed = mei.start(heads=20), Felt(clock=timezone.now)
    assert deserted.due(later(minutes=115)) == []
    [night_id] = deserted.due(later(minutes=125))
    deserted.close(night_id, lambda: later(minutes=125))
    assert friends.read("results")["closed"]
    assert friends.night.tables.first().actions.last().by == "the house"
    assert deserted.due(later(days=9)) == []
    assert listed.phase == "betting"


def test_one_guest_at_one_table_keeps_all_of_it_open_but_a_pause_does_not(mei):
    friends = mei.start(heads=20)
    own = friends.seat(mei)
    assert deserted.due(later(days=1)) == []
    deserted.close(friends.night.pk, lambda: later(days=1))
    assert friends.night.is_open
    friends.order("pause")
    own.drop()
    assert deserted.due(later(hours=3)) == [friends.night.pk]


def test_play_again_has_the_same_settings_and_two_hosts_start_just_one(mei, bo):
    friends = mei.start(minimum=2500, game="ez", side_bets=["dragon_7"])
    friends.seat(bo)
    friends.order("co_host", tag=bo.tag, on=True)
    friends.order("close")
    again = mei.do(NIGHTS, title="Friday", after=friends.slug)
    assert bo.do(NIGHTS, title="Friday", after=friends.slug) == again
    before, after = Table.objects.values(*ALIKE)
    assert before == after
    assert bo.get(f"/api/nights/{again['night']}/desk").json()["host"]


def test_a_guest_who_plays_again_after_the_host_joins_them_as_a_guest(mei, bo, ana):
    friends = mei.start()
    friends.seat(bo)
    friends.order("close")
    again = mei.do(NIGHTS, title="Friday", after=friends.slug)
    assert f'href="{again["url"]}#sit"' in bo.get(f"/nights/{friends.slug}/").text
    assert bo.do(NIGHTS, title="Friday", after=friends.slug) == again
    assert not bo.get(f"/api/nights/{again['night']}/desk").json()["host"]
    assert ana.do(NIGHTS, title="Friday", after=friends.slug) != again


def test_only_a_clubs_host_leads_its_members_on_to_another_night(mei, bo):
    friends = mei.start(club=(club := mei.found()))
    friends.seat(bo)
    friends.order("co_host", tag=bo.tag, on=True)
    friends.order("close")
    theirs = bo.do(NIGHTS, title="Friday", after=friends.slug)
    again = mei.do(NIGHTS, title="Friday", after=friends.slug)
    assert again != theirs
    assert again["night"] in {
        night["night"] for night in mei.get(f"/api/clubs/{club}").json()["nights"]
    }


def test_a_tournament_that_dealt_no_hand_decides_nothing(mei, bo):
    friends = mei.start(club=(club := mei.found()))
    friends.hand({friends.seat(mei): {"player": 10}, friends.seat(bo): {"banker": 40, "tie": 5}})
    friends.order("start_tournament", hands=5, stack=10_000)
    friends.order("stop_tournament")
    friends.order("end_tournament")
    friends.order("close")
    assert len(mei.get(f"/nights/{friends.slug}/").context["winners"]) == 1
    assert [row["points"] for row in mei.get(f"/api/clubs/{club}").json()["standings"]] == [2, 1]


def test_a_route_that_is_not_there_refuses_as_the_others_do(mei):
    assert mei.refused("/api/nights/nowhere/host", action="pause") == (404, "not_found")


def test_a_plain_guest_who_plays_again_leads_nobody_away(mei, bo):
    friends = mei.start()
    friends.seat(bo)
    friends.order("close")
    theirs = bo.do(NIGHTS, title="Friday", after=friends.slug)
    assert theirs["url"] not in mei.get(f"/nights/{friends.slug}/").text


def test_a_rehearsal_is_a_private_night_of_its_hosts_that_counts_against_the_limit(mei, settings):
    key = str(uuid4())
    friends = mei.start(key=key, rehearsal=True)
    assert mei.start(key=key, rehearsal=True).slug == friends.slug
    night = friends.night
    assert (night.rehearsal, night.is_private, night.tables.count()) == (True, True, 4)
    friends.seat(mei)
    while not night.contests.exists():
        rehearsal.move_on(night.pk)
    assert friends.read("desk")["tournament"]["act"] == "playing"
    assert len(friends.read("standings")["tournament"]["standings"]) == 36
    house = night.tournaments.get().contestants.exclude(guest=mei.guest).first().guest_id
    assert friends.refused("co_host", tag=house, on=True)[0] == 400
    settings.GUEST_TABLES = 7
    assert mei.refused("/api/nights", title="Another", rehearsal=True) == (409, "house_full")
