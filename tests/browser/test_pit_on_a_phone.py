"""Admin at a phone's width, with long names and large amounts, and its downloads."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.rig.browser import PHONE, SMALL_PHONE, serious_faults

PLAY = """
from datetime import UTC, datetime
from tests.books import evening, night

party = night.Party(now=datetime.now(UTC))
name = "The high limit room upstairs"
cards = f"{evening.BANKER_WINS} {evening.UNDEALT}"
table = party.open("upstairs", cards, name=name, maximum=10**6, stack=5 * 10**6)
guest = party.seat(table, "Wolfeschlegelsteinhausen", 1)
party.bet(table, guest, banker=987_655, tie=500)
party.deal(table)
party.void(table, "A drink was spilled on the cards")
party.night()
print(table.pk, guest.pk, table.hands.get().pk)
"""

# Words that lie off the screen, and amounts that are broken over two lines.
UNREADABLE = r"""(width) => {
    const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".skip-to-content-link, select, .visually-hidden")) continue;
        for (const word of text.data.matchAll(/\S+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = [...range.getClientRects()];
            const broken = lines.length > 1 && /^[+−]?[\d,.]+$/.test(word[0]);
            const off = lines.some((line) => line.left < 0 || line.right > width);
            if (broken || off) found.push(word[0]);
        }
    }
    return found;
}"""


@pytest.fixture(scope="module")
def played(server):
    done = server.run("shell", "-v0", "-c", PLAY)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_no_tab_or_figure_is_off_a_phones_screen(visit, played):
    table, guest, hand = played
    page = visit.as_host(size=PHONE)
    expect(page.locator(".pages a")).to_have_count(9)
    for path, figure in {
        f"table/entry/reports/?table={table}": "−937,772.25",
        f"table/hand/?table={table}": "−937,772.25",
        f"table/entry/?table={table}": "+987,655",
        f"table/hand/{hand}/change/": "5,937,772.25",
        f"table/guest/?q={guest}": "+937,772.25",
        f"table/guest/{guest}/change/": "+937,772.25",
        f"table/stack/?table__id__exact={table}": "+937,772.25",
        f"table/action/?table__id__exact={table}": "spilled",
        "table/table/?q=upstairs": "1,000,000",
        "table/night/?q=Gala": "Gala",
        "auth/user/": "Everything",
        "?q=upstairs": "−937,772.25",
    }.items():
        page.goto(f"/admin/{path}")
        expect(page.locator("#content").get_by_text(figure).last).to_be_visible()
        for width, height in (SMALL_PHONE, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(UNREADABLE, width) == [], (path, width)
        if path.startswith(("table/entry", "table/hand")):
            assert serious_faults(page) == [], path


def test_a_download_follows_the_form_as_it_stands(visit, played):
    page = visit.as_host("/admin/table/entry/reports/", PHONE)

    def column(button, heading):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        with download.value.path().open("rb") as file:
            headings, *rows = load_workbook(file).active.values
        return [row[headings.index(heading)] for row in rows]

    page.get_by_label("Table", exact=True).select_option(played[0])
    assert column("Ledger as XLSX", "Kind") == ["first_stack", "win", "commission", "loss"]
    page.goto(f"/admin/table/entry/?stack__table__id__exact={played[0]}")
    page.get_by_label("Kind").select_option("win")
    assert column("Export XLSX", "Change to stack") == [987_655]
