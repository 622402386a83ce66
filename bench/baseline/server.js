// The baseline: the same table on Socket.IO, in memory.
//
//     node bench/baseline/server.js PORT

import { createServer } from "node:http";
import { Server } from "socket.io";
import { Table } from "./table.js";

const http = createServer((_, response) => response.end("ok"));
const io = new Server(http, { transports: ["websocket"] });
/** @type {Map<string, Table>} */
const tables = new Map();

io.on("connection", (socket) => {
  const { slug, pace, name } = socket.handshake.auth;
  const table = tables.get(slug) ?? new Table((event, fields) => io.to(slug).emit(event, fields), pace);
  tables.set(slug, table);
  socket.join(slug);
  socket.emit("snapshot", table.snapshot());

  /** @type {import("./table.js").Guest | undefined} */
  let guest;

  function seated() {
    if (!guest) throw new Error("not_seated");
    return guest;
  }

  /** @param {string} type @param {(fields: any) => void} act */
  function command(type, act) {
    socket.on(type, (fields, answer) => {
      try {
        act(fields);
        answer({ type: "ok" });
      } catch (error) {
        answer({ type: "error", code: /** @type {Error} */ (error).message });
      }
    });
  }

  command("sit", ({ seat }) => (guest ??= table.sit(name, seat)));
  command("bet", ({ hand, bets }) => table.bet(seated(), hand, bets));
  command("ready", ({ hand }) => table.ready(seated(), hand));
  socket.on("disconnect", () => guest && table.leave(guest));
});

http.listen(Number(process.argv[2]), "127.0.0.1");
