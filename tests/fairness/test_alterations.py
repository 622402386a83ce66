"""One change to a true record fails, with its place, in `casino verify` and in the browser."""

import copy
import json

import pytest

from table.rules.record import BadRecord, checksums
from table.rules.verification import verify
from tests.fairness import node

pytestmark = pytest.mark.django_db


def another(value):
    """A different value of the same kind, and as likely a one as can be."""
    swaps = {"host": "closed", "low": "high", "standard": "ez", "banker": "player"}
    swaps |= {"player": "tie", "tie": "banker", "player_pair": "banker_pair"}
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + (100 if value >= 100 else 1)
    if len(value) == 2:
        # Of one rank, so that no total changes.
        return value[0] + ("H" if value[1] == "S" else "S")
    return swaps.get(value) or ("1" if value[0] == "0" else "0") + value[1:]


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in inside:
        yield (*path, key), part
        if isinstance(part, dict | list):
            yield from paths(part, (*path, key))


def altered(record, path, how):
    holder = changed = copy.deepcopy(record)
    for key in path[:-1]:
        holder = holder[key]
    how(holder, path[-1])
    return changed


def change(holder, key):
    holder[key] = another(holder[key])


def remove(holder, key):
    del holder[key]


def repeat(holder, key):
    holder.insert(key, holder[key])


def swap(holder, key):
    holder[key - 1], holder[key] = holder[key], holder[key - 1]


def alterations(record):
    """Every value changed, and every entry of every list removed, repeated and moved."""
    for path, part in paths(record):
        if path[0] == "rest" and len(path) == 2 and path[1] % 40:
            continue
        if not isinstance(part, dict | list):
            yield path, change
        if isinstance(path[-1], int):
            yield path, remove
            yield path, repeat
            if path[-1] and path[0] != "terms" and altered(record, path, swap) != record:
                yield path, swap


def places(record, path, how):
    """The words by which either language may name the place."""
    field = path[0]
    if field in ("hands", "voids", "terms"):
        entries = record[field][path[1] - (how is swap and len(path) == 2) : path[1] + 1]
        return [f"hand {entry['hand']}" for entry in entries] + (
            # A second copy stands in the way of the next of its kind.
            [f"hand {entry['hand']}" for entry in record[field][path[1] + 1 :][:1]]
            if how is repeat and len(path) == 2
            else []
        )
    if field == "checksums":
        return ["table, "] if path[1] == "heading" else [f"hand {path[1]}"]
    words = {"rest": "undealt", "digest": "contributions", "commitment": "seed", "shoe": "number"}
    words |= {"cut_by": "seat", "numbers": "hand ", "prices_checksum": "prices"}
    return [words.get(field, field)]


def fault(record):
    with pytest.raises(BadRecord) as refused:
        verify(json.dumps(record).encode())
    return str(refused.value)


@pytest.mark.long
def test_every_single_alteration_fails_with_its_place(eventful):
    record, heard = eventful
    remembered = node.watched(heard)["shoes"][0]
    tried = list(alterations(record))
    assert len(tried) > 250
    records = [altered(record, *alteration) for alteration in tried]
    # Only a browser that was at the table can know that it was no rehearsal.
    verdicts = node.verdicts(*((one, remembered if one["rehearsal"] else None) for one in records))
    for (path, how), changed, verdict in zip(tried, records, verdicts, strict=True):
        assert verdict["status"] == "differs", (path, how)
        for said in (fault(changed), verdict["differences"][0]):
            assert any(place in said.lower() for place in places(record, path, how)), (path, said)


def resummed(record, path, value):
    """Changed by someone who works out the checksums again."""
    changed = altered(record, path, lambda holder, key: holder.__setitem__(key, value))
    return {**changed, "checksums": checksums(changed)}


def test_fresh_checksums_do_not_save_what_the_seed_and_the_rules_contradict(eventful):
    record, _ = eventful
    first, last = record["hands"][0], record["hands"][-1]
    forgeries = {
        ("hands", 0, "player", 0): (another(first["player"][0]), "hand 2: the shoe gives Player"),
        ("hands", 0, "winner"): (another(first["winner"]), "hand 2: the "),
        ("hands", 2, "banker_total"): ((last["banker_total"] + 1) % 10, "hand 6: Banker"),
        ("voids", 1, "player", 1): (another(record["voids"][1]["player"][1]), "hand 3: "),
        ("voids", 3, "cards", 3): (another(record["voids"][3]["cards"][3]), "hand 7"),
        ("voids", 2, "spent"): (2, "hand 5"),
        ("ending",): ("last_hand", "the ending: "),
        ("cut_by",): (None, "the cut"),
        ("cut",): (51, "the cut"),
    }
    records = [resummed(record, path, value) for path, (value, _) in forgeries.items()]
    verdicts = node.verdicts(*((one, None) for one in records))
    for (_, start), forged, verdict in zip(forgeries.values(), records, verdicts, strict=True):
        for said in (fault(forged), verdict["differences"][0]):
            assert said.lower().startswith(start.lower())
            assert "was written" not in said


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("returned", 12_345, "but the record has 123.45"),
        ("commission", 1, "the commission is"),
        ("owed", 1, "the commission box takes"),
        ("stake", 250, "2.50 is not a stake of whole chips"),
        ("seat", 4, "there is no such seat"),
        ("bet", "dragon_7", "the table did not offer that bet"),
        ("dealer", "high", "the Base Dealer's side is low"),
    ],
)
def test_verify_settles_every_bet_again(eventful, field, value, cause):
    said = fault(resummed(eventful[0], ("hands", 0, "payouts", 0, field), value))
    assert said.startswith("hand 2, seat ")
    assert cause in said


def test_a_last_hand_taken_out_neatly_leaves_cards_unaccounted_for(eventful):
    record, _ = eventful
    shorter = resummed({**record, "voids": record["voids"][:-1]}, ("numbers", "last"), 6)
    left = len(record["rest"])
    assert fault(shorter) == (
        f"the undealt cards: the hands leave {left + 4}, but the record has {left}"
    )
    assert node.verdicts((shorter, None))[0]["differences"] == [
        f"The undealt cards: the hands leave {left + 4}, but the record lists {left}."
    ]


def test_the_browser_says_so_when_a_record_has_no_shape(eventful):
    shapeless = [None, {}, [], "text", {**eventful[0], "hands": None}, {**eventful[0], "burn": 3}]
    assert {one["status"] for one in node.verdicts(*((r, None) for r in shapeless))} == {"differs"}
