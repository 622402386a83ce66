/** The house's own guests: clockwork animals in brass and porcelain. Each is drawn as its right half. */

import { BLACK, dot, IVORY, JADE, NAVY, WINE } from "./wardrobe.js";

/** @import { Shape } from "./wardrobe.js" */

const [BRASS, DARK] = ["var(--plate)", "var(--brass)"];

/** @param {string} cloth @returns {Shape[]} */
const stand = (cloth) => [
  [DARK, "M0 70H8V98H0Z"],
  [cloth, "M0 96 12 91C20 98 42 97 54 108V128H0Z"],
  [BLACK, "M0 96 12 91 23 100 8 128H0Z"],
  [IVORY, "M0 96 11 92Q12 108 0 126Z"],
  [BRASS, "M0 85H10V88H0ZM0 90H10V93H0Z"],
  [cloth, "M0 99 9 96V106L0 102Z"],
];

/** @type {Record<string, Shape[]>} */
export const AUTOMATA = {
  // An owl
  steady: [
    ...stand(BLACK),
    [BRASS, "M0 27Q16 26 31 18Q33 29 29 35C40 58 26 82 0 86Z"],
    [IVORY, "M0 50C4 34 30 32 30 53Q29 72 0 78Z"],
    [DARK, `M0 46Q8 30 28 25Q8 34 4 58L0 71Z${dot(16, 53, 9.5)}`],
    [BRASS, dot(16, 53, 8)],
    [BLACK, "M8 51H24V52H21A5 5 0 0 1 11 52H8Z"],
  ],
  dragon: [
    ...stand(WINE),
    [
      "var(--clay-teal)",
      "M0 20Q3 30 12 33Q28 36 39 27Q39 39 31 44Q39 48 46 44Q42 56 30 58Q34 64 40 65Q30 72 19 66L0 96Z",
    ],
    [IVORY, "M7 35Q10 18 25 12Q20 18 18 24Q24 24 29 20Q26 29 17 30L15 38Z"],
    [BRASS, "M0 31Q12 30 18 36L30 34Q26 42 26 50Q23 58 14 62L12 79Q7 85 0 85Z"],
    [BLACK, "M6 54Q9 46 21 45Q19 55 6 54ZM0 72H13L11 78Q6 77 0 78Z"],
    [IVORY, "M7 72H12L9 81Z"],
    [BRASS, "M0 62H10Q19 63 16 70Q13 75 6 73L0 74Z"],
    [DARK, "M2 62Q2 41 25 38Q6 45 2 62ZM5 69Q7 64 12 66Q10 70 5 69M0 35 2 39 0 45Z"],
    [BRASS, "M15 69C32 62 22 86 36 84Q41 82 38 78", 1.4],
  ],
  // A fox, light on one side and dark on the other
  chop: [
    ...stand(NAVY),
    [BRASS, "M0 33 10 32Q17 20 29 16Q34 30 28 44L36 60Q16 70 6 86H0Z"],
    ["var(--two-tone)", "M16 33Q21 26 27 23Q29 31 25 40ZM0 62Q4 46 26 46L32 59Q14 68 5 84H0Z"],
    ["var(--two-tone-eye)", "M7 58Q12 50 23 50Q19 59 7 58Z"],
    [DARK, "M0 79H6L3 86H0ZM0 36 4 42 0 50Z"],
  ],
  // A hare
  longshot: [
    ...stand(JADE),
    [BRASS, "M0 44 4 43C2 28 8 13 20 11C27 22 21 38 15 47Q21 55 23 68Q20 82 0 87Z"],
    [IVORY, "M9 42Q9 25 18 17Q21 30 9 42ZM0 62Q3 70 11 74Q12 84 0 86Z"],
    [BLACK, "M8 64Q9 56 18 56Q18 65 8 64ZM0 73H4.5L.5 78V82H0Z"],
    [IVORY, "M13 77 34 73M13 80 32 83", 0.8],
  ],
};
