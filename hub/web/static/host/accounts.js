// The night's money at the prizes: who has not paid, what that does to the pot, and the accounts.
/** @import { AccountsView, ConsoleView } from "../views.js" */
import { el, listed, money } from "../kit.js";
import { button, card, choice, say } from "../phone.js";
import { statement } from "../statement.js";
import { link, send, sending } from "./hub.js";
import { CORRECTING } from "./next-night.js";

const MOST_NAMED_AS_OWING = 6;
const MOST_HOSTS = 100;
const TITLES = { kitty: "The kitty", pot: "The pot", cause: "For the cause" };

/**
 * @param {AccountsView} books
 * @param {string} [consequence]
 */
function unpaid({ owing }, consequence = "") {
  if (!owing.length) return null;
  const many = owing.length > MOST_NAMED_AS_OWING;
  const who = many ? `${owing.length} players are not ticked as paid.` : `Not ticked as paid: ${listed(owing)}.`;
  return [
    el("p.warning", `${who} ${consequence}`.trim()),
    el(
      ".actions",
      button("", "Everyone has paid", sending("all_have_paid")),
      link(".button", `players/${CORRECTING}`, "Tick who has"),
    ),
  ];
}

/** @param {ConsoleView} view */
const isPotToBePaidOut = ({ setup, prizes }) => setup.stakes.fees_go === "pot" && Boolean(prizes?.next);

/**
 * It stands above the next step, since it is about to decide what the prizes are worth.
 * @param {ConsoleView} view
 * @param {AccountsView} books
 */
export function missingFromThePot(view, books) {
  if (!(isPotToBePaidOut(view) && books.owing.length)) return null;
  return card(null, unpaid(books, `So the pot has ${books.pot ? "only " : ""}${money(books.currency, books.pot)}.`));
}

/** @param {AccountsView} books */
async function shareAgain({ sharings }) {
  if (!(await send("share_again"))) return;
  say("The prizes have new amounts.", { undo: sending("take_back_sharing", { sharings: sharings + 1 }) });
}

/** @param {AccountsView} books */
function sinceThePrizes(books) {
  const { currency, pot_now, short } = books;
  return [
    short > 0 && el("p.warning", `${money(currency, short)} more has gone out than the club has.`),
    pot_now !== null && [
      el(
        "p",
        `The prizes keep the amounts that were announced. The fees now make a pot of ${money(currency, pot_now)}.`,
      ),
      button("", `Share ${money(currency, pot_now)} among the winners`, () => shareAgain(books)),
    ],
  ];
}

/** @param {ConsoleView} view */
function nextHost({ players, setup }) {
  const hosts = [[null, "Choose…"], ...players.slice(0, MOST_HOSTS).map(({ id, label }) => [id, label])];
  /** @param {number | null} chosen */
  const save = (chosen) => send("change_stakes", { next_host: chosen });
  return choice("The next host is", setup.next_host, hosts, save);
}

/**
 * @param {ConsoleView} view
 * @param {AccountsView} books
 */
export function accounts(view, books) {
  const { fees_go, goal } = view.setup.stakes;
  const owing = !isPotToBePaidOut(view) && unpaid(books);
  const hasAGoal = fees_go === "cause" && goal > 0;
  if (!(books.lines.length || owing || hasAGoal)) return null;
  const lines = [
    statement(books),
    hasAGoal && el(".row", el("span", "Our goal"), el("b", money(books.currency, goal))),
    fees_go === "kitty" && nextHost(view),
  ];
  return card(TITLES[fees_go], owing, el("", lines), sinceThePrizes(books));
}
