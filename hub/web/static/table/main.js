// A table's page: the scorer where there is no camera, and the camera's mirror where there is one.
/** @import { TablePageView } from "../views.js" */
/** @import { Scoring } from "./scorer.js" */
import { hear, stayAwake, wakeSpeaker } from "../bell.js";
import { die, draw, dress, el, roundOf } from "../kit.js";
import { follow } from "../link.js";
import { card, hint, overlays } from "../phone.js";
import { pipsPad } from "../scoring.js";
import { justPlayed, nextAtThisTable, whereYouGo } from "./between-rounds.js";
import { keepInTouch, latest, number, phone, send, url } from "./here.js";
import { newsOfTheRoom, onlookersPage, scorersPage, targetOf } from "./playing.js";
import { mindTheBell, outbox, scoring, startScoring } from "./scorer.js";
import { bell, failedTaps, tapsToPlace, ways } from "./ways.js";

/**
 * @param {TablePageView} view
 * @param {Scoring | null} tapping
 */
function heading({ now }, tapping) {
  const title = `Table ${number}`;
  if (tapping) {
    const round = roundOf({ ...now, round: tapping.round });
    return [el("h1", title, el("small.soft", round)), el("p.target", "Roll", die(targetOf(tapping), true))];
  }
  if (now.phase === "prizes") return el("h1", title);
  const target = el("p.target", now.phase === "seating" ? "Next" : "Roll", die(now.target, true));
  return [el("h1", title, el("small.soft", roundOf(now))), target];
}

/** @param {NonNullable<TablePageView["summons"]>} summons */
function rollOff({ id, name }) {
  /** @param {number} pips */
  const thrown = (pips) => send("roll_off", { summons_id: id, pips });
  return [el("p.turn", `Roll-off: ${name} throws one die`), pipsPad(thrown)];
}

/**
 * Whatever comes and goes stands below the keys, so that they never move under a finger.
 * @param {TablePageView} view
 * @param {Scoring | null} tapping
 */
function inPlay(view, tapping) {
  const { table, sheet } = view;
  const present = table && sheet ? { table, sheet } : null;
  const shown = tapping ? scorersPage(view, tapping) : present && onlookersPage(present);
  const isBetweenRounds = view.now.phase === "seating" || view.now.phase === "prizes";
  return [
    el(".score", shown?.score),
    el(".keys", shown?.keys, tapsToPlace(view), present && bell(view, present)),
    failedTaps(),
    isBetweenRounds ? whereYouGo(view) : present && ways(view, present),
  ];
}

/**
 * @param {TablePageView} view
 * @param {Scoring | null} next
 */
function betweenRounds(view, next) {
  const { now, table, sheet, just_played } = view;
  const before = [tapsToPlace(view), failedTaps(), just_played && justPlayed(view, just_played), whereYouGo(view)];
  if (now.phase === "prizes") {
    const cardLink = el("a.button", { href: "/me" }, "See your card");
    return [before, card("That's the night!", hint("The prizes are on the big screen."), cardLink)];
  }
  if (!(table && sheet))
    return [before, card("Nobody sits here now", hint("This table opens when there are players for it."))];
  const present = { table, sheet };
  return [
    before,
    nextAtThisTable(view, present),
    next && newsOfTheRoom(next),
    bell(view, present),
    ways(view, present),
  ];
}

/** @param {TablePageView} view */
function page(view) {
  const { now, table, summons } = view;
  const scorer = scoring(view);
  const isOver = now.phase === "prizes" && scorer?.played !== view.just_played;
  const tapping = scorer?.begun && !isOver ? scorer : null;
  const playing = Boolean(tapping || (table && (now.phase === "playing" || now.phase === "finishing")));
  let body = playing ? inPlay(view, tapping) : betweenRounds(view, scorer);
  if (summons) body = rollOff(summons);
  return el(
    "main",
    { class: playing && "playing" },
    el("header.top", heading(view, tapping)),
    now.held && el("p.warning", "The hub cannot save. Tell the host."),
    table?.trouble && el("p.warning", `Camera: ${table.trouble}.`),
    body,
  );
}

/** @param {TablePageView} view */
function show(view) {
  latest.view = view;
  dress(view.look);
  hear(view.now, Boolean(view.sheet?.lease));
  mindTheBell();
}

draw(() => latest.view && [page(latest.view), overlays()]);
follow(`${url}?phone=${phone}`, show);
startScoring(show);
keepInTouch(() => outbox.all().length > 0);
addEventListener("pointerup", wakeSpeaker);
stayAwake();
