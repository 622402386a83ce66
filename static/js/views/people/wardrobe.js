/**
 * The parts that a guest is drawn from, in the order of their numbers. The head is turned a little
 * to the right, towards the lamp: its crown is at (0, 21), and its chin at (4, 83).
 */

/** @typedef {[paint: string, outline: string, lineWidth?: number]} Shape A line, if it has a width. */

const SKIN = "var(--skin-tone)";
const SHADE = "var(--skin-shade)";
export const BLACK = "var(--cloth-black)";
export const IVORY = "var(--ivory)";
const GOLD = "var(--gold)";
const SHEEN = "var(--sheen)";
export const WINE = "var(--cloth-wine)";
export const NAVY = "var(--cloth-navy)";
export const JADE = "var(--cloth-jade)";
const HAIR = "var(--dye)";
const [LIPS, ROUGE] = ["var(--lips)", "var(--rouge)"];

/** @param {number} x @param {number} y @param {number} r */
export const dot = (x, y, r) => `M${x} ${y - r}a${r} ${r} 0 1 1-.01 0Z`;

/** @param {string} paint @returns {Shape[]} */
const shoulders = (paint) => [
  [paint, "M-14 64Q-9 84-14 91C-20 97-40 96-45 108V128H45V108C40 97 19 98 13 92Q9 86 12 72Z"],
  [SHADE, "M-14 64-11 81Q-3 91 11 88V72Z"],
];

const CROWN = "C-27 64-28 47-21 50C-24 12 23 12 22 47";
const SQUARE = `M-19 62${CROWN}Q24 60 20 71Q16 78 11 83Q4 85-2 83Q-17 77-19 62Z`;
const OVAL = `M-19 62${CROWN}C24 62 18 73 9 81Q4 84-2 81Q-16 75-19 62Z`;
const CHEEK = "M-20 38-21 52Q-26 52-21 60L-19 62Q-16 76-2 82Q-12 73-14 62Q-17 50-15 32Z";
const NOSE = "M-10 48Q3 44 4 53L3 61Q6 64 10 63Q6 68 0 64Q3 56 0 51Q-4 48-10 48Z";
const WRINKLES =
  "M-1 64Q-7 67-7 74Q-5 68-1 64M12 64Q16 67 15 73Q15 68 12 64M-12 56Q-7 60-2 56Q-7 58-12 56M10 56Q14 60 19 56Q14 58 10 56";
const PUPILS = dot(-5.8, 52.2, 2.2) + dot(13.2, 52.2, 2.1);
/** Their whites and their lids. */
const EYES = {
  open: [
    "M-11 53q5-5 10 0q-5 3.5-10 0M9 53q5-5 9 0q-4 3.5-9 0",
    "M-12 53q6-6.5 12 .5q-6-3.5-12-.5M8.5 53.5q5-6.5 10.5-.5q-5-3-10.5.5",
  ],
  long: [
    "M-11 52q5-4 10 1q-6 3-10-1M9 53q5-5 9-1q-3 4-9 1",
    "M-13 52q7-6 13 2q-6-4.5-13-2M8.5 54q5-8 11.5-2q-6-2.5-11.5 2",
  ],
  lashed: [
    "M-11 52q5-4 10 1q-6 4-10-1M9 53q5-5 9-1q-3 5-9 1",
    "M-14 50l3 .5q7-4 11 3.5q-5-5.5-11-1.5ZM8.5 54q3-7.5 9.5-3.5l3-.5-2.5 2.5q-5-4-10 1.5",
  ],
};
const [THIN, FULL] = ["M-4 70Q5 72 12 70Q5 78-4 70", "M-4 70Q2 68 4 69Q7 68 12 70Q5 80-4 70"];

/**
 * @param {string} head
 * @param {string[]} eyes
 * @param {Shape} lips
 * @param {string} [lines]
 * @returns {Shape[]}
 */
const face = (head, [whites, lids], lips, lines = "") => [
  [SKIN, head],
  [SHADE, CHEEK + NOSE + lines],
  [SHEEN, "M6 51Q7 57 9 61Q5 62 6 51"],
  ["var(--whites)", whites],
  lips,
  ["var(--eyes)", `${lids + PUPILS}M-5 69Q4 75 13.5 69Q4 73.5-5 69`],
  [
    "var(--brows)",
    head === OVAL
      ? "M-14 47Q-9 41 0 45.5V47Q-8 43.5-14 47M9 45.5Q16 41 20 46.5Q16 43.5 9 47"
      : "M-14 48Q-10 42 0 45V47.5Q-9 45-14 48M9 45Q17 42 20.5 47.5Q16 45 9 47.5",
  ],
];

