"""What a night's board tells its TV and its phones. Banker pays even money."""

from datetime import timedelta

import pytest

from table.books.evenings import programme
from table.models import Felt as Cloth
from table.play.pit import attendees, finals, nights, people, staging, tournaments
from tests.play.test_finals import Four, gain, in_the_final, qualified
from tests.protocol import schema
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, START, TIE, Felt, plain
from tests.rig.party import Party, hand

pytestmark = pytest.mark.django_db


def finished():
    party = in_the_final()
    for _ in range(2):
        gain({party.mei: 5, party.jun: 10})
    return party


def chases(party):
    """In chips: above nothing if they are ahead."""
    board, found = party.board, {}
    for row in board.rows:
        if chase := plain(board.page(0, 0, row.tag)).get("chase"):
            found[row.name] = chase["to"], chase["ahead"], chase["by"] / 100
    return found


def test_each_guest_is_told_how_far_they_are_from_the_line_and_then_the_lead(scene):
    party = scene(qualified)
    assert chases(party) == {
        "Mei": ("line", True, 20),
        "Jun": ("line", True, 10),
        "Ana": ("line", False, 10),
        "Bo": ("line", False, 40),
    }
    party.host(finals.replace_finalist, party.night, party.jun.guest)
    assert chases(party) == {
        "Mei": ("line", True, 50),
        "Ana": ("line", True, 30),
        "Bo": ("line", False, 30),
    }
    party.start_final()
    gain({party.mei: 5, party.ana: 20})
    assert chases(party) == {"Ana": ("lead", True, 15), "Mei": ("lead", False, 15)}
    gain({party.mei: 5, party.ana: 20})
    assert chases(party) == {}


def test_equal_leaders_without_a_final_are_told_the_same_and_share_the_title(scene):
    party = scene(Four)
    assert chases(party) == {}
    party.signal(hands=1)
    gain({party.mei: 20, party.ana: 20})
    told = chases(party)
    assert (told["Mei"], told["Ana"], told["Bo"]) == (
        ("lead", True, 0),
        ("lead", True, 0),
        ("lead", False, 20),
    )
    party.host(tournaments.stop_tournament, party.night)
    party.host(tournaments.end_tournament, party.night)
    assert [row.name for row in party.board.champions.guests] == ["Mei", "Ana"]


def test_the_champion_outlasts_the_tournament_whoever_leads_the_night(scene):
    party = scene(finished)
    assert "champions" not in plain(party.board.page(0, 4, None))
    party.host(tournaments.end_tournament, party.night)
    gain({party.mei: 100, party.jun: -5})
    page = plain(party.board.page(0, 4, None))
    assert (page["tournament"], page["podium"], page["rows"][0]["name"]) == (None, [], "Mei")
    assert [row["name"] for row in page["champions"]["guests"]] == ["Jun"]
    assert schema.faults([page]) == []


def test_a_table_shows_its_stakes_once_bets_close_and_its_result_only_with_the_cards():
    party = Party(BANKER_WINS * 2, tables=1)
    [felt] = party.felts
    mei, ana = felt.guest("Mei", 1), felt.guest("Ana", 2)
    mei.bet(banker=20, tie=5)
    ana.bet(player=10)
    seen, marks = [], {}
    while felt.hand == 1:
        board = party.board
        overview = plain(board.overview(START))
        assert marks.setdefault(board.mark, overview) == overview
        [table] = overview["tables"]
        seen.append((felt.phase, table["at_stake"], table["last"]))
        felt.step()
    best = {"tag": mei.tag, "name": "Mei", "net": 1400}
    last = {"hand": 1, "winner": "banker", "run": 1, "staked": 3500, "best": best}
    assert seen[0] == ("betting", None, None)
    assert seen[1:-1] == [("dealing", 3500, None)] * (len(seen) - 2)
    assert seen[-1] == ("paying", None, last)
    assert schema.faults(marks.values()) == []


