import assert from "node:assert/strict";
import { test } from "node:test";

import { sum } from "../../static/js/state/guests.js";
import { Slip } from "../../static/js/state/slip.js";
import { reduce } from "../../static/js/state/table.js";
import { guest, snapshot } from "./snapshot.js";

/** A table whose answers wait until the test gives them. */
class SlowTable {
  sent = [];
  told = [];
  slip = new Slip(this);

  constructor(stack = 100_000) {
    this.funds = stack;
    this.hear(snapshot({ seats: [guest(1, { stack })] }));
  }

  get requests() {
    return this.sent.map(({ bets }) => bets);
  }

  send = (_, fields) => new Promise((answer) => this.sent.push({ ...fields, answer }));
  tell = (reason) => this.told.push(reason);
  redraw() {}

  hear(message) {
    this.state = reduce(this.state, message);
    this.slip.follow(message);
  }

  place(bets) {
    this.hear({ type: "bets", seat: 1, bets, stack: this.funds - sum(bets) });
  }

  async accept() {
    const { bets, answer } = this.sent.shift();
    this.place(bets);
    await answer({ type: "ok" });
  }

  async refuse(code) {
    await this.sent.shift().answer({ type: "error", code, message: `Refused: ${code}` });
  }
}

test("late answers never take back later taps", async () => {
  const table = new SlowTable();
  for (let tap = 0; tap < 3; tap++) table.slip.add("banker", 500);
  assert.deepEqual(table.requests, [{ banker: 500 }, { banker: 1000 }, { banker: 1500 }]);
  for (const answer of [() => table.accept(), () => table.refuse("too_fast"), () => table.accept()]) {
    await answer();
    assert.deepEqual(table.slip.bets, { banker: 1500 });
  }
  assert.deepEqual(table.told, []);
});

test("a refusal goes back to what the table holds, with its reason", async () => {
  const table = new SlowTable();
  table.slip.add("banker", 500);
  table.slip.add("tie", 500);
  await table.accept();
  await table.refuse("unavailable");
  assert.deepEqual([table.slip.bets, table.told], [{ banker: 500 }, ["Refused: unavailable"]]);
});

test("chips under the minimum are held back while other bets go ahead", async () => {
  const table = new SlowTable();
  table.slip.add("player", 100);
  table.slip.add("tie", 100);
  assert.deepEqual(table.requests, [{ tie: 100 }]);
  await table.accept();
  assert.equal(table.slip.shortBy("player"), 400);
  table.hear({ type: "closed" });
  assert.deepEqual(table.slip.bets, { tie: 100 });
  assert.deepEqual(table.told, ["Those chips came back. The smallest Player bet here is 5."]);
});

test("as much of a chip stays as the limit and the whole chips in the stack allow", () => {
  const table = new SlowTable(12_575);
  assert.deepEqual([table.slip.add("tie", 50_000), table.slip.add("player", 10_000)], [true, true]);
  assert.equal(table.slip.add("player", 100), false);
  assert.deepEqual(table.slip.bets, { tie: 10_000, player: 2500 });
  assert.deepEqual(table.told.slice(0, 2), [
    "The largest Tie bet here is 100.",
    "You have only 125.75 chips to bet.",
  ]);
});

test("a double that cannot stand changes nothing", () => {
  const table = new SlowTable();
  table.slip.add("banker", 30_000);
  assert.equal(table.slip.double(), false);
  assert.deepEqual(table.requests, [{ banker: 30_000 }]);
});

test("a bet that this table does not offer is left out of a repeat", () => {
  const table = new SlowTable();
  table.slip.change({ banker: 500, dragon: 100 });
  assert.deepEqual(table.requests, [{ banker: 500 }]);
});

test("another tab's change is taken up, and cannot be undone from here", async () => {
  const table = new SlowTable();
  table.slip.add("banker", 500);
  await table.accept();
  table.place({ player: 2500 });
  assert.deepEqual([table.slip.bets, table.slip.canUndo], [{ player: 2500 }, false]);
});

test("a request lost with the line is sent again once, and only for its own hand", async () => {
  for (const [hand, requests] of [
    [1, [{ banker: 1000 }]],
    [2, []],
  ]) {
    const table = new SlowTable();
    table.slip.add("banker", 500);
    table.slip.add("banker", 500);
    await table.refuse("lost");
    await table.refuse("lost");
    table.hear(snapshot({ hand }));
    table.hear(snapshot({ hand }));
    assert.deepEqual([table.requests, table.told.length], [requests, hand - 1]);
  }
});

