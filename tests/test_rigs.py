"""The short cuts that keep the tests quick."""

from unittest.mock import Mock

import pytest
from django.db import transaction

from tests.rig import footing, needs
from tests.rig.browser import launch
from tests.rig.felt import BANKER_WINS, Felt, everything_stored
from tests.rig.server import Server


def test_a_quick_run_starts_no_server_service_or_browser(monkeypatch, tmp_path):
    monkeypatch.setattr(needs, "quick", True)
    playwright = Mock()
    for start in (
        lambda: Server(tmp_path),
        footing.own_postgres,
        footing.own_redis,
        lambda: launch(playwright),
    ):
        with pytest.raises(pytest.skip.Exception, match="A quick run does not start"):
            start()


def a_bet_on_banker():
    mei = Felt(BANKER_WINS * 2, pace=0).guest(seat=1)
    mei.bet(banker=100)
    return mei


@pytest.mark.house("embedded")
@pytest.mark.django_db
def test_a_copied_scene_has_the_same_rows_and_nothing_of_the_last_tests_play(scene):
    seen = []
    for _ in range(2):
        with transaction.atomic():
            mei = scene(a_bet_on_banker)
            seen.append((everything_stored(), list(mei.felt.heard)))
            mei.ready()
            assert mei.chips == 1095
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
