// What a table seldom needs, kept out of the scores' way.
/** @import { Played, TablePageView } from "../views.js" */
import { button, close, closing, hint, open, then } from "../phone.js";
import { askHowTheySat } from "../seats.js";
import { turnTheNames } from "./felt.js";
import { followKey } from "./follow.js";
import { latest, send } from "./here.js";
import { outbox } from "./scorer.js";
import { isSoundOn, switchSound } from "./sounds.js";
import { hasACamera, mayKeepTheScore, resultKey, scoreBy, takeOver } from "./ways.js";

/** @param {Played} played */
function satDifferently(played) {
  const { round, lease } = played.sheet;
  const ask = () => askHowTheySat(played.table, (sitting) => send("sat_differently", { round, lease, ...sitting }));
  return mayKeepTheScore(played) && !played.table.result && button("", "We sat differently", ask);
}

/**
 * Taps that wait were made in the present way, so they go first.
 * @param {TablePageView} view
 */
function otherWay({ way }) {
  const counts = way === "counters";
  const change = closing(() => scoreBy(counts ? "throws" : "counters"));
  const disabled = outbox.waiting().length > 0;
  return [
    button("", counts ? "Tap each throw instead" : "Count points instead", change, { disabled }),
    disabled && hint("That must wait until the hub has every tap."),
  ];
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function aboutTheRound(view, played) {
  const scores = Boolean(played.sheet.lease);
  return [
    scores && view.now.phase !== "seating" && resultKey("", played),
    scores && otherWay(view),
    hasACamera(played.table) && button("", "Score on this phone", () => takeOver(view, played)),
    satDifferently(played),
  ];
}

function choices() {
  const { view } = latest;
  const played = view?.table && view.sheet && view.now.phase !== "prizes" && { table: view.table, sheet: view.sheet };
  function turn() {
    turnTheNames();
    close();
  }
  return [
    played && aboutTheRound(view, played),
    view && followKey(view),
    played && button("", "Turn the names round", turn),
    button("", isSoundOn() ? "Turn the sound off" : "Turn the sound on", then(switchSound)),
  ];
}

export const moreKey = () => button("", "More", () => open("This table", choices));
