import gzip
import os

import pytest

from casino.middleware import assets
from tests.hosting.browsing import Visitor
from tests.rig.server import ROOT


@pytest.mark.parametrize(("suffix", "kind"), [(".js", "text/javascript"), (".css", "text/css")])
def test_a_file_is_sent_compressed_and_then_only_revalidated(server, suffix, kind):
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


def test_a_new_release_clears_all_but_the_one_before_it(tmp_path):
    for age, name in enumerate(["previous", "older", "oldest"]):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    folder = assets.collect(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"previous", folder.name}
