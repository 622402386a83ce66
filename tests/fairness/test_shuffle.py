"""The shuffle, in Python, in JavaScript and in the docs."""

import hashlib
import hmac
import json
import math
from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from table.rules import fairness
from table.rules.cards import DECK, RANKS
from table.rules.hand import deal
from table.rules.shoe import BEHIND_CUT_CARD, Shoe
from tests.fairness import node
from tests.rig.server import ROOT

VECTORS = json.loads((ROOT / "tests/data/shuffles.json").read_text(encoding="utf-8"))
WORKED_OUT = ("commitment", "digest", "words", "cut", "order")
TOP = 2**32 - 1
# 2**32 is 256 over a multiple of 416, so the top 256 words are thrown away.
DRAWS = [
    (416, [TOP, TOP - 255, 417, 9], 1, [9]),
    (416, [TOP - 256, 9], 415, [9]),
    (3, [TOP, TOP - 1, 9], 2, [9]),
    (256, [TOP, 9], 255, [9]),
]


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_python_gives_each_vector(vector):
    seed, given = bytes.fromhex(vector["seed"]), list(map(bytes.fromhex, vector["contributions"]))
    shoe, cut = fairness.shuffled(seed, given, vector["placed"])
    mixed = fairness.digest(given)
    words = list(islice(fairness.stream(seed, mixed), 9))
    found = (fairness.commitment(seed), mixed.hex(), words, cut, " ".join(shoe.cards))
    assert found == tuple(vector[field] for field in WORKED_OUT)
    assert Counter(shoe.cards) == dict.fromkeys(DECK, 8)


def test_javascript_gives_each_vector():
    body = """return given.map(({ seed, contributions, placed }) => {
        const { cards, cut } = shuffle.shuffled(seed, contributions, placed);
        const digest = shuffle.digest(contributions), stream = shuffle.stream(seed, digest);
        const words = Array.from({ length: 9 }, () => stream.next().value);
        return [shuffle.commitment(seed), digest, words, cut, cards.join(" ")];
    });"""
    assert node.run(body, VECTORS) == [[one[field] for field in WORKED_OUT] for one in VECTORS]


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_the_docs_give_each_vector(vector):
    lines = {
        "seed": vector["seed"],
        "contributions": " ".join(vector["contributions"]) or "none",
        "placed cut": vector["placed"] or "none",
        "commitment": vector["commitment"],
        "digest": vector["digest"],
        "first words": " ".join(map(str, vector["words"][:3])),
        "cut": vector["cut"],
        "first cards": " ".join(vector["order"].split()[:8]),
        "order hash": hashlib.sha256(vector["order"].encode()).hexdigest(),
    }
    docs = " ".join((ROOT / "docs/fairness.md").read_text(encoding="utf-8").split())
    assert " ".join(f"{name} {value}" for name, value in lines.items()) in docs


def test_words_from_the_uneven_top_are_thrown_away():
    for bound, words, drawn, left in DRAWS:
        stream = iter(words)
        assert (fairness.below(bound, stream), list(stream)) == (drawn, left)
    body = """return given.map(([bound, words]) => {
        const stream = words.values();
        return [shuffle.below(bound, stream), [...stream]];
    });"""
    assert node.run(body, DRAWS) == [[drawn, left] for _, _, drawn, left in DRAWS]


def test_one_vector_comes_out_otherwise_if_no_word_is_thrown_away(monkeypatch):
    monkeypatch.setattr(fairness, "below", lambda bound, words: next(words) % bound)
    for vector in VECTORS:
        given = list(map(bytes.fromhex, vector["contributions"]))
        shoe, _ = fairness.shuffled(bytes.fromhex(vector["seed"]), given, vector["placed"])
        assert (" ".join(shoe.cards) != vector["order"]) == bool(vector["thrown_away"])
    assert any(vector["thrown_away"] for vector in VECTORS)


def test_the_browsers_hashes_are_hashlibs():
    chance = Random(1)
    # Every length round the padding's edges, for keys and for messages.
    pairs = [(chance.randbytes(n % 131), chance.randbytes(n)) for n in (*range(200), 3200, 70_001)]
    body = """return given.map((pair) => pair.map(hash.fromHex)).map(([key, message]) =>
        [hash.sha256(message), hash.hmac(key, message)].map(hash.toHex));"""
    assert node.run(body, [(key.hex(), message.hex()) for key, message in pairs]) == [
        [hashlib.sha256(message).hexdigest(), hmac.digest(key, message, "sha256").hex()]
        for key, message in pairs
    ]


def test_the_browser_deals_as_the_house_does_in_every_cell_of_the_chart():
    deals = [
        [player + "S", banker + "H", "KD", "TC", third + "D", "5C"]
        for player, banker, third in product(RANKS, repeat=3)
    ]
    body = """return given.map(chart.deal).map((hand) =>
        [hand.player, hand.banker, chart.winnerOf(hand)]);"""
    assert node.run(body, deals) == [
        [list(hand.player), list(hand.banker), hand.winner] for hand in map(deal, deals)
    ]


def test_the_browser_burns_and_places_the_cut_card_as_the_house_does():
    orders = [(rank + "S", *DECK) for rank in RANKS]
    body = "return [given.map((o) => chart.burnOf(o).length), chart.CUT_CARD_AT, shuffle.CUTS];"
    assert node.run(body, orders) == [
        [Shoe(order).first_position for order in orders],
        416 - BEHIND_CUT_CARD,
        {"least": fairness.CUTS[0], "most": fairness.CUTS[-1]},
    ]


def positional_bias(shuffle, shoes=2500):
    """How far two chi-squares lie from chance, in standard deviations.

    One counts each card at each position. The other counts how far each card lies from its places
    in the unshuffled decks, which gathers up a fault that every position has a little of.
    """
    chance, index = Random(2024), {card: n for n, card in enumerate(DECK)}
    cells, shifts = Counter(), Counter()
    for _ in range(shoes):
        cells.update(enumerate(shuffle(chance.randbytes(32))))
    for (position, card), count in cells.items():
        shifts[(position - index[card]) % 52] += count

    def deviations(counts, expected, freedom):
        chi_square = sum((count - expected) ** 2 / expected for count in counts)
        return (chi_square - freedom) / math.sqrt(2 * freedom)

    return max(
        abs(deviations((cells[at] for at in product(range(416), DECK)), shoes / 52, 416 * 51)),
        abs(deviations(shifts.values(), shoes * 8, 51)),
    )


@pytest.mark.long
def test_no_card_favours_any_position():
    # A cut of whole decks, since a random one would smear out any bias before it.
    assert positional_bias(lambda seed: fairness.shuffled(seed, [], 52)[0].cards) < 3


@pytest.mark.long
@pytest.mark.parametrize(
    "draw",
    [
        pytest.param(lambda bound, words: next(words) % 416, id="swaps with any card"),
        pytest.param(lambda bound, words: next(words) % (bound - 1), id="never stays put"),
        pytest.param(lambda bound, words: next(words) % 512 % bound, id="too few bits"),
    ],
)
def test_the_same_measure_catches_a_biased_shuffle(monkeypatch, draw):
    monkeypatch.setattr(fairness, "below", draw)
    assert positional_bias(lambda seed: fairness.shuffled(seed, [], 52)[0].cards) > 5
