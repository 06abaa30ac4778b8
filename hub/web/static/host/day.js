// The night's date. The hub has no clock that knows it, and the host's phone has.
import { send } from "./hub.js";

const STALE_DAYS = 2; // so that a night which runs past midnight is still tonight
let offered;

function today() {
  const now = new Date();
  return new Date(now - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

const isOld = (day) => new Date(today()) - new Date(day ?? today()) >= STALE_DAYS * 86400000;

/** Whether the hub still has a night that was played some time ago. */
export const isStale = ({ now, setup, begun_today }) => now.rounds_played > 0 && !begun_today && isOld(setup.day);

/** A night may have been set up weeks before it is played. Each date is offered once, in case two phones disagree. */
export function keepDate(view) {
  const { now, setup: { day }, begun_today, next } = view;
  const wrong = !day || (now.rounds_played ? begun_today && isOld(day) : day !== today()), offer = `${now.night} ${today()}`;
  if (!(wrong || (isStale(view) && !next)) || offered === offer) return;
  offered = offer;
  wrong ? send("set_day", { day: today() }) : send("leave_behind", { today: today() });
}
