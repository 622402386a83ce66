import shutil

from tests.hosting.browsing import Visitor, password_of
from tests.rig.pictures import padded, picture
from tests.rig.server import Server

MIB = 2**20


def test_a_logo_of_16_mib_is_taken_on_its_route_alone_and_comes_back_from_a_backup(tmp_path):
    house, restored = Server(tmp_path / "house", DATABASE_URL=""), tmp_path / "restored"
    with house:
        host = Visitor(house.port)
        assert host.log_in(password_of(house))
        form = host.start_night()
        assert host.upload(f"{form}?next=/admin/", padded(picture(), 16 * MIB)).status == 302
        logo = host.logo(form)
        assert logo.startswith(b"RIFF")

        for path, size, status, cause in (
            (form, 16 * MIB + 1, 200, "at most 16 MiB"),
            (form, 17 * MIB, 413, "at most 16 MiB"),
            (form.replace("logo", "remove-logo"), 5 * MIB, 413, "at most 4 MiB"),
            (f"/api/guest?{form}", 5 * MIB, 413, "at most 4 MiB"),
        ):
            answer = host.upload(path, padded(picture(colour="red"), size))
            assert (answer.status, cause in answer.text) == (status, True)
        assert "/admin/login/" in Visitor(house.port).upload(form, picture()).headers["Location"]
        assert host.logo(form) == logo
        assert house.run("backup", tmp_path / "copy").returncode == 0
        assert "Traceback" not in house.output

    restored.mkdir()
    shutil.copy(tmp_path / "copy", restored / "casino.sqlite3")
    with Server(restored, DATABASE_URL="") as again:
        host = Visitor(again.port)
        assert host.log_in(password_of(house))
        assert host.logo(form) == logo
