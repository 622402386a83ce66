import assert from "node:assert/strict";
import { test } from "node:test";

import { Outbox } from "../../static/js/state/outbox.js";

class SlowChat {
  sent = [];
  told = [];
  returned = [];
  outbox = new Outbox(this, ({ text }) => this.returned.push(text));

  send = (type, fields) => new Promise((answer) => this.sent.push({ type, ...fields, answer }));
  tell = (reason) => this.told.push(reason);
  redraw() {}

  async answer(code) {
    await this.sent.at(-1).answer(code ? { type: "error", code, message: code } : { type: "ok" });
  }

  get keys() {
    return new Set(this.sent.map(({ key }) => key)).size;
  }
}

test("a line lost with the connection stays unsent, and goes again under its own key", async () => {
  const chat = new SlowChat();
  chat.outbox.say({ text: "hi" });
  chat.outbox.resend();
  await chat.answer("lost");
  assert.equal(chat.outbox.unsent.length, 1);
  chat.outbox.resend();
  await chat.answer();
  assert.deepEqual([chat.sent.length, chat.keys, chat.outbox.unsent, chat.told], [2, 1, [], []]);
});

test("the same words are one line while unanswered, and a new one afterwards", async () => {
  const chat = new SlowChat();
  chat.outbox.say({ reaction: "thanks" });
  chat.outbox.say({ reaction: "thanks" });
  await chat.answer();
  chat.outbox.say({ reaction: "thanks" });
  assert.deepEqual([chat.sent.map(({ type }) => type), chat.keys], [["react", "react"], 2]);
});

test("a line that may have been stored is handed back, and keeps its key if said again", async () => {
  const chat = new SlowChat();
  chat.outbox.say({ text: "hi" });
  await chat.answer("unavailable");
  chat.outbox.say({ text: "hi" });
  assert.deepEqual([chat.sent.length, chat.keys, chat.returned, chat.told], [2, 1, ["hi"], ["unavailable"]]);
});
