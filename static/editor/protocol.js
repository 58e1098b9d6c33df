// The JSON that the editor exchanges with the server when it saves, and when it polls.

/**
 * One command, as `services/toolsets/commands` defines them. A form with `data-submits` adds its
 * fields to these, and a control adds the JSON in its `data-members`.
 * @typedef {object} Command
 * @property {string} action What to do, such as "set", "rename" or "undo".
 * @property {string} [pointer] The JSON pointer of the value to change.
 * @property {string} [text] What a text control now shows.
 * @property {string | boolean} [value] What any other control is now set to.
 * @property {string} [codec] How the server turns the text into a value.
 * @property {string} [base] The stored value that was edited, by which the server finds conflicts.
 * @property {string} [seen] The fingerprint of the field, as the page shows it.
 * @property {string[]} [steps] Edits to replay, encoded by the server.
 * @property {Record<string, string>} [variants] Which variant the page shows at each pointer.
 */

/**
 * `redraw` says whether the reply should hold the form as well as the side panels.
 * @typedef {Command & { redraw: boolean }} SaveRequest
 */

/**
 * @typedef {object} SaveReply
 * @property {string} html The parts of the page that have changed.
 * @property {string} base The base for this control's next edit.
 * @property {string | null} undo The encoded edit that reverses this one, if anything changed.
 * @property {Record<string, string>} fingerprints New fingerprints of fields, by their old ones.
 * @property {[from: string, to: string] | null} moved The ids of a renamed field.
 * @property {string | null} reveal The address of a control that should get the focus, on this
 *   page or another.
 * @property {string | null} notice As HTML, what an undo changed outside this page.
 * @property {string | null} listed The version of the tool list, which the next request sends back.
 */

/**
 * Why the server did not store an action.
 * @typedef {object} Refusal
 * @property {string} message The reason, as HTML.
 * @property {{ text: string, base: string } | null} [theirs] A colleague's conflicting text, and
 *   the base with which sending again would replace it.
 */

/**
 * @typedef {object} PollReply
 * @property {string} draft_version Changes with every edit of the toolset.
 * @property {Record<string, string[]>} people Other people's names, by the tool that they are in.
 */

/**
 * @typedef {object} UpdateReply
 * @property {string} html The parts of the page that other people's edits may have changed.
 * @property {boolean} redraw Whether the form is among them.
 * @property {string} listed The version of the tool list.
 */

export {};
