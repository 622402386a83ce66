import urllib.request

from tests.rig.client import close_code, post


def test_a_move_takes_the_seat_to_the_new_device_and_shuts_the_old_ones_sockets(
    server, shared, join
):
    old, watcher = join(shared, "Mei", seat=7), join(shared)
    old_tab = join("main", cookie=old.cookie)
    old.do("bet", hand=1, bets={"banker": 2500})
    link = post(server, f"/api/tables/{shared}/move", old.cookie)["link"]
    assert link.startswith(server.url)

    jar = urllib.request.HTTPCookieProcessor()
    phone = urllib.request.build_opener(urllib.request.ProxyHandler({}), jar)
    phone.open(link).close()
    [csrf] = (cookie for cookie in jar.cookiejar if cookie.name == "csrftoken")
    phone.open(link, f"csrfmiddlewaretoken={csrf.value}".encode()).close()

    assert close_code(old.socket) == close_code(old_tab.socket) == 4401
    new = join(shared, cookie="; ".join(f"{c.name}={c.value}" for c in jar.cookiejar)).snapshot
    assert (new["you"]["seat"], new["seats"][0]["bets"]) == (7, {"banker": 2500})
    assert join(shared, cookie=old.cookie).ask("leave")["code"] == "no_guest"
    assert not watcher.sync()["seats"][0]["away"]
