"""What a browser remembers, and how it catches a house whose record holds together."""

import copy

import pytest

from tests.fairness import node
from tests.fairness.shoes import MINE

pytestmark = pytest.mark.django_db


def first(messages, type_, **fields):
    return next(m for m in messages if {"type": type_, **fields}.items() <= m.items())


def differences(record, messages, **mine):
    [verdict] = node.verdicts((record, {**node.watched(messages)["shoes"][0], **mine}))
    return verdict["differences"]


def snapshot(heard, number=1, commitment="a", **fields):
    return {**heard[0], "shoe": {"number": number, "commitment": commitment * 64}, **fields}


def commitments(memory):
    return {shoe["number"]: [one[0] for one in shoe["commitments"]] for shoe in memory["shoes"]}


def test_a_browser_that_took_part_finds_its_contribution_its_cut_and_its_cards(eventful):
    record, heard = eventful
    body = """
        const { record, mine } = given, state = { shoe: { number: 2 }, phase: "betting" };
        let memory = witness.withCut(witness.withContribution(given.memory, 1, mine), 1, 200);
        const due = witness.unchecked(memory, state), none = witness.latestVerdict(memory);
        const live = witness.withVerdict(memory, 1, { status: "live" }) === memory;
        const verdict = check.checkShoe(record, witness.rememberedShoe(memory, 1));
        memory = witness.withVerdict(memory, 1, verdict);
        return [due, none, live, witness.latestVerdict(memory), witness.unchecked(memory, state),
            witness.unchecked(memory, { ...state, phase: "closed" }),
            [1, 2, 3].map((number) => witness.contribution(memory, number))];
    """
    settled = sum(len(hand["player"] + hand["banker"]) for hand in record["hands"])
    verdict = {"status": "checked", "differences": [], "contributed": True, "shoe": 1}
    assert node.run(body, {"record": record, "memory": node.watched(heard), "mine": MINE}) == [
        [1],
        None,
        True,
        # With the burn card, and the void hand's turned card and lifted one.
        {**verdict, "seen": settled + 3},
        [],
        [2],
        [MINE, None, None],
    ]


def test_a_message_that_shows_nothing_new_leaves_the_same_memory(eventful):
    body = """
        let memory = null, state;
        const changed = new Set();
        for (const message of given) {
            state = table.reduce(state, message);
            const before = JSON.stringify(memory), next = witness.witnessed(memory, message, state);
            if (JSON.stringify(memory) !== before) return "changed in place";
            if (witness.witnessed(next, message, state) !== next) return message;
            if (next !== memory) changed.add(message.type);
            memory = next;
        }
        return [...changed].sort();
    """
    telling = ["card", "result", "shoe", "shuffling", "snapshot", "squeeze"]
    assert node.run(body, eventful[1]) == telling


@pytest.mark.parametrize(
    ("type_", "where", "field", "said"),
    [
        ("card", {"hand": 4}, "card", "Hand 4: this browser saw {} as card 1 for Player, but"),
        ("squeeze", {"hand": 3, "index": 1}, "face", "Hand 3: this browser saw {} as card 2 for"),
    ],
)
def test_a_card_that_was_shown_as_another_is_named(eventful, type_, where, field, said):
    record, heard = copy.deepcopy(eventful)
    message = first(heard, type_, **where)
    assert "9C" not in (message[field], *record["voids"][1]["player"])
    message[field] = "9C"
    [found] = differences(record, heard)
    assert found.startswith(said.format("9 of clubs"))


def test_cards_in_a_mid_hand_snapshot_are_remembered(eventful):
    _, heard = eventful
    cards = {"player": ["AS", "2S"], "banker": []}
    held = {"side": "banker", "index": 0, "face": "3S"}
    memory = node.watched([snapshot(heard, hand=9, cards=cards, squeeze=held)])
    assert memory["shoes"][0]["cards"] == {
        "9": [["player", 0, "AS"], ["player", 1, "2S"], ["banker", 0, "3S"]]
    }


def test_a_record_that_holds_together_is_still_held_to_what_was_shown(eventful):
    record, heard = copy.deepcopy(eventful)
    burning = next(m for m in heard if m["type"] == "shuffling" and m["supply"]["burn"])
    burning["supply"]["burn"]["card"] = "9C"
    burning["seal"] |= {"cut": 60, "digest": "0" * 64}
    result = first(heard, "result")
    result["winner"] = "player" if result["winner"] == "tie" else "tie"
    first(heard, "betting", hand=3)["hand"] = 30
    found = differences(record, heard, contribution="ef" * 32, cut=70)
    starts = [
        "The table accepted this browser's contribution, but the record leaves it out.",
        "The record's contributions are not those that the table showed at the cut.",
        "You cut the shoe at 70, but the record has the cut at 200.",
        "The table showed the cut at 60, but the record has it at 200.",
        "The burn: this browser saw 9 of clubs turned, but",
        "Hand 2: this browser saw it given to ",
        "Hand 30: this browser saw it dealt, but the record leaves it out.",
    ]
    assert [said[: len(start)] for said, start in zip(found, starts, strict=True)] == starts


def test_a_commitment_that_changes_in_mid_shoe_is_noticed_even_after_a_reload(eventful):
    record, heard = eventful
    later = {**heard[0], "version": 50}
    [found] = differences(record, [snapshot(heard), later, later])
    assert found.startswith(f"This browser was shown the commitment {'a' * 64}, but")


def test_a_house_cannot_escape_by_keeping_its_seed_or_calling_it_a_rehearsal(eventful):
    record, heard = eventful
    assert differences({**record, "seed": None}, heard[:1]) == []
    assert differences({**record, "seed": None}, heard) == [
        "This shoe has ended, but the house has not published its seed."
    ]
    assert differences({**record, "rehearsal": True}, heard) == [
        "The record calls this shoe a rehearsal, but the table did not."
    ]


@pytest.mark.parametrize(
    ("number", "commitment", "version", "kept"),
    [
        pytest.param(1, "c", 2, {1: ["c"]}, id="a new house"),
        pytest.param(1, "c", 900, {1: ["c"]}, id="a busier new house"),
        pytest.param(2, "c", 500, {2: ["c"]}, id="a new house on the same shoe"),
        pytest.param(1, "a", 300, {1: ["a"]}, id="a restored backup"),
        pytest.param(3, "c", 900, {1: ["a"], 2: ["b"], 3: ["c"]}, id="the same house, later"),
    ],
)
def test_a_table_that_has_gone_back_raises_no_alarm(eventful, number, commitment, version, kept):
    _, heard = eventful
    before = [snapshot(heard, 1, "a", version=100), snapshot(heard, 2, "b", version=500)]
    after = snapshot(heard, number, commitment, version=version)
    assert commitments(node.watched([*before, after])) == kept


def test_only_the_last_five_shoes_are_remembered(eventful):
    memory = node.watched([snapshot(eventful[1], n, str(n), version=n) for n in range(1, 10)])
    assert commitments(memory) == {n: [str(n)] for n in range(5, 10)}


def test_each_contribution_is_32_fresh_bytes():
    drawn = node.run("return Array.from({ length: 50 }, witness.newEntropy);")
    assert len(set(drawn)) == 50
    assert all(len(one) == 64 and bytes.fromhex(one).hex() == one for one in drawn)
