import pytest

from table.books.evenings import results
from table.models import Hand
from table.play.pit import Order, chips, people
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, TIE
from tests.rig.friends import Friend


@pytest.fixture
def played(mei, bo, ana, deal):
    """Mei wins little and often. Bo falls 300 and climbs 400. Ana wins on the tie."""
    deal(PLAYER_WINS * 2 + TIE + PLAYER_WINS + BANKER_WINS * 3)
    friends = mei.start()
    one, two, three = map(friends.seat, (mei, bo, ana))
    for mine, his, hers in (
        ({"player": 10}, {"banker": 100}, {}),
        ({"player": 10}, {"banker": 200}, {}),
        ({"player": 10}, {}, {"tie": 5}),
        ({"player": 10}, {"player": 400}, {"banker": 50}),
    ):
        friends.hand({one: mine, two: his, three: hers})
    return friends


def awards(friends):
    return {one["award"]: (one["name"], one["value"]) for one in friends.read("results")["awards"]}


def test_the_results_have_the_standings_and_the_awards_that_the_books_give(played):
    told = played.read("results")
    assert (told["title"], told["closed"], told["tournaments"]) == ("Friday", False, [])
    assert told["standings"] == played.read("standings")["standings"]
    assert awards(played) == {
        "biggest_win": ("Bo", 40_000),
        "longest_run": ("Mei", 3),
        "best_comeback": ("Bo", 40_000),
        "long_shot": ("Ana", 8),
    }


def test_each_line_runs_from_nothing_to_its_guests_result(played, mei, bo):
    lines = results.of_night(played.night).lines
    assert lines[mei.tag] == [0, 1000, 2000, 2000, 3000]
    assert lines[bo.tag] == [0, -10_000, -30_000, -30_000, 10_000]


def test_a_line_counts_forfeits_and_is_never_longer_than_its_limit(mei, bo, monkeypatch):
    monkeypatch.setattr(results.lines, "POINTS_A_LINE", 2)
    friends = mei.start()
    one, two = friends.seat(mei), friends.seat(bo)
    friends.order("start_tournament", hands=5, stack=10_000)
    for _ in range(5):
        friends.hand({one: {"banker": 20}, two: {}})
    assert results.of_night(friends.night).lines == {
        mei.tag: [0, 3800, 9500],
        bo.tag: [0, -1000, -2500],
    }


def test_a_reversed_hand_earns_no_award(played):
    chips.reverse(Order("boss", "A misdeal"), Hand.objects.get(number=4))
    assert awards(played) == {
        "biggest_win": ("Ana", 4000),
        "longest_run": ("Mei", 2),
        "long_shot": ("Ana", 8),
    }


def test_a_closed_nights_link_shows_them_and_its_tables_lead_there(played, bo):
    table, there = played.felts[0].row.get_absolute_url(), f"/nights/{played.slug}/results/"
    played.order("close")
    assert played.read("results")["closed"]
    for path in (f"/nights/{played.slug}/", there):
        page = bo.get(path).text
        assert all(words in page for words in ("Your place: <b>1</b> of 3", "Play again", "+400"))
    closed = bo.get(table)
    assert (closed.status_code, f'href="{there}"' in closed.text) == (410, True)
    assert bo.get(f"{table}?closed").url == there


def test_a_night_is_not_closed_until_its_last_hand_is_settled(mei):
    friends = mei.start()
    own = friends.seat(mei)
    own.bet(banker=20)
    friends.order("close")
    assert not friends.read("results")["closed"]
    assert mei.get(f"/nights/{friends.slug}/")["Refresh"]
    own.ready()
    told = friends.read("results")
    assert (told["closed"], told["standings"][0]["net"]) == (True, 1900)


@pytest.mark.parametrize("order", [people.erase, people.ban])
def test_erasing_or_banning_a_guest_reaches_the_results_and_the_club(played, mei, bo, order):
    club = mei.found(night=played.slug)
    played.order("close")
    paths = [
        f"{played.api}/results",
        f"/nights/{played.slug}/",
        f"/clubs/{club}/",
        f"/api/clubs/{club}",
    ]
    bo.do("/api/guest", name="Bonifacio")
    assert all("Bonifacio" in Friend().get(path).text for path in paths)
    order(Order("boss", "A reason"), bo.guest)
    for path in paths:
        assert not any(name in Friend().get(path).text for name in ("Bonifacio", "Erased"))
    assert awards(played)["biggest_win"] == ("Ana", 4000)


def test_an_erased_hosts_name_leaves_their_titles_and_their_club_gets_a_host(mei, bo):
    club = mei.found("Mei's club")
    friends = mei.start("Mei's birthday", club=club)
    friends.seat(bo)
    mei.do("/api/guest/erase", tag=mei.tag)
    told = bo.get(f"/api/clubs/{club}").json()
    assert (told["name"], told["nights"][0]["title"]) == (
        f"#{mei.tag}'s club",
        f"#{mei.tag}'s birthday",
    )
    bo.do(f"/api/clubs/{club}/host", action="new_season")
    assert bo.get(f"{friends.api}/desk").json()["may_take_over"]


def test_every_tournament_of_the_night_is_kept_and_the_last_leads_the_page(played, mei, bo, ana):
    one, two, three = map(played.watch, (mei, bo, ana))
    for winner, loser in ((one, three), (three, one)):
        played.order("start_tournament", hands=1, stack=10_000)
        played.hand({winner: {"banker": 20}, loser: {"player": 20}, two: {"player": 10}})
        played.order("end_tournament")
    held = played.read("results")["tournaments"]
    assert [[row["name"] for row in one["standings"]] for one in held] == [
        ["Mei", "Bo", "Ana"],
        ["Ana", "Bo", "Mei"],
    ]
    page = bo.get(f"/nights/{played.slug}/results/")
    assert [row.name for row in page.context["winners"]] == ["Ana"]
    assert "The champion is the tournament" in page.text