export const FACES = [
  face(SQUARE, EYES.open, [LIPS, THIN]),
  face(SQUARE, EYES.long, [LIPS, THIN]),
  face(SQUARE, EYES.open, [LIPS, FULL]),
  face(SQUARE, EYES.open, [LIPS, THIN], WRINKLES),
  face(OVAL, EYES.lashed, [ROUGE, FULL]),
  face(OVAL, EYES.long, [ROUGE, FULL]),
  face(OVAL, EYES.lashed, [LIPS, FULL]),
  face(OVAL, EYES.lashed, [ROUGE, THIN], WRINKLES),
];

/**
 * What goes under the clothes, and what goes over the face.
 * @param {string} front
 * @param {string} shine
 * @returns {[Shape[], Shape[]]}
 */
const hair = (front, shine, back = "", paint = HAIR, body = SKIN) => [
  [[paint, back], ...shoulders(body)],
  [
    [paint, front],
    [SHEEN, shine],
  ],
];

export const HAIRS = [
  // A side parting
  hair(
    "M-18 56-22 49C-28 38-26 25-17 22C-12 12 6 12 16 17C26 21 26 35 22 48Q21 38 17 32Q2 37-11 30Q-13 38-17 42Z",
    "M-12 26Q2 13 19 23Q2 18-12 26",
  ),
  // Swept back
  hair(
    "M-18 56-22 49C-28 36-25 20-12 16C0 8 22 10 24 23Q26 35 22 47Q21 36 17 30Q10 29 4 32Q-5 28-13 31Q-13 38-17 43Z",
    "M3 29Q0 19-11 18Q5 17 3 29M11 27Q12 17 1 14Q16 16 11 27",
  ),
  // Cropped
  hair(
    "M-18 55-22 49C-27 26-14 17 1 17S26 27 22 47L19 33Q4 29-13 33L-14 41-18 45Z",
    "M-6 22Q9 17 19 28Q8 22-6 22",
  ),
  // Curls
  hair(
    "M-18 55-22 49Q-29 44-26 37Q-30 29-23 25Q-22 16-13 16Q-8 9 0 12Q8 8 14 14Q23 14 24 22Q30 27 26 34Q27 41 22 47L20 36Q14 38 11 33Q5 37 0 33Q-7 37-11 33Q-12 41-17 42Z",
    "M-9 21q5-4 10 0q-5-2-10 0M7 21q5-4 10 0q-5-2-10 0M-1 28q5-4 10 0q-5-2-10 0",
  ),
  // Bald
  hair("M-18 57-22 49Q-24 40-19 34Q-16 42-17 48Z", "M1 25Q13 24 17 35Q10 29 1 25"),
  // A mane
  hair(
    "M-18 55-22 50-27 56C-32 44-29 24-17 19Q-7 10 5 15C20 11 29 27 27 40Q29 49 22 55Q22 38 14 31Q9 28 5 31Q-2 27-9 32Q-17 37-18 55Z",
    "M2 25Q-15 17-24 39Q-17 12 2 25",
    "M-26 50Q-25 63-29 70Q-20 78-10 74H15Q25 72 26 64L24 46Z",
  ),
  // A turban
  hair(
    "M-20 58C-34 44-30 18-12 12Q4 5 17 12C30 20 29 40 22 51Q17 38 5 31Q-12 39-20 58Z",
    "M-25 46Q-11 24 18 14Q-9 28-25 46M9 27Q20 31 25 39Q19 33 9 27",
    "",
    NAVY,
  ),
  // A loose fringe
  hair(
    "M-18 56-22 50C-30 36-25 15-2 14C20 11 30 28 22 50Q21 39 13 35L10 29Q7 39-4 43L-2 38Q-9 43-16 43Z",
    "M6 20Q-11 19-19 35Q-8 23 6 20",
  ),
  // A bob
  hair(
    "M-8 73C-24 78-31 68-29 48C-29 22-14 15 1 15S28 24 28 48Q31 70 17 74Q24 60 20 42Q2 39-15 42Q-20 62-8 73Z",
    "M-20 33Q0 17 22 32Q0 24-20 33",
    "M-22 50V73Q0 78 22 73V50Z",
  ),
  // Long waves
  hair(
    "M11 28C4 39-10 35-15 48C-20 60-11 68-14 78S-8 96-20 103C-34 105-38 92-33 84C-40 72-29 64-31 52C-34 28-18 12 2 15C20 12 29 30 26 46L22 56Q22 36 11 28Z",
    "M7 21C-6 19-22 29-25 46C-18 31-6 24 7 21M-24 56Q-20 66-25 77Q-17 67-24 56",
    "M-20 40H25C31 54 26 60 30 70S28 92 14 92H-20Z",
  ),
  // A high bun
  hair(
    "M-19 55-22 49C-29 30-16 18 0 18S28 29 22 49Q20 34 7 29C-2 38-16 37-19 55Z",
    "M3 24Q-14 25-21 40Q-12 29 3 24M-14 17Q-8 9 1 13Q-7 12-14 17",
    "M-15 24C-27 5 9 2 7 21Z",
  ),
  // A halo of curls
  hair(
    "M-19 54-24 46C-27 6 29 6 23 48Q20 31 3 31T-19 54Z",
    "M-4 17q5-4 10 0q-5-2-10 0M10 23q5-4 10 0q-5-2-10 0M-19 24q5-4 10 0q-5-2-10 0",
    "M-20 70Q-31 70-32 61Q-40 56-36 46Q-41 37-34 30Q-34 19-24 17Q-19 9-9 11Q0 6 9 11Q19 9 24 17Q34 19 33 29Q40 36 35 45Q38 55 31 60Q29 70 18 70Z",
  ),
  // Long and straight
  hair(
    "M5 28Q-14 36-17 54C-17 72-11 88-18 110Q-30 106-32 95C-28 70-32 52-27 35C-22 16-6 14 3 16C22 13 28 34 27 52S31 84 29 96Q27 104 20 108C15 88 24 70 21 52Q18 35 5 28Z",
    "M0 21Q-21 26-24 52Q-17 29 0 21",
    "M-22 40H23V98H-22Z",
  ),
  // A pixie cut
  hair(
    "M-16 59-22 49C-31 38-26 16-6 15C14 9 31 24 22 52Q21 38 14 31C8 41-6 43-16 45Q-18 52-16 59Z",
    "M12 21Q-6 19-20 37Q-4 24 12 21M10 28Q2 36-9 38Q1 33 10 28",
  ),
  // A low chignon
  hair(
    "M-20 53-24 52C-31 30-18 16 0 16S29 28 22 52Q21 36 10 29C6 38-3 34-7 41S-16 43-20 53Z",
    "M6 22C-2 30-10 24-15 34C-8 27 0 33 6 22",
    "M-22 52C-40 52-39 80-21 79Q-13 79-10 72Z",
  ),
  // A headscarf
  hair(
    "M3 16C-22 14-31 34-29 58Q-28 76-20 86L-30 97Q-4 122 27 96L18 86C32 70 33 18 3 16ZM4 32C16 33 22 44 21 58Q19 76 4 83Q-15 77-17 57C-17 42-8 33 4 32Z",
    "M-22 52C-20 22 16 16 24 42C14 20-16 26-22 52M-22 74Q-8 96 17 84Q-8 92-22 74",
    "",
    WINE,
    WINE,
  ),
];

