/** What this browser saw of a table's last few shoes, to hold their records against. Pure. */

/** @import { Heard } from "../net/connection.js" */
/** @import { State } from "../state/table.js" */
/** @import { Cards, HeldCard, Seal, Side } from "../types.js" */

/**
 * @typedef {[side: Side, index: number, card: string]} Sighting
 * @typedef {object} Verdict
 * @property {"checked" | "differs" | "live" | "rehearsal"} status
 * @property {string[]} differences
 * @property {number} seen How many of the shoe's cards this browser saw.
 * @property {boolean} contributed Whether this browser's contribution is in the record.
 */

/**
 * Nothing that the house has shown is ever overwritten, so each list has every version of it.
 * @typedef {object} Remembered
 * @property {number} number
 * @property {number} version The table's, when something was last learned.
 * @property {boolean} rehearsal
 * @property {boolean} ended
 * @property {string[]} commitments
 * @property {Seal[]} seals
 * @property {string[]} burns
 * @property {Record<string, Sighting[]>} cards By hand.
 * @property {Record<string, string[]>} winners By hand.
 * @property {string} [offer] Sent as a contribution, whether or not an answer came.
 * @property {string | null} contribution
 * @property {number | null} cut
 * @property {Verdict | null} verdict
 */

/** @typedef {{shoes: Remembered[]} | null} Memory */

const SHOES_KEPT = 5;

/** @param {unknown} a @param {unknown} b */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @template T @param {T[]} known @param {T[]} shown */
const noted = (known, shown) =>
  shown.reduce((all, item) => (all.some((old) => alike(old, item)) ? all : [...all, item]), known);

/** @template T @param {Record<string, T[]>} known @param {number} hand @param {T[]} shown */
const notedIn = (known, hand, shown) =>
  shown.length ? { ...known, [hand]: noted(known[hand] ?? [], shown) } : known;

/** @param {Memory} memory */
const shoesOf = (memory) => memory?.shoes ?? [];

/** @param {number} number @param {State} state */
const hasEnded = (number, state) => number < state.shoe.number || state.phase === "closed";

/** @param {Heard} message @param {State} state @returns {Sighting[]} */
function faces(message, state) {
  /** @type {(cards?: Cards) => Sighting[]} */
  const laid = (cards) =>
    /** @type {Side[]} */ (["player", "banker"]).flatMap((side) =>
      (cards?.[side] ?? []).map((card, index) => [side, index, card]),
    );
  /** @type {(held: HeldCard | null) => Sighting[]} */
  const lifted = (held) => (held?.face ? [[held.side, held.index, held.face]] : []);
  if (message.type === "snapshot") return [...laid(message.cards), ...lifted(message.squeeze)];
  if (message.type === "squeeze") return lifted(message);
  if (message.type === "result") return laid(message);
  return message.type === "card" ? laid(state.cards) : [];
}

/**
 * A table only goes forward. One that has gone back was restored from a backup, or is another
 * table under the old name, and its shoes are not the ones that were remembered.
 * @param {Remembered[]} shoes @param {State} state @param {string} commitment
 */
function ofThisTable(shoes, { shoe: { number }, version, hand }, commitment) {
  if (shoes.some((shoe) => shoe.number === number && shoe.commitments.includes(commitment))) {
    return shoes.filter((shoe) => shoe.number <= number);
  }
  const ahead = (/** @type {Remembered} */ shoe) =>
    shoe.number > number ||
    shoe.version >= version ||
    Object.keys(shoe.cards).some((seen) => Number(seen) > hand);
  return shoes.some(ahead) ? [] : shoes;
}

/**
 * The memory after one message: the same object if that showed nothing new.
 * @param {Memory} memory @param {Heard} message @param {State} state After the message. @returns {Memory}
 */
