// This table, this phone, and the hub's latest word on them.
/** @import { TablePageView } from "../views.js" */
import { attempt, newId } from "../phone.js";

const HEARTBEAT_MS = 2000;

localStorage.phone ??= newId();

export const number = Number(location.pathname.split("/")[2]);
export const url = `/api/table/${number}`;
/** @type {string} */
export const phone = localStorage.phone;
export const tapUrl = `${url}/tap?phone=${phone}`;

/** @type {{ view: TablePageView | null }} */
export const latest = { view: null };

const KEPT_VIEW = `${url}/view`;
const EVENING_MS = 12 * 3600 * 1000;

/**
 * A scorer's page that is loaded again with no hub to answer it goes on from this.
 * @param {TablePageView} view
 */
export function keepForAReload(view) {
  const scores = view.sheet?.lease || view.just_played?.sheet.lease;
  if (scores) localStorage.setItem(KEPT_VIEW, JSON.stringify({ view, at: Date.now() }));
  else localStorage.removeItem(KEPT_VIEW);
}

/** @returns {TablePageView | null} */
export function keptView() {
  const kept = JSON.parse(localStorage.getItem(KEPT_VIEW) ?? "null");
  return kept && Date.now() - kept.at < EVENING_MS ? kept.view : null;
}

/** @returns {TablePageView["way"]} how this phone's owner last chose to score */
export const usualWay = () => (localStorage.way === "throws" ? "throws" : "counters");

/**
 * A command that is sent once, because it would be out of date by the time that a dropped link came back.
 * @param {string} what
 * @param {object} details
 */
export const send = (what, details) => attempt(tapUrl, { do: what, ...details });

/**
 * Let the hub know that the scorer is there, and when she puts her phone to sleep with no tap left to send.
 * @param {() => boolean} hasTapsWaiting
 */
export function keepInTouch(hasTapsWaiting) {
  /** @param {boolean} asleep */
  function tell(asleep) {
    if (!latest.view?.sheet?.lease) return;
    const body = JSON.stringify({ phone, asleep });
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive: asleep };
    const impatience = new AbortController();
    if (!asleep) setTimeout(() => impatience.abort(), HEARTBEAT_MS);
    fetch(`${url}/here`, { ...request, signal: impatience.signal }).catch(() => null);
  }
  let saidAsleep = false;
  function beat() {
    if (!document.hidden) tell(false);
    else if (!(saidAsleep || hasTapsWaiting())) tell(true);
    saidAsleep = document.hidden && !hasTapsWaiting();
  }
  setInterval(beat, HEARTBEAT_MS);
  document.addEventListener("visibilitychange", beat);
}