/** @type {Shape} */
const ROUND_GLASSES = [
  "var(--gold-dark)",
  `${dot(-6, 53, 7.5) + dot(14.5, 53, 7)}M1.5 52q3-2 6 0M-13.5 52-21 50`,
  1.2,
];
/** @type {Shape} */
const DARK_GLASSES = [BLACK, "M-21 50-13 49H1Q2 59-6 59T-13 49M1 51H8M8 49H22Q22 59 15 59T8 49", 1.6];
const WHISKERS = "M4.5 66Q12 64 15 72Q9 69 4.5 69Q0 69-7 72Q-4 64 4.5 66Z";
/** @type {Shape} */
const BEARD = [
  HAIR,
  `M-18 52Q-15 66-5 68Q-6 77 4 77T14 68Q20 66 22.5 55C24 76 16 89 4 89S-21 76-20 53Z${WHISKERS}`,
];
/** @type {Shape} */
const PEARLS = [IVORY, dot(-21, 63, 2.6) + dot(22.5, 64, 2)];

/** @type {Shape[][]} */
export const EXTRAS = [
  [],
  [ROUND_GLASSES],
  [DARK_GLASSES],
  [[HAIR, WHISKERS]],
  [BEARD],
  [[HAIR, `${WHISKERS}M15 70Q15 86 4 87Q-7 86-7 70H-5Q-5 78 4 78T13 70Z`]],
  [
    [
      SHADE,
      `M-18 56Q-15 66-5 68Q-5 77 4 77T14 68Q19 67 22 58Q21 74 11 83Q4 85-2 83Q-18 77-18 56Z${WHISKERS}`,
    ],
  ],
  [BEARD, ROUND_GLASSES],
  [PEARLS],
  [[GOLD, "M-21 60l3 10-3 6-3-6ZM22.5 62l2.5 8-2.5 6-2-6Z"]],
  [[GOLD, `${dot(-21, 67, 5.5)}M22 62c6 2 4 12-2 10`, 1.5]],
  [
    [IVORY, "M-21 29q7-5 8 3q8 2 2 8q0 8-7 4q-7 4-8-4q-5-7 2-8Z"],
    [GOLD, dot(-18.5, 37, 2)],
  ],
];

