"""The same chips make the same figure on every screen and in every file."""

from datetime import timedelta

import pytest

from table.models import Wager
from table.play import commands
from table.play.pit import chips
from tests.admin.desk import at, words
from tests.admin.files import columns, rows_of
from tests.admin.reading import HANDS, LEDGER
from tests.books import night
from tests.books.evening import BANKER_WINS, UNDEALT
from tests.rig.felt import Visitor
from tests.rig.party import Party

pytestmark = pytest.mark.django_db


def download(host, name, **form):
    """A button under the report's form, pressed without Show."""
    return rows_of(host.get(at("reports"), {**form, "download": f"{name}.csv"}, follow=True))


def total(rows, heading):
    return round(sum(row[heading] for row in rows), 2)


def test_a_reversal_days_after_the_last_hand_is_in_the_report_its_chart_and_its_ledger(host):
    party = night.Party()
    table = party.open("main", f"{BANKER_WINS} {BANKER_WINS} {UNDEALT}")
    mei = party.seat(table, "Mei", 1)
    for bets in ({"banker": 100}, {"player": 10}):
        party.bet(table, mei, **bets)
        party.deal(table)
    party.now += timedelta(days=20)
    chips.reverse(party.order(), table.hands.get(number=1))

    report = host.get(at("reports"))
    figures = report.context["total"]
    assert [figures[key] for key in ("The house’s result", "Reversals", "In all")] == [
        *("−85", "+95", "+10")
    ]
    by_table, by_day = report.context["charts"]
    assert [group.bars[0].figure for group in by_table.groups] == ["+10"]
    assert [group.bars[0].figure for group in by_day.groups] == ["−85", "+95"]
    assert total(download(host, "ledger"), "House result") == 10
    assert "The house +10" in words(host.get(at("index")))


def test_a_hand_that_is_reversed_after_a_move_is_booked_at_its_own_table(host):
    party = Party(f"{BANKER_WINS} {UNDEALT}", pace=0)
    old, new = party.felts
    mei = old.guest("Mei", 1)
    mei.bet(player=100, tie=5)
    mei.ready()
    mei.do("leave")
    Visitor(new, mei.guest, mei.secret).come(1)
    party.host(chips.reverse, old.row.hands.get())

    assert [glance.result for glance in host.get(at("index")).context["glances"]] == [0, 0]
    assert {stack.net_here for stack in host.get("/admin/table/stack/").context["cl"].queryset} == {
        0
    }
    for felt, undone in [(old, [("Table 1", "Table 2")] * 2), (new, [])]:
        table = felt.row.pk
        ledger = download(host, "ledger", table=table)
        reversals = [row for row in ledger if row["Kind"] == "reversal"]
        assert columns(reversals, "Table", "Stack at") == undone
        assert total(ledger, "House result") == 0
        assert columns(download(host, "standings", table=table), "Net result") == [(0,)]
        listed = words(host.get(LEDGER, {"table": table}))
        assert listed.count("in their stack at Table 2") == len(undone)


@pytest.mark.parametrize("form", [{}, {"house": "on"}])
def test_house_guests_count_in_the_files_and_the_list_just_when_they_do_in_the_report(host, form):
    party = night.Party()
    table = party.open("main", f"{BANKER_WINS} {UNDEALT}")
    mei = party.seat(table, "Mei", 1)
    party.do(table, mei, commands.Company(on=True))
    party.bet(table, mei, player=7)
    party.deal(table)
    wagers = Wager.objects.all() if form else Wager.objects.filter(stack__guest=mei)
    assert Wager.objects.count() > 1
    staked = sum(wager.stake for wager in wagers) / 100
    won = sum(wager.stake - wager.returned for wager in wagers) / 100

    assert float(host.get(at("reports"), form).context["total"]["Staked"]) == staked
    assert f'<td class="field-staked">{staked:g}</td>' in host.get(HANDS, form).text
    for hands in (download(host, "hands", **form), rows_of(host.get(f"{HANDS}found.csv", form))):
        assert columns(hands, "Staked", "House result") == [(staked, won)]
    assert total(download(host, "ledger", **form), "House result") == won


def test_a_download_may_span_more_days_than_a_report_but_must_be_a_known_file(host, evening):
    years = {"first": "2000-01-01", "last": "2999-01-01"}
    assert len(download(host, "hands", **years)) == len(rows_of(host.get(at("export", "hands"))))
    backwards = {"first": "2030-01-02", "last": "2030-01-01", "download": "hands.csv"}
    assert "The last day is before the first." in words(host.get(at("reports"), backwards))
    for unknown in ("hands.pdf", "seeds.csv", ""):
        assert host.get(at("reports"), {"download": unknown}).status_code == 404
