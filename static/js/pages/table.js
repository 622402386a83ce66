/** The table page. */

import { spots } from "../views/betting/spots.js";
import { announcer } from "../views/calls/announcer.js";
import { caption } from "../views/calls/caption.js";
import { sound } from "../views/calls/sound.js";
import { chat } from "../views/chat/chat.js";
import { coach } from "../views/coach/coach.js";
import { controls } from "../views/controls/controls.js";
import { commission } from "../views/felt/commission.js";
import { crew } from "../views/felt/crew.js";
import { felt } from "../views/felt/felt.js";
import { bar, facts } from "../views/frame/bar.js";
import { countdown } from "../views/frame/countdown.js";
import { hand } from "../views/hand/hand.js";
import { idleWarning } from "../views/notices/idle-warning.js";
import { line } from "../views/notices/line.js";
import { missed } from "../views/notices/missed.js";
import { notices } from "../views/notices/notices.js";
import { nudge } from "../views/notices/nudge.js";
import { seatNews } from "../views/notices/seat-news.js";
import { watchLanguage } from "../views/parts/language.js";
import { watchTaps } from "../views/parts/taps.js";
import { picker } from "../views/people/picker.js";
import { scoreboard } from "../views/roads/scoreboard.js";
import { banter } from "../views/seats/banter.js";
import { payout } from "../views/seats/payout.js";
import { seats } from "../views/seats/seats.js";
import { stakes } from "../views/seats/stakes.js";
import { claim } from "../views/sheets/claim.js";
import { joining } from "../views/sheets/joining.js";
import { keys } from "../views/sheets/keys.js";
import { links } from "../views/sheets/links.js";
import { menu } from "../views/sheets/menu.js";
import { myHands } from "../views/sheets/my-hands.js";
import { odds } from "../views/sheets/odds.js";
import { watchSheets } from "../views/sheets/sheets.js";
import { ceremony } from "../views/shoe/ceremony.js";
import { cut } from "../views/shoe/cut.js";
import { proof } from "../views/shoe/proof.js";
import { shoe } from "../views/shoe/shoe.js";
import { squeeze } from "../views/squeeze/squeeze.js";
import { standings } from "../views/standings/standings.js";
import { why } from "../views/third-card/why.js";
import { win } from "../views/win/win.js";
import { Room } from "./room.js";

watchLanguage();
watchSheets();
watchTaps();
export const room = new Room(document.body.dataset.slug ?? "", [
  line,
  facts,
  felt,
  payout,
  seats,
  bar,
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
  cut,
  win,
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
  picker,
  links,
  keys,
  sound,
  nudge,
  announcer,
  coach,
]);