/** @type {Shape} */
const BOW = [BLACK, "M0 94-8 91Q-10 96-8 101L0 98H4L11 101Q13 96 11 91L4 94Z"];

/** @param {string} cloth @param {string} lapels @param {string} [shirt] @returns {Shape[]} */
const jacket = (cloth, lapels, shirt = IVORY) => [
  [cloth, "M-14 84C-20 92-42 93-56 105V128H56V105C42 95 20 94 13 85L2 100Z"],
  [lapels, "M-14 84-25 97-20 101-25 104-9 128H12L25 104 20 101 24 97 13 85 2 100Z"],
  [shirt, "M-13 81Q-6 90 2 92Q9 90 12 83Q17 104 2 127Q-16 104-13 81Z"],
];
const HIGH_COLLAR = "M-13 83Q2 93 12 85L14 92C22 97 42 96 47 108V128H-47V108C-42 95-22 96-15 90Z";

/** @type {Shape[][]} */
export const DRESSES = [
  [...jacket(BLACK, SHEEN), BOW],
  [...jacket("var(--paper-dark)", SHADE), BOW],
  [...jacket(WINE, BLACK), BOW],
  [...jacket(NAVY, SHEEN), [WINE, "M-2 92H6L4 98 7 117 2 127-4 117 0 98Z"]],
  [
    [NAVY, HIGH_COLLAR],
    [GOLD, "M-14 90Q2 100 13 92M2 89V96M2 103v1M2 111v1M2 119v1", 1.6],
  ],
  jacket("var(--slate)", SHEEN, BLACK),
  [
    [BLACK, "M-23 95Q-16 108 2 114Q18 108 23 96L36 100V128H-36V99Z"],
    [IVORY, [-13, -11, -8, -4, 1, 6, 10, 12.5, 14].map((x) => dot(x, 104 - (x - 0.5) ** 2 / 17, 2)).join("")],
  ],
  [
    [JADE, "M-12 90H12Q18 108 32 118V128H-32V118Q-18 108-12 90Z"],
    [GOLD, "M-12 86Q1 93 11 87L13 91Q1 99-14 91Z"],
  ],
  [
    [ROUGE, HIGH_COLLAR],
    [GOLD, "M-13 83Q0 88 3 96Q6 88 12 85M3 96Q-4 106-24 108M-9 101l3 6", 1.2],
  ],
  [
    [NAVY, "M13 92Q40 96 47 108V128H-34V110Q0 110 13 92Z"],
    [GOLD, "M12 91 17 94Q2 113-34 114V110Q-2 109 12 91Z"],
  ],
  [
    [WINE, "M-30 106Q-10 102 2 110Q12 102 30 106V128H-30Z"],
    [
      BLACK,
      "M-18 92C-34 90-50 100-52 112L-14 128Q-24 108-18 92M17 93C34 91 50 100 52 112L16 128Q24 108 17 93",
    ],
    [GOLD, "M-13 90 2 99 12 91M2 99l2 3-2 3-2-3Z", 1.1],
  ],
];
