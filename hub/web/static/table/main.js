// A table's page, which lies in its middle: the scorer where there is no camera, and the panel where there is one.
/** @import { TablePageView } from "../views.js" */
/** @import { Scoring } from "./scorer.js" */
import { speakerSleeps, stayAwake, wakeSpeaker } from "../bell.js";
import { die, draw, dress, el, roundOf } from "../kit.js";
import { follow, isLost } from "../link.js";
import { overlays } from "../phone.js";
import { pipsPad } from "../scoring.js";
import { nobodySits, seating } from "./between-rounds.js";
import { scorersPage, targetOf } from "./by-hand.js";
import { followNews, startFollowing } from "./follow.js";
import { keepForAReload, keepInTouch, keptView, latest, number, phone, send, url } from "./here.js";
import { moreKey } from "./more.js";
import { onlookersPage } from "./onlooker.js";
import { onlyABell } from "./only-a-bell.js";
import { mindTheBell, outbox, scoring, startScoring } from "./scorer.js";
import { isSoundOn, listenTo, loseTouch } from "./sounds.js";
import { failedTaps } from "./ways.js";
import { nameStillOwed } from "./whose.js";

/**
 * @typedef {object} Screen
 * @property {unknown} felt what all four look at
 * @property {unknown} desk the words and keys beside it
 * @property {boolean} [busy] the desk needs half of the screen
 * @property {number | null} [asksNamesIn] the round whose "Whose Bunco?" stands on the felt
 */

/**
 * @param {TablePageView} view
 * @param {Scoring | null} tapping
 */
function heading({ now }, tapping) {
  const isOver = now.phase === "prizes" && !tapping;
  const round = !isOver && el("small.soft", roundOf({ ...now, round: tapping?.round ?? now.round }));
  const isMute = isSoundOn() && speakerSleeps();
  const target = tapping ? targetOf(tapping) : now.target;
  return el(
    "header.top",
    el("h1", `Table ${number}`, isMute ? el("small.gold", "Touch for sound") : round),
    !isOver && el("p.target", now.phase === "seating" && !tapping ? "Next" : "Roll", die(target, true)),
    moreKey(),
  );
}

/** @param {TablePageView} view */
function troubles({ now, table, troubles }) {
  /** @type {(words: string) => unknown} */
  const banner = (words) => el("p.trouble", { role: "alert" }, words);
  return [
    now.held && banner("The hub cannot save. Tell the host."),
    table?.scorer === "away" && banner("This table's camera is not connected."),
    troubles.map(({ headline, sentence }) =>
      banner(sentence.startsWith(headline) ? sentence : `${headline}. ${sentence}`),
    ),
  ];
}

/**
 * @param {NonNullable<TablePageView["summons"]>} summons
 * @returns {Screen}
 */
function rollOff({ id, name }) {
  /** @param {number} pips */
  const thrown = (pips) => send("roll_off", { summons_id: id, pips });
  return {
    felt: el(".welcome", el("p.turn.summons", `Roll-off: ${name} throws one die`)),
    desk: pipsPad(thrown),
    busy: true,
  };
}

/**
 * @param {TablePageView} view
 * @param {Scoring | null} scorer
 * @param {Scoring | null} tapping
 * @returns {Screen}
 */
function screenFor(view, scorer, tapping) {
  const { now, table, sheet, summons } = view;
  if (summons) return rollOff(summons);
  if (now.on_paper && now.phase !== "prizes") return onlyABell(view);
  if (tapping) return scorersPage(view, tapping);
  if (!(table && sheet) || now.phase === "prizes") return nobodySits(view);
  return now.phase === "seating" ? seating(view, { table, sheet }, scorer) : onlookersPage(view, { table, sheet });
}

/** @param {TablePageView} view */
function page(view) {
  const scorer = scoring(view);
  const isOver = view.now.phase === "prizes" && scorer?.played !== view.just_played;
  const tapping = scorer?.begun && !isOver ? scorer : null;
  const { felt, desk, busy, asksNamesIn = null } = screenFor(view, scorer, tapping);
  const isTroubled = view.troubles.length > 0 || view.table?.scorer === "away";
  return el(
    "main.at-table",
    { class: [busy && "busy", isTroubled && "troubled"].filter(Boolean).join(" ") },
    heading(view, tapping),
    felt,
    el(".desk", troubles(view), failedTaps(), nameStillOwed(view, asksNamesIn), followNews(view), desk),
  );
}

/** @param {TablePageView} view */
function show(view) {
  latest.view = view;
  keepForAReload(view);
  dress(view.look);
  mindTheBell();
}

/** @param {TablePageView} view */
function showAndSound(view) {
  show(view);
  listenTo(view);
}

function wholePage() {
  if (isLost()) {
    latest.view ??= keptView();
    loseTouch();
    mindTheBell();
  }
  return latest.view && [page(latest.view), overlays()];
}

draw(wholePage);
follow(`${url}?phone=${phone}`, showAndSound);
startScoring(show);
startFollowing();
keepInTouch(() => outbox.all().length > 0);
wakeSpeaker();
stayAwake();
