// The JSON that the editor exchanges with the server when it saves.

/**
 * One action. A form with `data-submits` adds its own fields to these.
 * @typedef {object} SaveRequest
 * @property {string} action What to do, such as "set", "rename" or "undo".
 * @property {boolean} redraw Whether the reply should hold the form as well as the side panels.
 * @property {string} [pointer] The JSON pointer of the value to change.
 * @property {string} [text] What the control now shows.
 * @property {string} [codec] How the server turns the text into a value.
 * @property {string} [base] The stored value that was edited, by which the server finds conflicts.
 * @property {string[]} [steps] Edits to replay, encoded by the server.
 * @property {Record<string, string>} [variants] Which variant the page shows at each pointer.
 */

/**
 * @typedef {object} SaveReply
 * @property {string} html The parts of the page that have changed.
 * @property {string} base The base for this control's next edit.
 * @property {string | null} undo The edit that reverses this one, if anything changed.
 * @property {[from: string, to: string]} [moved] The ids of a renamed field.
 * @property {string} [reveal] The address of a control that should get the focus.
 * @property {string} [listed] The version of the tool list, which the next request sends back.
 */

/**
 * Why the server did not store an action.
 * @typedef {object} Refusal
 * @property {string} message The reason, as HTML.
 * @property {{ text: string, base: string } | null} [theirs] A colleague's conflicting text, and
 *   the base with which sending again would replace it.
 */

export {};
