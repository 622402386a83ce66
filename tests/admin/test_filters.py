"""A list's address, edited by hand."""

import pytest
from django.contrib import admin

from tests.admin.desk import at

LISTS = [f"{model._meta.app_label}_{model._meta.model_name}" for model in admin.site._registry]


def refusal(host, name, query):
    answer = host.get(at(f"{name}_changelist"), query)
    assert answer.status_code == 400
    assert "<b>" not in answer.text
    return answer.context["cause"]


@pytest.mark.parametrize("name", LISTS)
def test_every_list_names_a_filter_that_it_does_not_have(host, name, caplog):
    assert "filter '<b>colour'" in refusal(host, name, {"q": "", "<b>colour": "red"})
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(
    ("name", "lookup", "value"),
    [
        ("table_table", "closed__exact", "<b>maybe"),
        ("table_stack", "seat__isempty", "2"),
        ("table_entry", "stack__id__exact", "seven"),
        ("table_action", "at__gte", "yesterday"),
        ("table_guest", "arrived_at__lt", "0001-01-01 00:00+23:00"),
        ("auth_user", "groups__id__exact", ""),
    ],
)
def test_a_value_that_a_filter_cannot_take_is_named(host, name, lookup, value):
    said = refusal(host, name, {"p": 1, lookup: value, "q": ""})
    assert said == f"The filter '{lookup}' cannot be '{value}'."


def test_a_long_filter_is_not_repeated_whole(host):
    assert len(refusal(host, "table_table", {"closed__exact": "x" * 9000})) < 150


def test_a_page_past_the_end_leads_to_the_first(host, evening, monkeypatch):
    (guests,) = (one for one in admin.site._registry.values() if one.opts.model_name == "guest")
    monkeypatch.setattr(guests, "list_per_page", 1)
    answer = host.get(at("table_guest_changelist"), {"p": 99}, follow=True)
    assert answer.context["cl"].page_num == 1


def test_a_row_cannot_be_asked_for_by_another_field(host):
    answer = host.get(at("table_guest_change", 1), {"_to_field": "key"})
    assert answer.status_code == 400
    assert "The field key cannot be referenced." in answer.text
