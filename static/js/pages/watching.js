/** What every TV shows of a table. It only watches, whoever's browser it is in. */

import { caption } from "../views/calls/caption.js";
import { sound } from "../views/calls/sound.js";
import { commission } from "../views/felt/commission.js";
import { crew } from "../views/felt/crew.js";
import { felt } from "../views/felt/felt.js";
import { facts } from "../views/frame/bar.js";
import { countdown } from "../views/frame/countdown.js";
import { hand } from "../views/hand/hand.js";
import { scoreboard } from "../views/roads/scoreboard.js";
import { banter } from "../views/seats/banter.js";
import { payout } from "../views/seats/payout.js";
import { seats } from "../views/seats/seats.js";
import { stakes } from "../views/seats/stakes.js";
import { ceremony } from "../views/shoe/ceremony.js";
import { shoe } from "../views/shoe/shoe.js";
import { squeeze } from "../views/squeeze/squeeze.js";
import { biggest } from "../views/win/biggest.js";
import { Room } from "./room.js";

const VIEWS = [
  facts,
  felt,
  payout,
  seats,
  stakes,
  banter,
  crew,
  commission,
  shoe,
  caption,
  countdown,
  hand,
  squeeze,
  ceremony,
  biggest,
  scoreboard,
  sound,
];

/** @param {string} slug @param {((room: Room) => import("./room.js").View)[]} own @param {() => void} [ended] */
export function watchTable(slug, own, ended) {
  const room = new Room(slug, [...own, ...VIEWS], { onlyWatching: true, ended });
  // It is the room's one Stickperson, whatever this browser chose as a guest.
  Object.assign(room.choices, { sound: true, voice: true, pinned: true });
  return room;
}
