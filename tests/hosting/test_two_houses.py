from tests.hosting.browsing import Visitor, password_of
from tests.rig.server import Server


def test_two_houses_on_one_machine_sign_nobody_out_of_each_other(tmp_path, join):
    with Server(tmp_path / "east") as east, Server(tmp_path / "west") as west:
        browser, tags, plain = Visitor(east.port), {}, {}
        for house, name in ((east, "Mei"), (west, "Jun")):
            browser.port = house.port
            tags[house] = browser.give_name(name).json
            plain[house] = f"guest={browser.cookies['guest'].value}"
            assert browser.log_in(password_of(house))
        for house in (east, west):
            browser.port = house.port
            assert browser.get("/admin/").status == 200
            for cookie in (browser.cookie, plain[house]):
                you = join("main", cookie=cookie, at=house).snapshot["you"]
                assert tags[house].items() <= you.items()
        browser.post("/admin/logout/", "")
        assert browser.get("/admin/").status == 302
        browser.port = east.port
        assert browser.get("/admin/").status == 200
