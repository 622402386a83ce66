from uuid import uuid4

import pytest
from django.urls import reverse

from table.models import Club, Round
from tests.rig.felt import Felt


def act(client, name, row, **fields):
    response = client.post(reverse(f"admin:{name}", args=[row.pk]), {"key": uuid4(), **fields})
    assert response.status_code == 302, response.context["form"].errors


def test_guests_nights_are_off_the_floor_unless_they_are_looked_for_or_have_stopped(
    admin_client, mei
):
    friends, own = mei.start("Hidden gem", heads=20), Felt()
    first = friends.felts[0].row

    def floor(**query):
        return [glance.table for glance in admin_client.get("/admin/", query).context["glances"]]

    assert floor() == [own.row]
    page = admin_client.get("/admin/").text
    assert "1 guests' night open" in page
    assert "Hidden gem" not in page
    assert len(floor(q="gem")) == 2
    Round.objects.filter(table=first).update(fault="It broke")
    assert floor() == [first, own.row]


@pytest.mark.parametrize(("whose", "count"), [("guests", 1), ("house", 0)])
def test_the_list_of_nights_tells_guests_from_the_houses_own(admin_client, mei, whose, count):
    mei.start()
    page = admin_client.get("/admin/table/night/", {"whose": whose})
    assert page.context["cl"].result_count == count


def test_the_operator_can_rename_close_and_speak_to_any_night(admin_client, mei):
    friends = mei.start("Rude")
    night = friends.night
    assert (
        f'value="night-{night.pk}"'
        in admin_client.get(f"/admin/table/night/{night.pk}/change/").text
    )
    word = {"key": uuid4(), "to": f"night-{night.pk}", "text": "Closing"}
    assert admin_client.post(reverse("admin:announce"), word).status_code == 302
    assert admin_client.get(reverse("admin:reports"), {"night": night.pk}).status_code == 200
    act(admin_client, "rename_night", night, title="Polite")
    act(admin_client, "close_night", night)
    told = friends.read("results")
    assert (told["title"], told["closed"]) == ("Polite", True)


def test_the_operator_can_rename_close_and_reopen_any_club(admin_client, mei):
    slug = mei.found("Rude")
    friends, club = mei.start(club=slug), Club.objects.get()
    act(admin_client, "rename_club", club, title="Polite")
    for path in ("/admin/table/club/", f"/admin/table/club/{club.pk}/change/"):
        assert "Polite" in admin_client.get(path).text
    act(admin_client, "close_club", club)
    assert friends.night.is_over
    assert {mei.get(path).status_code for path in (f"/clubs/{slug}/", f"/api/clubs/{slug}")} == {
        404
    }
    assert mei.refused("/api/nights", title="Friday", club=slug) == (403, "not_host")
    act(admin_client, "reopen_club", club)
    assert mei.get(f"/api/clubs/{slug}").json()["name"] == "Polite"
