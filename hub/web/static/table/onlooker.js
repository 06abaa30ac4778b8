// The page during a round that it does not score: a camera's panel, or the display of another phone or of paper.
/** @import { Played, TablePageView } from "../views.js" */
/** @import { Screen } from "./main.js" */
import { die, el } from "../kit.js";
import { button, hint, newId } from "../phone.js";
import { question } from "../question.js";
import { keypad } from "../scoring.js";
import { turnOf } from "../seats.js";
import { felt, ownScore, scores } from "./felt.js";
import { send, url } from "./here.js";
import { latestPlay } from "./latest-play.js";
import { alarm, lastTurns, line, WHO_IS_NEXT, whoseTurn, winners } from "./prompts.js";
import { bellKey, hasACamera, ringPrompt, tapsToPlace, whoScores } from "./ways.js";

/** @typedef {(what: string, details?: object) => unknown} Help */

/**
 * @param {Played} played
 * @returns {Help}
 */
export function helpTheCamera({ sheet }) {
  return (what, details) => send(what, { round: sheet.round, id: newId(), ...details });
}

/**
 * @param {Played} played
 * @param {Help} help
 */
function unsureThrow({ table, sheet }, help) {
  const picture = `${url}/picture/${sheet.round}/${sheet.unsure}`;
  const keys = { target: sheet.targets[0], dice: sheet.dice ?? 3, by_die: sheet.by_die, wipeout: sheet.wipeout };
  const asked = el("p.turn.alarm", { role: "status" }, `What did ${turnOf(table.names, sheet.roller ?? 1)} throw?`);
  return [
    el(
      ".doubted",
      sheet.picture && el("img.throw", { src: picture, alt: "The throw that the camera doubted" }),
      el("", asked, hint("If it was a foul, just throw again.")),
    ),
    keypad(keys, (/** @type {string | number} */ call) => help("settle", { entry: sheet.unsure, call })),
  ];
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function prompt(view, played) {
  const { table, sheet } = played;
  if (table.asks_roller) return alarm(WHO_IS_NEXT);
  if (!sheet.awaits_all_thrown) return ringPrompt(view, played) ?? line(winners(played) ?? whoseTurn(played));
  const answer = hasACamera(table) && button(".main", "That was all", () => helpTheCamera(played)("all_have_thrown"));
  return alarm(lastTurns(played), answer);
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function camerasDesk(view, played) {
  const { table, sheet } = played;
  if (table.question) return [question(table), ringPrompt(view, played), latestPlay(played, bellKey(view, played))];
  const help = helpTheCamera(played);
  const mayPass = !(table.winner || sheet.by_die || sheet.unsure);
  const keys = [
    bellKey(view, played),
    button("", "Pass", () => help("pass_turn"), { disabled: !mayPass }),
    button("", "Undo", () => help("take_back", { entry: sheet.to_undo }), { disabled: !sheet.to_undo }),
  ];
  const asked = sheet.unsure && !table.winner ? unsureThrow(played, help) : prompt(view, played);
  return [asked, !table.result && latestPlay(played, keys)];
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function othersDesk(view, played) {
  const { table } = played;
  const bell = bellKey(view, played);
  if (table.scorer === "phone") return [prompt(view, played), !table.result && latestPlay(played, bell)];
  return [(table.winner || table.asks_roller) && prompt(view, played), bell];
}

/**
 * @param {Played} played
 * @returns {((seat: number) => unknown) | false}
 */
function wayToNameTheRoller(played) {
  const { table, sheet } = played;
  const help = helpTheCamera(played);
  if (table.asks_roller) return (seat) => help("resume_turns", { seat });
  const turnsGoOn = hasACamera(table) && !(table.winner || sheet.by_die || table.question);
  return turnsGoOn && ((seat) => help("give_dice", { seat }));
}

/**
 * What each chair must know at once is written towards it, in place of the score.
 * @param {TablePageView} view
 * @param {Played} played
 */
function urgentNews({ troubles }, { table }) {
  if (table.scorer === "away") return "No camera";
  return troubles[0]?.headline ?? table.question?.status ?? (table.unsure && "Throw again");
}

/**
 * For a table whose score is on paper.
 * @param {Played} played
 */
const justTheTarget = ({ sheet }) => el(".welcome", el("h2", `Roll ${sheet.targets[0]}s`), die(sheet.targets[0], true));

/**
 * @param {TablePageView} view
 * @param {Played} played
 * @returns {Screen}
 */
export function onlookersPage(view, played) {
  const { table, sheet } = played;
  const news = urgentNews(view, played);
  const chairs = {
    ...table,
    note: (/** @type {number} */ seat) => (news ? el("em", news) : ownScore(table.points, seat)),
    choose: wayToNameTheRoller(played),
    beckons: table.asks_roller,
  };
  const desk = hasACamera(table) ? camerasDesk(view, played) : othersDesk(view, played);
  return {
    felt: felt(sheet.targets[0], chairs, table.points || table.winner ? scores(table) : justTheTarget(played)),
    desk: [tapsToPlace(view), whoScores(view, played), desk],
    busy: Boolean(table.question || table.unsure || table.scorer === "paper"),
  };
}
