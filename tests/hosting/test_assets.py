import gzip
import os
import re
import shutil

import pytest

from casino.assets import collecting
from table import release
from table.release import BUILD
from tests.hosting.browsing import Visitor
from tests.rig.server import ROOT


@pytest.mark.parametrize(("suffix", "kind"), [(".js", "text/javascript"), (".css", "text/css")])
def test_a_plain_address_is_sent_compressed_and_then_only_revalidated(server, suffix, kind):
    file = max((ROOT / "static").rglob(f"*{suffix}"), key=lambda path: path.stat().st_size)
    path, visitor = f"/{file.relative_to(ROOT).as_posix()}", Visitor(server.port)

    packed = visitor.get(path, Accept_Encoding="gzip, br")
    assert packed.headers.get_content_type() == kind
    assert packed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.body) == visitor.get(path).body == file.read_bytes()

    assert packed.headers["Cache-Control"] == "no-cache"
    assert visitor.get(path, If_None_Match=packed.headers["ETag"]).status == 304
    assert visitor.get(path, If_None_Match='W/"an-older-release"').status == 200


def test_only_what_was_collected_is_served(server):
    visitor = Visitor(server.port)
    assert visitor.get("/static/admin/css/base.css").status == 200
    for path in ("", "js/", "../../secret-key", "%2e%2e/%2e%2e/secret-key", "../manage.py"):
        assert visitor.get(f"/static/{path}").status == 404
    for path in ("", "js/", "../plain/js/start.js", "../../../secret-key", "%00", "a/" * 999):
        assert visitor.get(f"/static/{BUILD}/{path}").status == 404


@pytest.mark.parametrize("page", ["/", "/rules/", "/tables/main/", "/admin/login/"])
def test_every_file_of_ours_that_a_page_names_may_be_kept_for_ever(server, page):
    visitor = Visitor(server.port, Accept_Encoding="gzip")
    named = re.findall(
        r'(?:href|src)="([^"]+\.(?:css|js|svg))"', Visitor(server.port).get(page).text
    )
    ours = {path for path in named if not path.startswith("/static/admin/")}
    assert len(ours) > 3
    for path in ours:
        answer = visitor.get(path)
        assert path.startswith(f"/static/{BUILD}/")
        assert answer.headers["Cache-Control"] == "max-age=31536000, immutable"
        assert visitor.get(path, If_None_Match=answer.headers["ETag"]).status == 304
    assert {visitor.get(path).status for path in named} == {200}


@pytest.mark.parametrize(("language", "banker"), [("zh-hans", "庄"), ("zh-hant", "莊")])
def test_a_catalogues_address_says_its_language_so_any_cache_may_share_it(server, language, banker):
    page = Visitor(server.port, Accept_Language=language).get("/").text
    (path,) = re.findall(r'src="([^"]+/catalog\.js)"', page)
    answer = Visitor(server.port, Accept_Language="en").get(path)
    assert banker.encode("unicode_escape") in answer.body
    assert answer.headers["Vary"] == "Accept-Encoding"
    assert "Set-Cookie" not in answer.headers


def test_another_builds_file_is_its_own_or_a_404_that_no_cache_may_keep(server):
    visitor, path = Visitor(server.port), "/static/0123456789ab/js/start.js"
    missing = visitor.get(path)
    assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-store")

    other = server.data / "collected-assets" / "0123456789ab-5.2"
    (other / "built/js").mkdir(parents=True)
    (other / "built/js/start.js").write_text("theirs")
    assert visitor.get(path).text == "theirs"
    shutil.rmtree(other)
    assert visitor.get(path).status == 404


def test_moving_a_file_makes_another_build(settings, tmp_path):
    settings.ASSETS = tmp_path
    (tmp_path / "static/new").mkdir(parents=True)
    (file := tmp_path / "static/felt.js").touch()
    before = release._fingerprint()
    file.rename(tmp_path / "static/new/felt.js")
    assert release._fingerprint() != before


def test_a_new_release_clears_all_but_the_one_before_it(tmp_path):
    for age, name in enumerate(["previous", "older", "oldest"]):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    folder = collecting.collect(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"previous", folder.name}