test("a removal is unconfirmed until the table answers, even of a chip that it never showed", async () => {
  const table = new SlowTable();
  table.slip.add("banker", 500);
  await table.accept();
  table.slip.add("tie", 500);
  table.slip.undo();
  assert.deepEqual([...table.slip.unconfirmed], ["tie"]);
  table.slip.change({});
  await table.accept();
  await table.accept();
  assert.deepEqual([...table.slip.unconfirmed].sort(), ["banker", "tie"]);
  await table.accept();
  assert.deepEqual([...table.slip.unconfirmed], []);
});

test("a request that bets closed on is said to be too late, once, with what is played", async () => {
  for (const [placed, wanted, told] of [
    [{ banker: 500 }, {}, "Too late: bets had closed. You have 5 on Banker."],
    [{}, { tie: 500 }, "Too late: bets had closed. You have no bet on this hand."],
  ]) {
    const table = new SlowTable();
    table.place(placed);
    table.slip.change(wanted);
    table.hear({ type: "closed" });
    await table.refuse("bets_closed");
    assert.deepEqual([table.slip.bets, table.told, table.slip.unconfirmed.size], [placed, [told], 0]);
  }
});

test("a request for a hand that is called off goes with it, and is not said to have been played", async () => {
  const table = new SlowTable();
  table.place({ banker: 500 });
  table.slip.add("tie", 500);
  const { hand } = table.state;
  table.hear({ type: "void", hand });
  table.hear({ type: "betting", hand: hand + 1 });
  await table.refuse("bets_closed");
  assert.deepEqual([table.slip.bets, table.told, table.slip.unconfirmed.size], [{}, [], 0]);
});

test("a request that was placed as bets closed is not called late", () => {
  const table = new SlowTable();
  table.slip.add("banker", 500);
  table.place({ banker: 500 });
  table.hear({ type: "closed" });
  assert.deepEqual(table.told, []);
});

test("each request has a later stamp, and keeps it when it is sent again", async () => {
  const table = new SlowTable();
  table.slip.add("banker", 500);
  table.slip.add("banker", 500);
  const [first, second] = table.sent.map(({ stamp }) => stamp);
  assert.ok(first.sender === second.sender && first.serial < second.serial);
  await table.refuse("lost");
  await table.refuse("lost");
  table.hear(snapshot());
  assert.deepEqual(table.sent[0].stamp, second);
});

test("whatever is tapped, answered or lost, the slip ends as the table has it", async () => {
  let seed = 7;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  for (let round = 0; round < 300; round++) {
    const table = new SlowTable(60_050);
    const { slip } = table;
    const tap = () => slip.add(pick(["player", "banker", "tie"]), pick([100, 500, 2500, 50_000]));
    const answer = () => table.sent.length && pick([() => table.accept(), () => table.refuse("too_fast")])();
    const drop = async () => {
      while (table.sent.length) await table.refuse("lost");
      table.hear(snapshot({ seats: table.state.seats }));
    };
    const moves = [
      tap,
      tap,
      tap,
      answer,
      answer,
      drop,
      () => slip.undo(),
      () => slip.double(),
      () => slip.change({}),
    ];
    for (let move = 0; move < 25; move++) {
      await pick(moves)();
      for (const bets of table.requests) {
        assert.ok(sum(bets) <= table.funds && !(bets.player && bets.banker));
        for (const { bet, minimum, maximum } of table.state.table.bets) {
          assert.ok(
            !(bet in bets) || (bets[bet] >= minimum && bets[bet] <= maximum && bets[bet] % 100 === 0),
          );
        }
      }
    }
    while (table.sent.length) await answer();
    const standing = Object.entries(slip.bets).filter(([bet]) => !slip.shortBy(bet));
    assert.deepEqual(Object.fromEntries(standing), table.state.seats[0].bets);
    assert.ok([...slip.unconfirmed].every((bet) => slip.shortBy(bet)));
  }
});

test("a request that another tab has overtaken is no error: the guest is told what stands", async () => {
  const table = new SlowTable();
  table.slip.add("tie", 500);
  table.place({ banker: 2500 });
  await table.refuse("overtaken");
  assert.deepEqual(table.told, ["You have 25 on Banker."]);
  assert.deepEqual(table.slip.bets, { banker: 2500 });
});
