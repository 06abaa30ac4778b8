// A guest who has been told her table is moved only after a yes, and the move is named so that she can be told.
/** @import { NamedMove } from "./views.js" */
import { count, el } from "./kit.js";
import { attempt, button, card, close, hint, open } from "./phone.js";

const WOULD_MOVE = 428;
const MOST_NAMED = 24;

/** @param {NamedMove[]} moves */
function named(moves) {
  const rows = moves
    .slice(0, MOST_NAMED)
    .map((move) => el(".row", el("span", move.name), el("b.gold", `from table ${move.old} to table ${move.new}`)));
  return [el("", rows), moves.length > MOST_NAMED && hint(`And ${moves.length - MOST_NAMED} more.`)];
}

/**
 * Send a command, and ask first if it would move anyone. The answer is nothing if it was not carried out.
 * @param {string} url
 * @param {object} body
 * @param {number} [patienceMs]
 * @returns {Promise<object | undefined>}
 */
export const command = (url, body, patienceMs) => askingBeforeMoves((agreed) => [url, { ...body, agreed }], patienceMs);

/**
 * @param {(agreed?: string) => [string, object]} request its address and body, with her yes if she has given one
 * @param {number} [patienceMs]
 * @param {string} [given] that yes
 * @returns {Promise<object | undefined>}
 */
export function askingBeforeMoves(request, patienceMs, given) {
  /** @param {{ moves: NamedMove[], yes: string }} refusal */
  const askFirst = ({ moves, yes }) =>
    new Promise((answered) => {
      const one = moves.length === 1;
      function agree() {
        answered(askingBeforeMoves(request, patienceMs, yes));
        close();
      }
      const question = () => [
        el("p", one ? "She has a table already, so tell her first." : "They have tables already, so tell them first."),
        named(moves),
        button(".main", one ? "Move her" : "Move them", agree),
        button("", "Change nothing", close),
      ];
      open(`Move ${count(moves.length, "guest")}?`, question, () => answered(undefined));
    });
  return attempt(...request(given), { [WOULD_MOVE]: askFirst }, { patienceMs });
}

/** @param {NamedMove[]} moves those that the first bell made */
export const calledOut = (moves) =>
  moves.length > 0 && card("Moved at the start", hint("See that each has gone to her new table."), named(moves));
