import json
import time

import pytest
from playwright.sync_api import expect

from tests.fairness import node
from tests.rig.browser import DESKTOP, SMALL_PHONE, serious_faults
from tests.rig.client import Client, guest_cookie
from tests.rig.server import http

MINE = "ab" * 32
SPILLS = """() => [...document.querySelectorAll(".hands li")].flatMap((hand) =>
    [...hand.querySelectorAll(".tile, p, strong")].filter((part) =>
        part.getBoundingClientRect().right > hand.getBoundingClientRect().right
    ).map((part) => part.outerHTML))"""


@pytest.fixture(scope="module")
def played(server):
    """A table in its second shoe: its slug, the first's record, and a guest's memory of it."""
    slug = server.open_table()
    mei = Client(server, slug, guest_cookie(server, "Mei"))
    mei.do("sit", seat=3)
    mei.do("contribute", shoe=1, entropy=MINE)
    hand = 1
    while not any(shoe["number"] == 2 for shoe in mei.all("shoe")):
        mei.do("ready", hand=hand)
        hand = mei.next("betting", hand=hand + 1)["hand"]
        # At this pace only the socket's allowance of commands holds a guest back.
        time.sleep(0.03)
    mei.do("ready", hand=hand)
    mei.next("betting", hand=hand + 1)
    mei.close()
    memory = node.watched(mei.heard)
    memory["shoes"][0]["contribution"] = MINE
    with http.open(f"{server.url}/api/tables/{slug}/shoes/1") as answer:
        return slug, json.load(answer), memory


def remembering(slug, memory):
    stored = json.dumps([f"baccarat.shoes.{slug}", json.dumps(memory)])
    return lambda page: page.add_init_script(f"localStorage.setItem(...{stored})")


def cards(locator):
    return locator.evaluate_all("tiles => tiles.map((tile) => tile.dataset.card ?? null)")


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=str)
def test_a_finished_shoe_is_checked_and_laid_out_whole_on_plain_http(visit, played, size):
    slug, record, memory = played
    page = visit(f"/tables/{slug}/shoes/1/", size, before=remembering(slug, memory))
    dealt = [card for hand in record["hands"] for card in hand["player"] + hand["banker"]]
    verdict = page.get_by_role("status")
    expect(verdict).to_contain_text("Shoe checked")
    expect(verdict).to_contain_text(f"All {len(dealt) + 1} cards that it saw")
    expect(verdict).to_contain_text("Your own randomness is in the shuffle.")
    assert page.evaluate("crypto.subtle") is None

    burn = [record["burn"]["card"], *record["burn"]["cards"]]
    assert cards(page.locator(".tile")) == [*burn, *dealt, *record["rest"]]
    assert page.locator(".hands strong").all_text_contents() == [
        {"player": "Player wins", "banker": "Banker wins", "tie": "Tie hand"}[hand["winner"]]
        for hand in record["hands"]
    ]
    assert "0" not in page.locator(".hands b").all_text_contents()
    expect(page.locator(".hands li:nth-last-child(2) .cut-card")).to_have_count(1)
    assert page.locator("code").all_text_contents() == [record["commitment"], record["seed"], MINE]
    expect(page.locator(".mine")).to_contain_text("This browser's")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert page.evaluate(SPILLS) == []
    if size == SMALL_PHONE:
        assert serious_faults(page) == []


def test_a_browser_that_saw_another_card_says_which(visit, played):
    slug, record, memory = json.loads(json.dumps(played))
    true = record["hands"][6]["banker"][1]
    memory["shoes"][0]["cards"]["7"].append(["banker", 1, "KS" if true == "KH" else "KH"])
    page = visit(f"/tables/{slug}/shoes/1/", before=remembering(slug, memory))
    expect(page.get_by_role("heading", name="This shoe differs")).to_be_visible()
    [said] = page.locator("#verdict li").all_text_contents()
    assert said.startswith("Hand 7: this browser saw king of ")
    assert "as card 2 for Banker" in said


def test_a_stranger_checks_a_shoe_saves_its_record_and_goes_on_to_the_live_one(
    visit, played, server, tmp_path
):
    slug, _, memory = played
    page = visit(f"/tables/{slug}/shoes/1/")
    expect(page.get_by_role("status")).to_contain_text("It remembers none of them")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the record").click()
    saved.value.save_as(tmp_path / "shoe.json")
    assert server.run("verify", tmp_path / "shoe.json").returncode == 0

    page.get_by_role("link", name="Shoe 2").click()
    expect(page.get_by_role("status")).to_contain_text("Still being dealt")
    live = memory["shoes"][1]
    assert page.locator("code").all_text_contents() == live["commitments"]
    [seen] = live["cards"].values()
    shown = list(filter(None, cards(page.locator(".tile"))))
    assert sorted(shown) == sorted([*live["burns"], *(card for _, _, card in seen)])
    expect(page.locator("[rel=next]")).to_have_count(0)
    assert serious_faults(page) == []
