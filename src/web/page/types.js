// The shapes that pass between the page and a table. docs/protocol.md says what each field means.

/**
 * How the page reaches a table: over a socket, or to an engine in the same browser.
 * @typedef {object} Transport
 * @property {(listener: Listener) => void} open
 * @property {(request: TableRequest) => void} send Answered by a frame that repeats the request's `id`.
 * @property {boolean} [isShared] One device is passed around, so secrets wait until their owner holds it.
 * @property {MenuEntry[]} [menu]
 * @property {string} [licences]
 */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame An opening frame may come again at any time, and replaces the story.
 * @property {(status: Status, why?: string) => void} status
 * @property {(text: string) => void} notice Shown until it is dismissed.
 */

/** @typedef {"open" | "connecting" | "closed"} Status */
/** @typedef {{label: string, run: (tools: MenuTools) => unknown}} MenuEntry */

/**
 * @typedef {object} MenuTools
 * @property {(name: string, text: BlobPart, type: string) => void} download
 * @property {(accept: string) => Promise<File[]>} pickFiles
 * @property {(text: string) => Promise<boolean>} confirm
 */

/**
 * @typedef {object} TableRequest
 * @property {number} [id]
 * @property {string} [command]
 * @property {"panel" | "chances" | "story" | "journal" | "completions"} [get]
 * @property {string} [seat]
 * @property {string} [for]
 * @property {number | null} [serial]
 * @property {number} [step]
 * @property {number} [before]
 * @property {string} [line]
 */

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {{code: string, message: string}} [error]
 * @property {GameEvent[]} events
 * @property {Omit<Entry, "events">} [entry]
 * @property {Story} [story]
 * @property {Panel} [panel]
 * @property {{step: number, moves: Record<string, Chances>}} [chances]
 * @property {{name: string, text: string}} [journal]
 * @property {string[]} [completions]
 */

/**
 * @typedef {object} Standing
 * @property {number} [id]
 * @property {Question | null} question
 * @property {string | null} ending
 * @property {Table} table
 * @property {string} [token]
 * @property {About} [about]
 * @property {{url: string, path: string}} [invite]
 */

/** @typedef {Reply & Standing} Frame */

/**
 * @typedef {object} Table
 * @property {number} step
 * @property {boolean} gm
 * @property {string[]} seats
 * @property {string | null} seat
 * @property {boolean} seated
 * @property {Person[]} people
 * @property {boolean} gm_here
 * @property {number | null} serial
 * @property {boolean} may_answer
 * @property {boolean} busy
 * @property {{seconds: number, left: number, paused: boolean} | null} clock
 * @property {boolean} secret
 * @property {string | null} undo
 * @property {boolean} redo
 * @property {string | null} claimed
 * @property {number} device
 * @property {Device[]} [devices]
 */

/** @typedef {{name: string, held: boolean, here: boolean}} Person */
/** @typedef {{number: number, seats: string[], here: boolean, claimed: string | null}} Device */
/** @typedef {{number: number, by: string | null, typed: string | null, events: GameEvent[]}} Entry */
/** @typedef {Entry & {question?: Question | null}} SeenEntry With the question that was open, if this page saw it. */
/** @typedef {{entries: Entry[], more: boolean}} Story */

/** Its other fields depend on its type, and a mod can send anything under any type. */
/** @typedef {{type: string, text: string, to?: string[], [field: string]: any}} GameEvent */

/** @typedef {{id: string, value: number, count?: number}} Piece */
/** @typedef {{value: number, sides: number, dropped?: boolean, rerolled?: boolean, exploded?: boolean}} Die */
/** @typedef {{outcome: string, name?: string, chance: number, open?: number}} Chance */
/** @typedef {{exact: boolean, rows: Chance[]}} Chances */
/** @typedef {{id: string, text: string}} Choice */

/**
 * A question, or an argument of a command.
 * @typedef {object} Question
 * @property {string} id
 * @property {string} text
 * @property {Choice[]} options
 * @property {number} count
 * @property {boolean} optional
 * @property {boolean} free_text
 * @property {string[]} [who]
 * @property {string[]} [to]
 * @property {"word" | "text" | "number" | "name" | "paragraphs"} [kind]
 * @property {number} [min]
 * @property {number} [max]
 * @property {Piece[]} [pieces]
 */

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} name
 * @property {string | null} help
 * @property {boolean} is_move
 * @property {boolean} open
 * @property {string | null} why
 * @property {Question[]} args
 */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string | null} help
 * @property {string | null} credit
 * @property {string | null} opening
 * @property {boolean} has_actors
 * @property {{id: string, help: string | null, value: string}[]} options
 */

/**
 * @typedef {object} Panel
 * @property {number} step
 * @property {About} about
 * @property {string | null} up
 * @property {string[]} status
 * @property {GameEvent[]} sheet
 * @property {Offer[]} offers
 * @property {Offer[]} gm
 * @property {{name: string, usage: string, help: string}[]} engine
 * @property {{id: string, title: string}[]} topics
 */

/**
 * Part of the page that keeps its elements, and so its focus and what was typed, while the game changes.
 * @typedef {{element: HTMLElement, update?: () => void}} View
 */
