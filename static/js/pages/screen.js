/** A table on a TV. It only watches, whoever's browser shows it. */

import { facts } from "../views/bar.js";
import { caption } from "../views/caption.js";
import { ceremony } from "../views/ceremony.js";
import { commission } from "../views/commission.js";
import { countdown } from "../views/countdown.js";
import { felt } from "../views/felt.js";
import { hand } from "../views/hand.js";
import { line } from "../views/line.js";
import { notices } from "../views/notices.js";
import { payout } from "../views/payout.js";
import { scoreboard } from "../views/scoreboard.js";
import { seats } from "../views/seats.js";
import { shoe } from "../views/shoe.js";
import { sound } from "../views/sound.js";
import { squeeze } from "../views/squeeze.js";
import { standings } from "../views/standings.js";
import { watchStart } from "../views/television.js";
import { Room } from "./room.js";

watchStart();
const room = new Room(
  document.body.dataset.slug ?? "",
  [
    line,
    facts,
    felt,
    seats,
    commission,
    shoe,
    caption,
    countdown,
    hand,
    squeeze,
    ceremony,
    payout,
    scoreboard,
    standings,
    notices,
    sound,
  ],
  { onlyWatching: true },
);
// It is the room's one Stickperson, whatever this browser chose as a guest.
Object.assign(room.choices, { sound: true, voice: true });