export function witnessed(memory, message, state) {
  if (!("version" in message)) return memory;
  const { number, commitment } = state.shoe;
  const before = shoesOf(memory);
  const shoes = message.type === "snapshot" ? ofThisTable(before, state, commitment) : before;
  const old = shoes.find((shoe) => shoe.number === number) ?? {
    number,
    version: 0,
    rehearsal: state.table.rehearsal && number === 1,
    ended: false,
    commitments: [],
    seals: [],
    burns: [],
    cards: {},
    winners: {},
    contribution: null,
    cut: null,
    verdict: null,
  };
  // From the message, since between two shoes the state may still hold the last one's.
  const seal = "seal" in message ? message.seal : null;
  const supply = "supply" in message ? message.supply : null;
  const result = message.type === "snapshot" ? message.result : message.type === "result" && message;
  const now = {
    ...old,
    ended: message.type === "table_closed" || shoes.some((shoe) => shoe.number > number),
    commitments: noted(old.commitments, [commitment]),
    seals: noted(old.seals, seal ? [seal] : []),
    burns: noted(old.burns, supply?.burn ? [supply.burn.card] : []),
    cards: notedIn(old.cards, state.hand, faces(message, state)),
    winners: notedIn(old.winners, state.hand, result ? [result.winner] : []),
  };
  if (alike(old, now) && shoes.length === before.length) return memory;
  const earlier = shoes.filter((shoe) => shoe.number < number).map((shoe) => ({ ...shoe, ended: true }));
  const later = shoes.filter((shoe) => shoe.number > number);
  return { shoes: [...earlier, { ...now, version: state.version }, ...later].slice(-SHOES_KEPT) };
}

/** @param {Memory} memory @param {number} number */
export const rememberedShoe = (memory, number) =>
  shoesOf(memory).find((shoe) => shoe.number === number) ?? null;

/** @param {Memory} memory @param {number} number @param {Partial<Remembered>} fields @returns {Memory} */
function amended(memory, number, fields) {
  const old = rememberedShoe(memory, number);
  if (!old || alike(old, { ...old, ...fields })) return memory;
  return { shoes: shoesOf(memory).map((shoe) => (shoe === old ? { ...old, ...fields } : shoe)) };
}

/** 32 random bytes, in hex. */
export const newEntropy = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** @param {Memory} memory @param {number} number */
export const contribution = (memory, number) => rememberedShoe(memory, number)?.contribution ?? null;

/** @param {Memory} memory @param {number} number */
export const offer = (memory, number) => rememberedShoe(memory, number)?.offer ?? null;

/** @param {Memory} memory @param {number} number @param {string} hex */
export const withOffer = (memory, number, hex) => amended(memory, number, { offer: hex });

/**
 * Only once the table has said `ok`.
 * @param {Memory} memory
 * @param {number} number
 * @param {string} hex
 */
export const withContribution = (memory, number, hex) =>
  amended(memory, number, { contribution: hex.toLowerCase() });

/**
 * Only once the table has said `ok`.
 * @param {Memory} memory
 * @param {number} number
 * @param {number} position
 */
export const withCut = (memory, number, position) => amended(memory, number, { cut: position });

/**
 * The numbers of the shoes that have ended and have no verdict.
 * @param {Memory} memory
 * @param {State} state
 */
export const unchecked = (memory, state) =>
  shoesOf(memory)
    .filter((shoe) => !shoe.verdict && hasEnded(shoe.number, state))
    .map((shoe) => shoe.number);

/**
 * A live shoe has yet to be judged.
 * @param {Memory} memory
 * @param {number} number
 * @param {Verdict} verdict
 */
export const withVerdict = (memory, number, verdict) =>
  verdict.status === "live" ? memory : amended(memory, number, { verdict });

/** @param {Memory} memory @returns {(Verdict & {shoe: number}) | null} */
export function latestVerdict(memory) {
  const judged = shoesOf(memory).findLast((shoe) => shoe.verdict);
  return judged?.verdict ? { ...judged.verdict, shoe: judged.number } : null;
}
