"""What pages say of themselves and of the house."""

import re

import pytest

from tests.rig.felt import Felt

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
def test_each_language_goes_by_its_own_name(client, language):
    page = client.get("/", headers={"Accept-Language": language}).text
    assert re.findall(r">([^<]+)</option>", page) == ["English", "简体中文", "繁體中文"]
    assert re.findall(r'lang="([\w-]+)" selected', page) == [language]


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/tables/{slug}/shoes/2/", "This table has had no such shoe"),
        ("/tables/{slug}/shoes/0/", "This table has had no such shoe"),
        (f"/tables/{{slug}}/shoes/{'9' * 30}/", "This table has had no such shoe"),
        ("/tables/nowhere/shoes/1/", "There is no table here"),
        ("/nights/nowhere/", "There is no night here"),
        ("/nowhere/", "There is no such page"),
    ],
)
def test_a_missing_page_says_what_is_missing(client, path, heading):
    page = client.get(path.format(slug=Felt().row.slug))
    assert (page.status_code, re.findall("<h1>(.*)</h1>", page.text)) == (404, [heading])


def test_no_page_claims_more_of_a_check_than_it_proves(client):
    slug = Felt().row.slug
    rules, shoe = client.get("/rules/").text, client.get(f"/tables/{slug}/shoes/1/").text
    for page in (rules, shoe):
        assert re.search(r"does not \w+ that nobody looked", page)
        assert "that the house had no say" in page
        assert not re.search(r"cannot choose|\ba seal\b", page)
    saved = re.search(r'download="(.*?)"', shoe)[1]
    assert f"casino verify {saved}" in shoe
