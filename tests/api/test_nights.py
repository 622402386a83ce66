import pytest
from django.test import Client

from table import addresses
from table.models import Claim
from table.play.house import guests
from table.play.pit import floor, people
from table.rules.seats import SEATS
from table.views.qr import qr_code
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party(BANKER_WINS * 3, pace=0)


@pytest.fixture
def mei(client):
    guest, client.cookies["guest"] = guests.welcome("<Mei>")
    return guest


def take_a_seat(client, party):
    response = client.post(f"/api/nights/{party.night.slug}/seat")
    return response.status_code, response.json()


def test_the_nights_link_seats_nobody_by_being_looked_at(client, party, mei):
    page = client.get(party.night.get_absolute_url())
    assert "&lt;Mei&gt;" in page.text
    assert "csrftoken" in page.cookies
    route = f"/api/nights/{party.night.slug}/seat"
    assert client.get(route).status_code == 405
    assert Client(enforce_csrf_checks=True).post(route).json()["code"] == "csrf_failed"
    assert not mei.stacks.exists()


def test_an_arrival_is_told_their_table_however_often_they_ask(client, party, mei):
    east = party.felts[0]
    told = {"table": east.row.slug, "url": f"/tables/{east.row.slug}/", "seated": True}
    assert take_a_seat(client, party) == take_a_seat(client, party) == (200, told)
    assert [entry["tag"] for entry in east.seats.values()] == [mei.pk]


def test_at_a_full_night_an_arrival_is_sent_to_watch(client, mei):
    party = Party(tables=1)
    party.felts[0].seat(*SEATS)
    status, told = take_a_seat(client, party)
    assert (status, told["table"], told["seated"]) == (200, party.felts[0].row.slug, False)


def test_the_nameless_the_banned_and_the_too_late_are_told_why_not(client, party, mei):
    def refusal(browser):
        status, told = take_a_seat(browser, party)
        return status, told["code"]

    assert refusal(Client()) == (400, "no_guest")
    for felt in party.felts:
        felt.change(closed=True)
    assert refusal(client) == (400, "bets_closed")
    assert "This night is over" in client.get(party.night.get_absolute_url()).text
    party.host(people.ban, mei)
    assert refusal(client) == (403, "banned")


@pytest.mark.parametrize(
    "path",
    [
        "/nights/none/",
        "/nights/none/screen/",
        "/tables/none/screen/",
        "/api/nights/none/standings",
        "/api/tables/none/standings",
    ],
)
def test_an_unknown_night_or_table_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_nights_standings_have_its_tournament_its_tables_and_the_last_announcement(client, party):
    east, west = party.felts
    mei, jun = east.guest("Mei", 1), west.guest("Jun", 1)
    mei.bet(player=100)
    mei.ready()
    party.signal(hands=2)
    mei.bet(banker=20)
    mei.ready()
    party.host(floor.announce, west.pk, "Old news")
    east.wait(1)
    party.host(floor.announce, east.pk, "Supper")
    party.host(floor.pause, west.pk)

    told = client.get(f"/api/nights/{party.night.slug}/standings").json()
    assert told["standings"] == [
        {"place": 1, "tag": jun.tag, "name": "Jun", "net": 0},
        {"place": 2, "tag": mei.tag, "name": "Mei", "net": -8100},
    ]
    event = told["tournament"]
    assert (event["hands"], event["finished"]) == (2, False)
    assert [(row["name"], row["net"]) for row in event["standings"]] == [("Mei", 1900), ("Jun", 0)]
    assert told["tables"] == [
        {"name": "Table 1", "guests": 1, "hand": 3, "hands_left": 1, "paused": False},
        {"name": "Table 2", "guests": 1, "hand": 1, "hands_left": 2, "paused": True},
    ]
    assert told["announcement"]["text"] == "Supper"
    at_a_table = client.get(f"/api/tables/{west.row.slug}/standings").json()
    assert at_a_table == told | {"now": at_a_table["now"]}


def test_an_erased_guest_leaves_every_list_of_standings(client, party):
    east, lone = party.felts[0], Felt(pace=0)
    mei, _ = east.guest("Mei", 1), east.guest("Jun", 2)
    party.signal(hands=2)
    for guest in (mei, lone.guest("Ana", 1)):
        party.host(people.erase, guest.guest)
    told = client.get(f"/api/nights/{party.night.slug}/standings").json()
    for rows in (told["standings"], told["tournament"]["standings"]):
        assert [(row["place"], row["name"]) for row in rows] == [(1, "Jun")]
    assert client.get(f"/api/tables/{lone.row.slug}/standings").json()["standings"] == []


