/** The shapes of what the server sends: see docs/protocol.md. Amounts are hundredths of a chip. */

/**
 * @typedef {"player" | "banker"} Side
 * @typedef {Side | "tie"} Winner
 * @typedef {"left" | "right" | "top" | "bottom"} Edge
 * @typedef {Record<string, number>} Bets
 * @typedef {{type: string} & Record<string, any>} Message
 * @typedef {{call: string} & Record<string, any>} Call
 * @typedef {{player: string[], banker: string[]}} Cards
 * @typedef {{bet: string, stake: number, returned: number, commission: number}} Wager
 * @typedef {Wager & {seat: number, tag: number, owed: number, dealer: "low" | "high"}} Payout
 * @typedef {Cards & {hand: number, winner: Winner, pairs: Side[]}} Played
 * @typedef {Played & {payouts: Payout[], winning_bets: string[]}} Result
 * @typedef {{side: Side, index: number, tag: number, until: number | null, face: string | null}} Squeeze
 * @typedef {{tag: number, name: string, looks?: string, seat: number | null}} Speaker
 * @typedef {Speaker & {text: string, reaction: string | null, at: number}} ChatLine
 * @typedef {{card: string, count: number}} Burn
 * @typedef {{cards_left: number, cut_card: boolean, last_hand: boolean, burn: Burn | null}} Supply
 * @typedef {Played & {bets: Wager[], reversed: boolean}} OwnHand
 * @typedef {{has_sat: boolean, entered: boolean, last_played: OwnHand | null}} Past
 * @typedef {Past & {tag: number, name: string, stack: number | null, net: number, played_ms: number}} Own
 */

/**
 * @typedef {object} Offer
 * @property {string} bet
 * @property {string} name
 * @property {number} pays
 * @property {{when: string, pays: number}[]} lines
 * @property {number} commission_percent
 * @property {number} minimum
 * @property {number} maximum
 */

/**
 * @typedef {object} Settings
 * @property {string} slug
 * @property {string} name
 * @property {boolean} rehearsal
 * @property {boolean} company_allowed
 * @property {boolean} fresh_stacks
 * @property {boolean} locked
 * @property {boolean} closing
 * @property {boolean} commission_boxes
 * @property {{slug: string, name: string} | null} night
 * @property {number} stack
 * @property {number} minimum
 * @property {number} maximum
 * @property {number} betting_seconds
 * @property {number} pace
 * @property {"holder" | "largest" | "off"} squeeze
 * @property {Offer[]} bets
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} [looks]
 * @property {number} tag
 * @property {string | null} house
 * @property {number} stack
 * @property {number} owed
 * @property {Bets} bets
 * @property {boolean} ready
 * @property {boolean} away
 * @property {boolean} expected
 * @property {number | null} stands_at
 * @property {boolean} sitting_out
 * @property {boolean} leaving
 * @property {boolean} squeezes
 */

/**
 * @typedef {{col: number, row: number}} Cell
 * @typedef {"red" | "blue"} Colour
 * @typedef {"big_eye" | "small" | "cockroach"} DerivedRoad
 * @typedef {Cell & {side: Side, ties: number, pairs: Side[]}} BigMark
 * @typedef {Cell & {colour: Colour}} DerivedMark
 */

/**
 * @typedef {object} Roads
 * @property {(Cell & Played)[]} bead
 * @property {BigMark[]} big
 * @property {DerivedMark[]} big_eye
 * @property {DerivedMark[]} small
 * @property {DerivedMark[]} cockroach
 * @property {Record<Side, Record<DerivedRoad, Colour | null>>} ask
 * @property {Record<string, number>} counts
 */

/**
 * A snapshot, kept up to date by events.
 * @typedef {object} State
 * @property {number} version
 * @property {number} now
 * @property {string} build
 * @property {Settings} table
 * @property {number} hand
 * @property {"betting" | "dealing" | "paying" | "shuffling" | "waiting" | "closed"} phase
 * @property {number | null} closes_at
 * @property {number | null} draw_by
 * @property {number | null} cut_by
 * @property {boolean} paused
 * @property {{number: number, seat: number | null, commitment: string}} shoe
 * @property {import("./fairness/witness.js").Seal | null} seal
 * @property {{hands: number, hands_left: number} | null} tournament
 * @property {{tag: number, name: string}[]} queue
 * @property {{text: string, at: number} | null} announcement
 * @property {Supply} supply
 * @property {Seat[]} seats
 * @property {Call[]} calls
 * @property {Squeeze | null} squeeze
 * @property {Roads} roads
 * @property {number} watchers
 * @property {ChatLine[]} chat
 * @property {Cards} cards
 * @property {Record<Side, number>} dealt
 * @property {Result | null} result
 * @property {{seat: number | null, claim?: string | null, elsewhere?: string | null} & Partial<Own>} you
 */

export {};
