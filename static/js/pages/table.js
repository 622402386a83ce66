/** The table page. */

import { announcer } from "../views/announcer.js";
import { bar, facts } from "../views/bar.js";
import { caption } from "../views/caption.js";
import { ceremony } from "../views/ceremony.js";
import { chat } from "../views/chat.js";
import { claim } from "../views/claim.js";
import { commission } from "../views/commission.js";
import { controls } from "../views/controls.js";
import { countdown } from "../views/countdown.js";
import { cut } from "../views/cut.js";
import { felt } from "../views/felt.js";
import { hand } from "../views/hand.js";
import { idleWarning } from "../views/idle-warning.js";
import { joining } from "../views/joining.js";
import { keys } from "../views/keys.js";
import { watchLanguage } from "../views/language.js";
import { line } from "../views/line.js";
import { links } from "../views/links.js";
import { menu } from "../views/menu.js";
import { missed } from "../views/missed.js";
import { myHands } from "../views/my-hands.js";
import { notices } from "../views/notices.js";
import { nudge } from "../views/nudge.js";
import { odds } from "../views/odds.js";
import { payout } from "../views/payout.js";
import { proof } from "../views/proof.js";
import { scoreboard } from "../views/scoreboard.js";
import { seatNews } from "../views/seat-news.js";
import { seats } from "../views/seats.js";
import { watchSheets } from "../views/sheets.js";
import { shoe } from "../views/shoe.js";
import { sound } from "../views/sound.js";
import { spots } from "../views/spots.js";
import { squeeze } from "../views/squeeze.js";
import { standings } from "../views/standings.js";
import { watchTaps } from "../views/taps.js";
import { why } from "../views/why.js";
import { Room } from "./room.js";

watchLanguage();
watchSheets();
watchTaps();
new Room(document.body.dataset.slug ?? "", [
  line,
  facts,
  bar,
  felt,
  seats,
  commission,
  shoe,
  caption,
  countdown,
  hand,
  squeeze,
  ceremony,
  cut,
  payout,
  controls,
  spots,
  scoreboard,
  why,
  missed,
  joining,
  seatNews,
  idleWarning,
  claim,
  notices,
  standings,
  odds,
  proof,
  chat,
  myHands,
  menu,
  links,
  keys,
  sound,
  nudge,
  announcer,
]);
