/** The table page. */

import { announcer } from "../views/announcer.js";
import { bar } from "../views/bar.js";
import { caption } from "../views/caption.js";
import { ceremony } from "../views/ceremony.js";
import { chat } from "../views/chat.js";
import { controls } from "../views/controls.js";
import { countdown } from "../views/countdown.js";
import { felt } from "../views/felt.js";
import { hand } from "../views/hand.js";
import { joining } from "../views/joining.js";
import { keys } from "../views/keys.js";
import { watchLanguage } from "../views/language.js";
import { line } from "../views/line.js";
import { links } from "../views/links.js";
import { menu } from "../views/menu.js";
import { myHands } from "../views/my-hands.js";
import { nudge } from "../views/nudge.js";
import { payout } from "../views/payout.js";
import { scoreboard } from "../views/scoreboard.js";
import { seats } from "../views/seats.js";
import { watchSheets } from "../views/sheets.js";
import { shoe } from "../views/shoe.js";
import { sound } from "../views/sound.js";
import { spots } from "../views/spots.js";
import { squeeze } from "../views/squeeze.js";
import { why } from "../views/why.js";
import { Room } from "./room.js";

watchLanguage();
watchSheets();
new Room(document.body.dataset.slug ?? "", [
  line,
  bar,
  felt,
  seats,
  shoe,
  caption,
  countdown,
  hand,
  squeeze,
  ceremony,
  payout,
  controls,
  spots,
  scoreboard,
  why,
  joining,
  chat,
  myHands,
  menu,
  links,
  keys,
  sound,
  nudge,
  announcer,
]);