def test_a_run_passes_over_ties_and_a_banned_winner_is_not_named():
    party = Party(PLAYER_WINS + BANKER_WINS + TIE + BANKER_WINS * 14, tables=1, pace=0)
    mei, runs = party.felts[0].guest("Mei", 1), []
    for _ in range(16):
        hand({mei: {"banker": 5}})
        runs.append(party.board.overview(START).tables[0].last.run)
    assert runs[:5] == [1, 1, 0, 2, 3]
    assert runs[-1] == 12
    party.host(people.ban, mei.guest)
    assert party.board.overview(START).tables[0].last.best is None


def remove(party):
    party.jun.do("leave")
    yield
    party.host(attendees.remove, party.night, party.jun.guest, removed=True)


def order(action, *details):
    def change(party):
        yield
        party.host(action, party.night, *(detail(party) for detail in details))

    return change


def guess(party):
    yield
    party.ana.do("guess", tag=party.mei.tag)


CHANGES = {
    "a replacement": (qualified, order(finals.replace_finalist, lambda party: party.mei.guest)),
    "a removal": (qualified, remove),
    "the final": (qualified, order(finals.start_final)),
    "no final": (qualified, order(finals.skip_final)),
    "a pin": (qualified, order(staging.pin, lambda party: party.west.row)),
    "a title": (qualified, order(nights.rename, lambda _: "Gala")),
    "a felt": (qualified, order(staging.set_felt, lambda _: Cloth.WINE)),
    "a logo": (qualified, order(staging.set_logo, lambda _: b"a picture")),
    "a guess": (in_the_final, guess),
    "a stop": (in_the_final, order(tournaments.stop_tournament)),
    "the podium": (finished, order(staging.step_podium)),
    "the end": (finished, order(tournaments.end_tournament)),
}


@pytest.mark.parametrize(("start", "change"), CHANGES.values(), ids=CHANGES)
def test_whatever_changes_what_a_tv_shows_raises_the_mark(scene, start, change):
    party = scene(start)
    next(steps := change(party))
    before = party.board
    next(steps, None)
    after = party.board
    assert plain(after.overview(START)) != plain(before.overview(START))
    assert after.mark > before.mark
    assert schema.faults([plain(after.overview(START))]) == []


def test_only_an_open_table_of_the_night_is_pinned(scene):
    party = scene(Four)
    night, west = party.night, party.west
    assert "not one of" in party.host_is_refused(staging.pin, night, Felt().row)
    pinned = []
    for table in (west.row, None, west.row):
        party.host(staging.pin, night, table)
        pinned.append(party.board.overview(START).pinned)
    assert pinned == [west.row.slug, None, west.row.slug]
    west.change(closed=True)
    west.row.refresh_from_db()
    assert party.board.overview(START).pinned is None
    assert "not one of" in party.host_is_refused(staging.pin, night, west.row)


def podium_after(party, seconds):
    party.clock.now += timedelta(seconds=seconds)
    found = programme.of(party.tournament, party.clock.now)
    return found.act, found.next_place


def test_a_podium_steps_by_itself_from_the_last_hand_and_a_host_may_hurry_it(scene):
    party = scene(in_the_final)
    party.clock.now += timedelta(seconds=10)
    for _ in range(2):
        gain({party.mei: 5, party.jun: 10})
    unveiling = {"step": 0, "at": party.east.ms(), "every_ms": 2000}
    assert plain(party.board.tournament.unveiling) == unveiling
    assert [podium_after(party, 1.5) for _ in range(2)] == [("podium", 3), ("podium", 2)]
    party.host(staging.step_podium, party.night)
    assert [podium_after(party, 1.5) for _ in range(3)] == [
        ("podium", 1),
        ("podium", None),
        ("awards", None),
    ]


def test_a_podium_has_only_the_steps_that_somebody_stands_on(scene):
    party = scene(Four)
    party.signal(hands=1, podium_by_hand=True)
    gain({party.mei: 20, party.ana: 20})
    party.host(tournaments.stop_tournament, party.night)
    shown = []
    for _ in range(4):
        shown.append(podium_after(party, 3600))
        party.host(staging.step_podium, party.night)
    assert shown == [("podium", 3), ("podium", 1), ("podium", None), ("awards", None)]
