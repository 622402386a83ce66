// A socket to either server. Only the envelope differs: the messages inside are the same.

import { WebSocket } from "ws";

/** @typedef {{ type: string, [field: string]: any }} Message */
/** @typedef {{ port: number, socketio: boolean }} Site */
/** @typedef {{ slug: string, pace: number, kind?: "tables" | "nights" }} Place */

/** @type {Set<import("node:net").Socket>} */
const connections = new Set();
let frames = 0;

/** All that the server has sent to this process's sockets, with the frames' headers. */
export function received() {
  let bytes = 0;
  for (const connection of connections) bytes += connection.bytesRead;
  return { bytes, frames };
}

/**
 * @param {Site} site
 * @param {Place} place
 * @param {string | null} cookie A guest's, or null to watch.
 * @param {(message: Message) => void} hear
 */
export function connect({ port, socketio }, { slug, pace, kind = "tables" }, cookie, hear) {
  const path = socketio ? "socket.io/?EIO=4&transport=websocket" : `ws/${kind}/${slug}/`;
  const socket = new WebSocket(`ws://127.0.0.1:${port}/${path}`, {
    origin: `http://127.0.0.1:${port}`,
    headers: cookie ? { cookie: `guest=${cookie}` } : {},
    // As a browser does, it offers compression, and each server's default decides.
    perMessageDeflate: true,
  });

  /** Engine.IO's and Socket.IO's packets, by hand: their client would cost more than the server. */
  const unwrap = (/** @type {string} */ packet) => {
    if (packet.startsWith("42")) {
      const [type, fields] = JSON.parse(packet.slice(2));
      fields.type = type;
      hear(fields);
    } else if (packet.startsWith("43")) hear(JSON.parse(packet.slice(packet.indexOf("[")))[0]);
    else if (packet === "2") socket.send("3");
    else if (packet[0] === "0") socket.send(`40${JSON.stringify({ slug, pace, name: cookie })}`);
  };

  socket.on("upgrade", (response) => connections.add(response.socket));
  socket.on("ping", () => frames++);
  socket.on("message", (data) => {
    frames++;
    if (socketio) unwrap(String(data));
    else JSON.parse(String(data)).forEach(hear);
  });
  socket.on("error", (error) => hear({ type: "lost", cause: error.message }));
  socket.on("close", (code) => hear({ type: "lost", cause: `close code ${code}` }));

  let id = 0;
  return {
    /** @param {string} type @param {object} fields */
    send(type, fields) {
      id++;
      socket.send(
        socketio
          ? `42${id}${JSON.stringify([type, fields])}`
          : JSON.stringify({ type, id: `${id}`, ...fields }),
      );
    },
    close: () => socket.close(),
  };
}