def test_a_lone_table_has_standings_of_its_own(client):
    felt = Felt(BANKER_WINS * 2, pace=0)
    mei = felt.guest("Mei", 1)
    mei.bet(banker=20)
    mei.ready()
    mei.do("leave")
    told = client.get(f"/api/tables/{felt.row.slug}/standings").json()
    assert told["standings"] == [{"place": 1, "tag": mei.tag, "name": "Mei", "net": 1900}]
    assert (told["tournament"], told["tables"]) == (None, [])


def test_a_short_code_leads_to_its_night_or_table_however_it_is_typed(client, party):
    for place in (party.night, Felt(listed=False).row):
        code = place.code
        full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
        for typed in (code, f" {code.lower()} ", "-".join(code), full_width):
            assert client.get("/join", {"code": typed}).url == place.get_absolute_url()


@pytest.mark.parametrize(
    ("typed", "echoed"), [("aeiou", "AEIOU"), ("", ""), ("\0<b>", "B"), ("a" * 999, "A" * 12)]
)
def test_an_unknown_code_goes_back_to_the_lobby(client, typed, echoed):
    assert client.get("/join", {"code": typed}).url == f"/?code={echoed}"


LAN, TUNNEL = "http://192.168.1.20:8000", "https://party.example"


@pytest.mark.parametrize(
    ("opened_at", "served_at", "public_url", "shown"),
    [
        ("localhost:8000", LAN, "", LAN),
        ("127.0.0.1:8000", LAN, "", LAN),
        ("10.0.0.5:8000", LAN, "", "http://10.0.0.5:8000"),
        ("localhost:8000", LAN, TUNNEL, TUNNEL),
        ("localhost:8000", "http://127.0.0.1:8000", "", None),
        ("[::1]:8000", "", "", None),
    ],
)
def test_a_tv_shows_only_an_address_that_phones_can_reach(
    client, settings, tmp_path, party, opened_at, served_at, public_url, shown
):
    settings.DATA_FOLDER, settings.PUBLIC_URL, settings.ALLOWED_HOSTS = tmp_path, public_url, ["*"]
    addresses.remember(served_at)
    for place in (party.night, party.felts[0].row):
        path = place.get_absolute_url()
        page = client.get(f"{path}screen/", headers={"Host": opened_at})
        assert not any(local in page.text for local in ("localhost", "127.0.0.1", "::1"))
        if shown:
            assert page.context["qr_code"] == qr_code(shown + path)
            assert all(text in page.text for text in (shown + path, place.code))
        else:
            assert "Phones cannot reach" in page.text
            assert "qr_code" not in page.context


def test_a_closed_tables_tv_says_so(client):
    felt = Felt()
    felt.change(closed=True)
    assert client.get(f"/tables/{felt.row.slug}/screen/").status_code == 410


def test_a_newcomer_named_like_a_vanished_guest_is_asked_before_getting_a_stack(client, party, mei):
    west = party.felts[1]
    west.guest("<mei>", 3).drop()
    told = {"table": west.row.slug, "url": f"/tables/{west.row.slug}/#claim", "seated": False}
    assert take_a_seat(client, party) == (200, told)
    assert not mei.stacks.exists()
    assert client.post(f"/api/nights/{party.night.slug}/seat?newcomer").json()["seated"]


def test_a_closed_table_leads_back_to_its_night_and_at_the_end_to_the_results(client, party):
    door = party.night.get_absolute_url()
    for felt, way_on in zip(party.felts, (door, f"{door}results/"), strict=True):
        felt.change(closed=True)
        assert f'href="{way_on}"' in client.get(felt.row.get_absolute_url()).text


def test_a_namesake_who_is_at_the_table_is_plainly_someone_else(client, party, mei):
    party.felts[1].guest("<Mei>", 3)
    assert take_a_seat(client, party)[1]["seated"]


def test_a_guest_whose_seat_is_returned_is_in_the_standings_once(party):
    east = party.felts[0]
    east.guest("Ana", 1).drop()
    east.guest("Ana", 2).do("claim")
    party.host(people.return_seat, Claim.objects.get())
    assert party.standings == [(1, "Ana", 0)]


def test_a_closed_tables_tv_turns_to_its_night_or_waits_for_it_to_reopen(client, party):
    east, alone = party.felts[0], Felt()
    for felt in (east, alone):
        felt.change(closed=True)
    assert client.get(f"/tables/{east.row.slug}/screen/").url.endswith(
        f"{party.night.slug}/screen/"
    )
    assert client.get(f"/tables/{alone.row.slug}/screen/").headers["Refresh"] == "10"
