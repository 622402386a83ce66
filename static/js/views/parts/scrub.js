/**
 * A move between two transforms that the page drives by hand. Setting a style on every frame would have
 * the browser sort all the page's layers again, and winding a paused animation does not.
 */

export class Scrub {
  #motion;

  /** @param {Element} element @param {string} from @param {string} to */
  constructor(element, from, to) {
    this.#motion = new Animation(
      new KeyframeEffect(element, { transform: [from, to] }, { duration: 1000, fill: "both" }),
    );
  }

  /** @param {number} share From 0 to 1. */
  to(share) {
    this.#motion.currentTime = 1000 * share;
  }

  end() {
    this.#motion.cancel();
  }
}
