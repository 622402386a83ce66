/** A trainee's score, and a weight for each cell of the chart that needs practice. */

/** @typedef {{asked: number, right: number, run: number, weak: Record<string, number>}} Score */

const MISS_WEIGHS = 4;
const HEAVIEST = 16;

/** @type {Score} */
export const FRESH = { asked: 0, right: 0, run: 0, weak: {} };

/**
 * A miss adds to a topic's weight, and a right answer halves it.
 * @param {Score} score
 * @param {string | undefined} topic
 * @param {boolean} right
 * @returns {Score}
 */
export function marked(score, topic, right) {
  const weak = { ...score.weak };
  if (topic) {
    const weight = weak[topic] ?? 0;
    weak[topic] = right ? Math.floor(weight / 2) : Math.min(weight + MISS_WEIGHS, HEAVIEST);
    if (!weak[topic]) delete weak[topic];
  }
  return { asked: score.asked + 1, right: score.right + Number(right), run: right ? score.run + 1 : 0, weak };
}

/**
 * How many right answers take a weight away.
 * @param {number} weight
 */
export const answersToClear = (weight) => Math.floor(Math.log2(weight)) + 1;

/**
 * What is sound in a stored score. The server would refuse the rest at every hand.
 * @param {any} stored
 * @param {string[]} topics
 * @returns {Score}
 */
export function restored(stored, topics) {
  const count = (/** @type {any} */ value) => (Number.isSafeInteger(value) && value > 0 ? value : 0);
  const weights = topics.map((topic) => [topic, Math.min(count(stored.weak?.[topic]), HEAVIEST)]);
  const weak = Object.fromEntries(weights.filter(([, weight]) => weight));
  return { asked: count(stored.asked), right: count(stored.right), run: count(stored.run), weak };
}
