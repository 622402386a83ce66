import signal
import socket

from playwright.sync_api import sync_playwright

from tests.faults import breakages
from tests.faults.guests import new_slip, play_a_hand
from tests.rig.browser import Visitors, launch
from tests.rig.client import close_code
from tests.rig.server import eventually

BROWSERS = 30
# The page's own Connection, many times over. What each does is noted as it sets its timer, since
# a busy machine would scatter the attempts themselves even if the page did not.
CONNECT = """async ([slug, count]) => {
  const { Connection } = await import("/static/js/net/connection.js");
  const later = setTimeout;
  let closing = null;
  window.setTimeout = (act, wait) => {
    if (closing) closing.wait ??= wait;
    closing = null;
    return later(act, wait);
  };
  window.lines = Array.from({ length: count }, () => {
    const line = { snapshots: [] };
    new Connection(`ws://${location.host}/ws/tables/${slug}/`, {
      hear: (heard) => line.snapshots.push(...heard.filter(({ type }) => type === "snapshot")),
      lost: (code) => code && ((line.code ??= code), (closing = line)),
      began: () => {},
      ended: () => {},
    });
    return line;
  });
}"""


def is_accepting(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) == 0


def test_sigterm_answers_the_commands_in_hand_and_browsers_come_back_at_scattered_times(
    house, east
):
    slug, bets = house.table(), new_slip()
    mei = house.seat(east, slug)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        page = Visitors(chromium, east)("/")
        page.evaluate(CONNECT, [slug, BROWSERS])
        eventually(lambda: page.evaluate("lines.every((line) => line.snapshots.length)"))

        with breakages.locked(house):
            id_ = mei.send("bet", hand=1, bets=bets)
            # This answer overtakes the bet's, and so shows that the bet has been read.
            assert mei.ask("no such command")["code"] == "bad_message"
            east.process.send_signal(signal.SIGTERM)
            eventually(lambda: not is_accepting(east))
        assert mei.answer(id_)["type"] == "ok"
        assert close_code(mei.socket) == 4503
        assert east.process.wait(60) == 0

        east.start()
        eventually(lambda: page.evaluate("lines.every((line) => line.snapshots.length > 1)"), 60)
        lines = page.evaluate("lines")

    assert {line["code"] for line in lines} == {4503}
    waits = [line["wait"] for line in lines]
    assert len(set(waits)) > BROWSERS / 2
    assert max(waits) > 1.3 * min(waits)
    assert all(line["snapshots"][-1]["seats"][0]["bets"] == bets for line in lines)
    play_a_hand(house.bring_back(east, mei))
    assert "Traceback" not in east.output
