/**
 * Run in the table's page: everything that scrolls, overlaps, is cut off or is too small to tap.
 * While a sheet is open, only that is measured, and it may scroll up and down.
 */
(smallestTarget) => {
  const SOLID =
    ".hand .card, .held, .chip, .ring, .shoe, .takings, .road > *, .flags p, .ask, .count b, .icon, .way-in img";
  const PLATES =
    ".spot, .button, .small, .offer, .plaque, .note, .seat :is(.medal, .who, .status), .coach, .tiles > *, .list > *, kbd";
  const ROUND = ".chip, .ring, .medal";
  const MAY_BE_SHORTENED =
    ".who bdi, .squeezer bdi, .legend bdi, .where, .log, #menu-title, #welcome-title, .places bdi, .tv .plaque p";
  const HEAPS = ".seat, .staked, .squeezing, .tool";
  // A tip floats over the room, but never over what it teaches.
  const TAUGHT = ".hand .card, .side h2, .said, .help, .ring, .spot .name, .spot .pays, .ready, .rack";
  const SLACK = 1;
  const sheet = document.querySelector("dialog:modal");
  sheet?.scrollTo(0, 0);
  const root = sheet ?? document.body;
  const veiled = document.querySelector(".veil")?.checkVisibility();
  const faults = new Set();

  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    // The veil hides the room from a guest who is squeezing, but for their cards and their own rail.
    !(veiled && element.closest(".table, .spots, .board, .flags, .shoe-seal")) &&
    !element.closest(".unseen, .felt, .log, .road * *, .bubble") &&
    element.getBoundingClientRect().width > 1;
  const name = (element) => {
    const seat = element.closest("[data-seat], [data-stakes]")?.dataset;
    const what = element.getAttribute("class") ?? element.tagName;
    return `${what} "${element.textContent.trim().slice(0, 24)}" ${seat?.seat ?? seat?.stakes ?? ""}`;
  };
  const spills = (box, room) =>
    Math.max(room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom) >
    SLACK;
  const ofAnyHeight = ({ left, right }) => ({ left, right, top: -Infinity, bottom: Infinity });
  const common = (a, b) => {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
  };

  const things = [...root.querySelectorAll(`${SOLID}, ${PLATES}`)].filter(seen).map((element) => {
    // A road shows only its newest marks.
    const frame = element.closest(".road") ?? element;
    const box = common(element.getBoundingClientRect(), frame.getBoundingClientRect());
    return { element, box, round: element.matches(ROUND) };
  });

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !seen(element) || element.closest("svg")) continue;
    if (getComputedStyle(element).fontSize === "0px") continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its ink.
      const ink = parseFloat(getComputedStyle(element).fontSize) * 0.4;
      let box = { left, right, top: (top + bottom) / 2 - ink, bottom: (top + bottom) / 2 + ink };
      for (let holder = element; holder !== document.body; holder = holder.parentElement) {
        const clips = getComputedStyle(holder).overflow !== "visible";
        const room =
          holder === sheet ? ofAnyHeight(sheet.getBoundingClientRect()) : holder.getBoundingClientRect();
        if (!(clips || holder.matches(`${PLATES}, .chip, .call`)) || !spills(box, room)) continue;
        if (clips) box = common(box, room);
        if (!element.closest(MAY_BE_SHORTENED)) faults.add(`${name(element)} does not fit ${name(holder)}`);
      }
      things.push({ element, box, text: true });
    }
  }

  /** A round thing is a point with a radius, and any other a box with none. */
  const core = ({ box, round }) => {
    const radius = round ? (box.right - box.left) / 2 : 0;
    const { left, right, top, bottom } = box;
    return { left: left + radius, right: right - radius, top: top + radius, bottom: bottom - radius, radius };
  };
  const depth = (a, b) => {
    const { left, right, top, bottom } = common(a, b);
    const [x, y] = [left - right, top - bottom];
    return a.radius + b.radius - (x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y));
  };
  const belongTogether = (a, b) =>
    (!a.text && a.element.contains(b.element)) ||
    (a.text && a.element === b.element) ||
    // These are drawn one over another: a badge on a portrait, a seat's piles, a name on a card.
    (!(a.text && b.text) && a.element.closest(HEAPS)?.contains(b.element)) ||
    (a.element.closest(".coach") && !b.element.closest(`.coach, ${TAUGHT}`)) ||
    // One is pinned to the edge of Ready, and must keep clear only of the word.
    (a.element.closest(".coach") && b.element.matches(".ready") && !b.text) ||
    // The shoe stands at its holder's elbow.
    (a.element.matches(".shoe") && b.element.matches(`[data-seat="${a.element.dataset.seat}"] .medal`));

  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (const thing of things) thing.core = core(thing);
  things.forEach((a, index) => {
    if (spills(a.box, sheet ? ofAnyHeight(screen) : screen))
      faults.add(`${name(a.element)} is off the screen`);
    for (const b of things.slice(index + 1)) {
      const deep = depth(a.core, b.core);
      if (deep > SLACK && !belongTogether(a, b) && !belongTogether(b, a)) {
        faults.add(`${name(a.element)} overlaps ${name(b.element)} by ${Math.round(deep)}`);
      }
    }
  });

  if (sheet) return [...faults];

  for (const target of [...document.querySelectorAll("button, a, .rack label")].filter(seen)) {
    if (target.closest("[inert]")) continue;
    const { x, y, width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < smallestTarget - 0.5)
      faults.add(`${name(target)} is ${width} by ${height}`);
    const layers = document.elementsFromPoint(x + width / 2, y + height / 2);
    if (!target.contains(layers.find((layer) => !layer.matches(".tap-guard")))) {
      faults.add(`${name(target)} is covered`);
    }
  }
  for (const frame of document.querySelectorAll("html, body")) {
    if (frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight) {
      faults.add(`${frame.tagName} holds more than it shows`);
    }
  }
  return [...faults];
};
