// The host's console: its tabs, and the line at the top that always says where the night stands.
import { die, draw, dress, el, isLast, redraw, roundOf } from "../kit.js";
import { follow } from "../link.js";
import { close, overlays } from "../phone.js";
import { club } from "./club.js";
import { damage } from "./damage.js";
import { keepDate } from "./day.js";
import { event } from "./event.js";
import { guestList, leaveGuestList } from "./guest-list.js";
import { held } from "./held.js";
import { hub } from "./hub.js";
import { more } from "./more.js";
import { showNight, whichNight } from "./next-night.js";
import { leavePaper, paper } from "./paper.js";
import { play } from "./play.js";
import { players } from "./players.js";
import { leaveSeason, season } from "./season.js";
import { setup } from "./setup.js";
import { leaveSheet, sheet } from "./sheet.js";
import { tables } from "./tables.js";
import { leaveTotals, totalsPage } from "./totals.js";
import { isWide } from "./wide.js";

const TABS = { play: "Play", players: "Players", tables: "Tables", setup: "Set-up", more: "More" };
const PAGES = { play, players, tables, setup, more, sheet, paper, held, season, club, event, guests: guestList, totals: totalsPage };
const ON_LEAVING = { sheet: leaveSheet, paper: leavePaper, guests: leaveGuestList, totals: leaveTotals };
const UNDER_PLAY = ["sheet", "paper", "held", "totals"];

let heard;

function heading({ now, setup }) {
  if (hub.showsNextNight) return el("h1", setup.look.title ?? "The next night");
  if (now.phase === "prizes") return el("h1", "That's the night!");
  if (!now.played) return el("h1", setup.look.title ?? "Your Bunco night");
  const time = isLast(now) ? "Last round" : now.minutes_left !== null && `${now.minutes_left} min left`;
  const state = now.on_break ? "On a break" : { seating: "Moving", playing: "In play", finishing: "Finishing" }[now.phase];
  return [el("h1", roundOf(now), el("small.soft", [state, time].filter(Boolean).join(" · "))), el("p.target", now.phase === "seating" ? "Next" : "Roll", die(now.target, true))];
}

function page() {
  const [name, ...details] = location.hash.slice(1).split("/"), shown = Object.hasOwn(PAGES, name) ? name : "play";
  for (const [other, leave] of Object.entries(ON_LEAVING)) if (other !== shown) leave();
  showNight(heard, shown, +details[0]);
  dress(hub.view.setup.look);
  const current = TABS[shown] ? shown : UNDER_PLAY.includes(shown) ? "play" : "more";
  const tab = ([place, words]) => el("a", { href: `#${place}`, "aria-current": place === current ? "page" : null }, words);
  const tabs = el("nav.tabs", { "aria-label": "Console" }, Object.entries(TABS).map(tab));
  return [
    isWide() && tabs,
    el(`main.page-${shown}`, { key: shown }, TABS[shown] && el("header.top", heading(hub.view)), TABS[shown] && damage(hub.view.troubles), whichNight(heard, shown), PAGES[shown](hub.view, ...details.map(Number))),
    !isWide() && tabs,
    overlays(),
  ];
}

draw(() => heard && page());
onhashchange = () => (leaveSeason(), close(), scrollTo(0, 0), redraw());
follow("/api/host", (view) => {
  heard = view;
  keepDate(view);
});
