from datetime import timedelta

import pytest
from django.urls import reverse

from table.admin.reports.bar_chart import WIDTH, Chart
from table.books.reports import Figures
from tests.admin.desk import words
from tests.admin.reading import log_in_with
from tests.books import night

pytestmark = pytest.mark.django_db


def test_the_report_opens_on_the_last_week_of_play_with_charts_and_downloads(host, settings):
    settings.TIME_ZONE = "Asia/Macau"
    party = night.Party()
    night.play_ez_and_then_standard(party)
    party.now += timedelta(days=1)
    table, _ = night.play_at_a_table_with_boxes(party)
    party.change(table, name="<b>Boxes")
    response = host.get(reverse("admin:reports"))
    page = words(response)
    assert "2030-01-02 Ez (rehearsal) 2 205 5 −295 +2.46 0 0 −295" in page
    assert "2030-01-03 <b>Boxes (rehearsal) 3 135 6 −109 +2.09 +90 0 −19" in page
    assert "Total 5 340 11 −404 +4.55 +90 0 −314" in page
    assert [chart.title for chart in response.context["charts"]] == ["By table", "By day"]
    assert "<b>Boxes" not in response.text
    ledger = host.get(reverse("admin:reports"), {"download": "ledger.csv"})
    assert ledger.url.endswith("ledger.csv?first=2029-12-28&last=2030-01-03&house=no")


def test_a_house_that_has_dealt_nothing_says_so(host):
    assert "No hand was settled there" in words(host.get(reverse("admin:reports")))


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("first=2030-02-30", "First day: Give a day as year-month-day"),
        ("last=9999-12-31", "Last day: The year must be from 1970 to 2999."),
        ("first=2030-01-02&last=2030-01-01", "The last day is before the first."),
        ("first=2028-01-01&last=2030-01-01", "A report covers at most 366 days."),
        ("night=99", "Night: There is no such night."),
    ],
)
def test_a_report_that_cannot_be_made_says_why(host, query, complaint):
    assert complaint in words(host.get(f"{reverse('admin:reports')}?{query}"))


def test_whoever_reads_hands_or_the_ledger_reads_the_report(client):
    address = reverse("admin:reports")
    assert client.get(address).status_code == 302
    assert log_in_with(client, "view_table").get(address).status_code == 403
    assert "CSV: Hands Standings" in words(log_in_with(client, "view_hand").get(address))
    assert "CSV: Ledger Standings" in words(log_in_with(client, "view_entry").get(address))


def test_bars_share_one_scale_and_stand_on_their_own_side_of_the_axis():
    rows = [("Lost", Figures(result=-3000, expected=1)), ("Won", Figures(result=6000))]
    chart = Chart.of("By table", rows)
    (lost, tiny), (won, nothing) = (group.bars for group in chart.groups)
    assert lost.x + lost.width == chart.axis == won.x == tiny.x
    assert won.width == pytest.approx(2 * lost.width, abs=1)
    assert 0 < lost.x < won.x + won.width < WIDTH
    assert tiny.width > nothing.width == 0
