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
