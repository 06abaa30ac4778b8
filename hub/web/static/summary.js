// The night on one sheet, to print or to paste into a message.
import { count, draw, el, logo, longDate, money, pin, range } from "./kit.js";
import { ask } from "./link.js";
import { worthOf, written } from "./prize.js";
import { button, open, overlays, say } from "./phone.js";

const MOST_ROUND_COLUMNS = 24, MOST_IN_A_MESSAGE = 24;
const night = await ask(`/api/summary${location.search}`);
const title = night.look.title ?? "Bunco night", { prizes, cause } = night;
const about = [night.day && longDate(night.day), count(night.standings.length, "player"), count(night.rounds, "round")].filter(Boolean).join(" · ");
const won = prizes?.prizes.filter((prize) => prize.winner) ?? [];
const notes = [
  ...(prizes?.prizes ?? []).filter((prize) => prize.incomplete && prize.settled).map((prize) => `${prize.name} ${prize.winner ? "went by the tables that kept count" : "was not given, because not every table kept count"}.`),
  prizes?.kitty && `The kitty of ${written(prizes.kitty)} goes to ${prizes.kitty.to ?? "the next host"}.`,
  cause && `We raised ${money(cause.currency, cause.raised)}${cause.goal ? ` towards our goal of ${money(cause.currency, cause.goal)}` : ""}.`,
].filter(Boolean);

const asText = () => [
  [title, about],
  won.map((prize) => `${prize.name}: ${prize.winner}${worthOf(prize) && ` (${worthOf(prize)})`}`),
  night.standings.slice(0, MOST_IN_A_MESSAGE).map((row) => `${row.place}. ${row.name}: ${count(row.wins, "win")}, ${count(row.buncos, "Bunco")}`),
  notes,
].filter((lines) => lines.length).map((lines) => lines.join("\n")).join("\n\n");

// A page without HTTPS gets neither the clipboard nor the phone's own sharing, so these are the older ways.
function share() {
  const text = encodeURIComponent(asText());
  const copy = () => (document.querySelector("textarea").select(), document.execCommand("copy") && say("Copied. Paste it into any message."));
  open("Share the night", () => [
    el("textarea", { rows: 9, readOnly: true, "aria-label": "The summary as text", value: asText() }),
    button(".main", "Copy", copy),
    el(".buttons", el("a.button", { href: `sms:?&body=${text}` }, "Text message"), el("a.button", { href: `mailto:?subject=${encodeURIComponent(title)}&body=${text}` }, "E-mail")),
  ]);
}

const rounds = night.rounds <= MOST_ROUND_COLUMNS ? range(night.rounds) : [];
const row = ({ id, place, name, wins, losses, buncos }) => el("tr",
  el("td", place), el("th", { scope: "row" }, name, id === night.clothespin && pin()),
  rounds.map((round) => el("td.round", { class: night.cards[id][round] && "won" }, { true: "W", false: "L" }[night.cards[id][round]] ?? "")),
  el("td", el("b", wins)), el("td", losses), el("td", buncos));

document.title = title;
ask("/api/spreadsheets").catch(() => {});
draw(() => [
  el("nav.tools", { "aria-label": "Actions" }, el("a.button", { href: location.search ? "/host#season" : "/host" }, "‹ Back"), button("", "Print", () => print()), button("", "Share", share),
    ["csv", "xlsx"].map((kind) => el("a.button", { href: `/api/results.${kind}${location.search}`, download: "" }, kind.toUpperCase()))),
  el("main.paper",
    el("header.top", el("h1", title, el("small", about)), logo(night.look)),
    won.length > 0 && el("ul.won", won.map((prize) => el("li", el("small", prize.name), el("b", prize.winner), worthOf(prize)))),
    notes.map((note) => el("p", note)),
    el("table",
      el("thead", el("tr", el("th", "Place"), el("th.who", "Player"), rounds.map((round) => el("th.round", round)), ["Wins", "Losses", "Buncos"].map((words) => el("th", words)))),
      el("tbody", night.standings.map(row)))),
  overlays(),
]);
