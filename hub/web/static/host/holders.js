// The host says who holds the clothespin, or who rolled the first Bunco, because typed Buncos have no order.
/** @import { ConsoleView, Somebody } from "../views.js" */
import { el, redraw } from "../kit.js";
import { button, closing, hint, matches, open, say, toggle } from "../phone.js";
import { hub, send, sending } from "./hub.js";

/** @typedef {"clothespin" | "first_bunco"} End */

const WORDS = {
  clothespin: { question: "Who holds the clothespin?", answer: "holds the clothespin", which: "last" },
  first_bunco: { question: "Who rolled the first Bunco?", answer: "rolled the first Bunco", which: "first" },
};
const MOST_NAMES = 16;

/**
 * @param {End} end
 * @param {Somebody} player
 */
async function name(end, player) {
  const { said, id, in_doubt } = hub.view.prize_notes[end];
  if (id === player.id && !in_doubt.length) return true;
  const done = await send("name_holder", { end, player: player.id });
  const undo = sending("take_back_holder", { end, said: said + 1 });
  if (done) say(`${player.name} ${WORDS[end].answer}.`, { undo });
  return done;
}

/** @param {End} end */
const why = (end) => hint(`Typed results do not say whose Bunco came ${WORDS[end].which}.`);

/**
 * Anyone can be named. Those whose Buncos are in doubt come first.
 * @param {End} end
 */
export function chooseHolder(end) {
  let search = "";
  /** @param {{ target: HTMLInputElement }} event */
  function onInput({ target }) {
    search = target.value;
    redraw();
  }
  open(WORDS[end].question, () => {
    const { id: holder, in_doubt } = hub.view.prize_notes[end];
    const listed = new Set(in_doubt.map(({ id }) => id));
    const others = hub.view.players.filter(({ id, present }) => (present || id === holder) && !listed.has(id));
    const everyone = [...in_doubt, ...others.map(({ id, label }) => ({ id, name: label }))];
    const found = everyone.filter((player) => matches(player.name, search));
    /** @param {Somebody} player */
    const pick = (player) => {
      const holds = player.id === holder && !in_doubt.length;
      return toggle(
        listed.has(player.id) ? ".alarm" : "",
        player.name,
        holds,
        closing(() => name(end, player)),
      );
    };
    const finder = { type: "search", placeholder: "Find a name", "aria-label": "Find a name", value: search, onInput };
    return [
      in_doubt.length > 0 && why(end),
      everyone.length > MOST_NAMES && el("input", finder),
      el(".actions", found.slice(0, MOST_NAMES).map(pick)),
      found.length > MOST_NAMES && hint(`And ${found.length - MOST_NAMES} more. Type a few letters to find one.`),
    ];
  });
}

/**
 * The question, with a button for each player whom it may be.
 * @param {ConsoleView} view
 * @param {End} end
 */
export function askForHolder(view, end) {
  const { in_doubt } = view.prize_notes[end];
  const few = in_doubt.length <= MOST_NAMES / 2;
  const buttons = few ? in_doubt.map((player) => button("", player.name, () => name(end, player))) : [];
  const other = button("", few ? "Someone else" : "Choose her", () => chooseHolder(end));
  return [el("p", el("b", WORDS[end].question)), why(end), el(".actions", buttons, other)];
}

/**
 * During play nothing waits for her answer, so it is only offered.
 * @param {ConsoleView} view
 */
export function clothespinButton({ prize_notes: { clothespin } }) {
  const known = clothespin.name && !clothespin.in_doubt.length;
  const words = known ? `Clothespin: ${clothespin.name}` : WORDS.clothespin.question;
  return button(clothespin.in_doubt.length ? ".alarm" : "", words, () => chooseHolder("clothespin"));
}
