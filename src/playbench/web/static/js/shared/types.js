/**
 * What the server sends. `web/documents.py` makes these.
 *
 * @typedef {{area: string, label: string, across: number, down: number, svg: string}} Panel
 * @typedef {{move: string, kind: string, label: string, note: string, is_button: boolean, is_minor: boolean,
 *   asks_first: boolean}} Choice
 * @typedef {[faces: number[], choice: number | null]} Option One way in which a picker's dials can stand.
 * @typedef {[text: string, seat: number]} Line
 * @typedef {{finished: boolean, scores: number[], winners: number[], parts: [string, number[]][]}} Result
 *
 * @typedef {object} Frame One moment of the game, as one seat knows it.
 * @property {Panel[]} panels
 * @property {Record<string, string>} stamps
 * @property {{text?: string, fields?: Record<string, unknown>, key?: Record<string, unknown>} | null} facts For a game with no art.
 * @property {Choice[]} choices
 * @property {Record<string, Option[]>} [pickers]
 * @property {string} prompt
 * @property {number} pause
 * @property {number[]} waiting
 * @property {number | null} decision
 * @property {number | null} undo
 * @property {Line[]} log
 * @property {Result | null} result
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} colour
 * @property {string | null} bot
 * @property {boolean} is_person
 * @property {boolean} is_open
 * @property {boolean} is_connected
 *
 * @typedef {object} Company
 * @property {string} game
 * @property {string} title
 * @property {string[]} primer
 * @property {Record<string, string>} colours
 * @property {Seat[]} seats
 * @property {string | null} rematch
 * @property {boolean} is_stuck
 */

export const SPECTATOR = -1;
