"""`casino odds`, as a host runs it."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from table.rules.bets import BETS
from tests.rig.server import Server
from tests.rules.test_odds import ODDS


def odds(*arguments):
    call_command("odds", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_the_command_gives_every_published_figure_with_no_database(tmp_path):
    done = Server(tmp_path).run("odds", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {"outcomes": ODDS["outcomes"]["8"], "edges": ODDS["edges"]}
    assert list(tmp_path.glob("*.sqlite3")) == []


@pytest.mark.parametrize("decks", ["6", "1"])
def test_another_number_of_decks_has_its_own_counts(decks):
    assert json.loads(odds("--decks", decks, "--json"))["outcomes"] == ODDS["outcomes"][decks]


def test_one_deck_holds_no_perfect_pair():
    assert json.loads(odds("--decks=1", "--json"))["edges"]["perfect_pair"] == 100


def test_without_json_there_is_a_table_to_read():
    lines = odds().splitlines()
    rows = [line.split() for line in lines]
    assert lines[0] == "8 decks: 4,998,398,275,503,360 ordered draws of six cards."
    assert ["tie", "9.5156%", "475,627,426,473,216"] in rows
    assert ["banker", "45.8597%", "9.5156%", "1.0579%"] in rows
    assert {row[0]: float(row[3][:-1]) for row in rows[-len(BETS) :]} == ODDS["edges"]
    assert len({len(line) for line in lines[-len(BETS) - 1 :]}) == 1


@pytest.mark.parametrize(
    "decks", ["0", "-1", "1001", "2.5", "", "eight", "9" * 5000], ids=lambda text: text[:8]
)
def test_decks_must_be_a_sensible_whole_number(decks):
    with pytest.raises(CommandError, match="is not a whole number from 1 to 1000"):
        odds(f"--decks={decks}")


def test_a_bad_number_of_decks_gets_one_line(tmp_path):
    done = Server(tmp_path).run("odds", "--decks", "0")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "--decks: '0' is not a whole number from 1 to 1000" in done.stderr
