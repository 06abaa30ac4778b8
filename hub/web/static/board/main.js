// The board: chooses the scene, and frames it with the heading and the leaders.
import { hear, speakerSleeps, stayAwake, wakeSpeaker } from "../bell.js";
import { count, die, draw, dress, el, isLast, listed, logo, redraw, roundOf, tableStatus } from "../kit.js";
import { follow } from "../link.js";
import { calledOut } from "./called-out.js";
import { celebration, ceremony } from "./ceremony.js";
import { directions, interlude, leaders, slide, stragglers } from "./hall.js";
import { holder, name, raised, scan, standings, three, turning, upright } from "./parts.js";
import { moves, tableCards } from "./tables.js";

const PAGE_MS = 8000, CALLING_PAGES = 8, LEADERS = 12, LEADERS_IN_A_STRIP = 4, MOST_TABLES_BESIDE_LEADERS = 6, HALL_TABLES = 13;
const onAPhone = matchMedia("(max-width: 600px), (max-height: 450px)").matches && top === self;
let view, screen = {}, slidesShown = 0;

function news({ now }, tables) {
  const waiting = tables.filter((table) => !table.winner).map((table) => table.number), ender = tables.find((table) => table.ended);
  const unwell = tables.find((table) => table.trouble || table.scorer === "away");
  if (now.phase === "playing") return ender ? `Table ${ender.number}: ring the bell!` : "";
  if (now.phase === "finishing") return `Waiting for ${waiting.length > 4 ? count(waiting.length, "table") : `table${waiting.length > 1 ? "s" : ""} ${listed(waiting)}`}`;
  if (now.round === 1) return "Take your seats";
  return unwell ? `Table ${unwell.number}: ${tableStatus(unwell, "seating").toLowerCase()}` : "Time to move";
}

function when({ now }) {
  if (now.phase === "prizes") return el("p.when", view.look.title ?? `${count(now.rounds_played, "round")} played`);
  return el("p.when", el("b", roundOf(now)), isLast(now) ? "Last round" : now.minutes_left !== null && `${now.minutes_left} min left`);
}

/** The heading, the news beside it, and the scene itself. */
function scene(tables) {
  const { now, look } = view, target = [now.phase === "seating" ? "Next" : "Roll", die(now.target, true), el("span", `${now.target}s`)];
  if (view.goodnight) return ["Good night!", "", el("main.lobby", three([1, 2, 3]), el("p", "Switching off. Pull the plugs in half a minute."))];
  turning.page = turning.ticks;
  if (view.prizes) return ceremony(view);
  if (now.on_paper && now.played && !now.on_break) return [target, "", el("main.lobby", three([now.target, now.target, now.target]), el("p", now.phase === "seating" ? "Mark your card, and move on." : "Roll until the bell."))];
  const hall = tables.length >= HALL_TABLES && !upright.matches, heading = now.played ? target : look.title ?? "Bunco night";
  const turn = now.phase === "seating" && look.slides.length && !upright.matches && !screen.host ? interlude(now.played && !now.on_break ? 3 : 2) : null;
  if (turn !== null) return [heading, "Thank you, sponsors!", slide(view, slidesShown + turn)];
  if (view.called_out.length && !tables.some((table) => table.ended) && turning.ticks < CALLING_PAGES) return [target, "These guests change tables", calledOut(view.called_out)];
  if (hall && now.phase === "playing" && now.round > 1 && interlude(3) !== null) return [target, news(view, tables) || "The leaders", leaders(view)];
  if (hall && now.phase === "finishing") return [target, news(view, tables), stragglers(tables.filter((table) => !table.winner))];
  if (now.phase === "seating" && !now.on_break && (now.played ? !view.moves.length && tables.length : hall)) return [heading, news(view, tables), directions(view, tables)];
  if (!tables.length) return [look.title ?? "Bunco night", "", el("main.lobby", three([1, 2, 3]), el("p", now.played ? "Waiting for more players." : "Welcome! The host is adding the players."))];
  if (now.on_break) return [target, "", el("main.lobby.break", three([now.target, now.target, now.target]), el("p.word", "Break time"), el("p.soft", now.minutes_left === null ? "Back soon" : "The clock has stopped"))];
  if (now.phase === "seating" && now.round > 1) return [target, news(view, tables), moves(view)];
  return [heading, news(view, tables), tableCards(view, tables)];
}

function side(tables, main) {
  if (view.goodnight) return null;
  if (screen.host) return el("aside", scan("Host, scan this", screen.host, screen.host.code));
  if (view.prizes || !tables.length || (view.now.on_paper && view.now.played) || (!upright.matches && /slide|directions/.test(main.props.class))) return null;
  const crowded = tables.length > (view.now.phase === "seating" && view.now.played ? 3 : MOST_TABLES_BESIDE_LEADERS) && !view.now.on_break;
  if (upright.matches) return el("aside", el("a.button", { href: "/me" }, "Find my seat and card"), view.now.played > 0 && [standings(view, view.standings), holder(view)], raised(view));
  if (!view.now.played) return crowded ? el("footer", el("p", "Find your seat and your card at ", el("b", view.cards_at.url.replace("http://", ""))), raised(view)) : el("aside", scan("Scan for your card", view.cards_at), raised(view));
  if (!crowded) return el("aside", standings(view, view.standings.slice(0, LEADERS - (view.cause ? 2 : 0))), raised(view), holder(view));
  const leaders = view.standings.slice(0, LEADERS_IN_A_STRIP - (view.cause ? 1 : 0)).filter((row) => row.wins);
  return el("footer", el("ol", leaders.map((row) => el("li", name(row.name), el("b", count(row.wins, "win"))))), raised(view), holder(view));
}

function board() {
  const tables = view.tables, [title, words, main] = scene(tables), ringing = view.now.phase === "playing" && words;
  return [
    el("header", logo(view.look), el("h1", { class: typeof title === "string" && title.length > 18 && "long" }, title),
      el("p.news", { class: ringing && "throbs", role: "status" }, view.now.held ? "The hub cannot save" : words), tables.length > 0 && when(view)),
    main, side(tables, main),
    view.bunco && celebration(view.bunco, ringing),
    sounds() && speakerSleeps() && el("button.sound", { type: "button" }, "Click to hear the bell"),
  ];
}

const sounds = () => view.sounds && !onAPhone;

draw(() => view && board());
follow(onAPhone ? "/api/board?each_second" : "/api/board", (next) => {
  if (view?.now.phase !== next.now.phase) [slidesShown, turning.ticks] = [slidesShown + (view?.now.phase === "seating") * Math.floor((turning.ticks + 1) / 3), 0];
  dress((view = next).look);
  if (sounds()) wakeSpeaker();
  hear(view.now, sounds());
});
// Only the hub's own screen is opened with the key that shows the host's code.
if (location.hash) follow(`/api/screen?key=${encodeURIComponent(location.hash.slice(1))}`, (next) => (screen = next));
setInterval(() => (turning.ticks++, redraw()), PAGE_MS);
upright.onchange = redraw;
if (!onAPhone) stayAwake();
