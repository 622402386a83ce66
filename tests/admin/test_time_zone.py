from datetime import UTC, datetime
from zoneinfo import ZoneInfoNotFoundError

import pytest

from casino.config import environment
from table.play import pit
from table.play.pit import floor
from tests.admin.desk import at, words


@pytest.mark.parametrize(
    ("setting", "machines", "kept"),
    [
        (" Asia/Macau ", "Europe/Oslo", "Asia/Macau"),
        ("", "Europe/Oslo", "Europe/Oslo"),
        ("", None, "UTC"),
    ],
)
def test_the_house_keeps_the_machines_time_unless_told(monkeypatch, setting, machines, kept):
    monkeypatch.setenv("CASINO_TIME_ZONE", setting)
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: machines)
    assert environment.time_zone() == kept


@pytest.mark.parametrize("name", ["Macau", "Asia", "+8", "../zoneinfo/UTC", "zone.tab", "x" * 500])
def test_what_is_not_a_time_zone_is_refused(monkeypatch, name):
    monkeypatch.setenv("CASINO_TIME_ZONE", name)
    with pytest.raises(environment.BadSetting, match="CASINO_TIME_ZONE must name a time zone"):
        environment.time_zone()


def test_a_machine_with_a_muddled_zone_is_told_the_mend(monkeypatch):
    def muddled():
        raise ZoneInfoNotFoundError

    monkeypatch.delenv("CASINO_TIME_ZONE", raising=False)
    monkeypatch.setattr("tzlocal.get_localzone_name", muddled)
    with pytest.raises(environment.BadSetting, match="this machine's own cannot be read"):
        environment.time_zone()


def test_the_log_is_in_the_houses_time(host, evening, settings):
    settings.TIME_ZONE = "Asia/Macau"
    late = pit.Order("host", clock=lambda: datetime(2030, 1, 1, 20, 30, tzinfo=UTC))
    floor.pause(late, evening[0].pk)
    assert "Jan. 2, 2030, 4:30 a.m." in words(host.get(at("table_action_changelist")))
