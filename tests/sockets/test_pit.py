import pytest
from websockets.exceptions import ConnectionClosed

from tests.rig.client import close_code


def test_a_ban_closes_every_socket_of_theirs_and_no_other(server, join, as_host):
    slug = server.open_table()
    rude, mei = join(slug, "Rude", seat=1), join(slug, "Mei", seat=2)
    other_tab = join("main", cookie=rude.cookie)
    as_host(f"people.ban(order, Guest.objects.get(pk={rude.snapshot['you']['tag']}))")
    assert close_code(rude.socket) == close_code(other_tab.socket) == 4403
    assert mei.next("seat", seat=1, guest=None)["reason"] == "host"
    with pytest.raises(ConnectionClosed) as closed:
        join(slug, cookie=rude.cookie)
    assert closed.value.rcvd.code == 4403


def test_a_new_browser_reconnects_into_the_seat_that_the_host_gave_back(shared, join, as_host):
    lost, new = join(shared, "Mei", seat=7), join(shared, "Mei")
    lost.do("bet", hand=1, bets={"banker": 2500})
    new.do("claim", seat=7)
    asker = new.snapshot["you"]["tag"]
    as_host(f"people.return_seat(order, Claim.objects.get(asker={asker}))")
    assert close_code(new.socket) == close_code(lost.socket) == 4401
    back = join(shared, cookie=new.cookie).snapshot
    assert (back["you"]["seat"], back["seats"][0]["bets"]) == (7, {"banker": 2500})
    assert join(shared, cookie=lost.cookie).ask("leave")["code"] == "no_guest"
