// The night on one sheet, to print or to paste into a message.
/** @import { Standing, SummaryView } from "./views.js" */
import { downloadLink } from "./download.js";
import { draw, el, logo, pin, range } from "./kit.js";
import { ask } from "./link.js";
import { button, open, overlays, say } from "./phone.js";
import { awards, whoGetsWhat } from "./prize.js";
import { statement } from "./statement.js";
import { about, asText, notes, rollOff, titleOf, whoPaid } from "./summary-words.js";

const MOST_ROUND_COLUMNS = 24;

/** @type {SummaryView} */
const night = await ask(`/api/summary${location.search}`);
/** Cards that were typed as totals have no results to show for their rounds. */
const latestResult = Object.values(night.cards).reduce(
  (latest, hers) => Math.max(latest, ...Object.keys(hers).map(Number)),
  0,
);
const rounds = latestResult <= MOST_ROUND_COLUMNS ? range(latestResult) : [];

function copy() {
  document.querySelector("textarea")?.select();
  if (document.execCommand("copy")) say("Copied. Paste it into any message.");
}

/** A page without HTTPS gets neither the clipboard nor the phone's own sharing, so these are the older ways. */
function share() {
  const text = asText(night);
  const [subject, body] = [titleOf(night), text].map(encodeURIComponent);
  open("Share the night", () => [
    el("textarea", { rows: 9, readOnly: true, "aria-label": "The summary as text", value: text }),
    button(".main", "Copy", copy),
    el(
      ".buttons",
      el("a.button", { href: `sms:?&body=${body}` }, "Text message"),
      el("a.button", { href: `mailto:?subject=${subject}&body=${body}` }, "E-mail"),
    ),
  ]);
}

function tools() {
  /** @param {string} kind */
  const spreadsheet = (kind) => downloadLink(`/api/results.${kind}${location.search}`, kind.toUpperCase());
  return el(
    "nav.tools",
    { "aria-label": "Actions" },
    el("a.button", { href: location.search ? "/host#season" : "/host" }, "‹ Back"),
    button("", "Print", () => print()),
    button("", "Share", share),
    ["csv", "xlsx"].map(spreadsheet),
  );
}

function winners() {
  const won = awards(night.prizes?.prizes ?? []).map(({ name, winner, takes, split }) =>
    el("li", el("small", name), el("b", winner), split ? `Split: ${whoGetsWhat(split)}` : takes),
  );
  return won.length > 0 && el("ul.won", won);
}

/** @param {boolean | undefined} won */
function result(won) {
  if (won === undefined) return el("td.round");
  return el("td.round", { class: won && "won" }, won ? "W" : "L");
}

/** @param {Standing} standing */
function row({ id, place, name, wins, losses, buncos }) {
  return el(
    "tr",
    el("td", place),
    el("th", { scope: "row" }, name, id === night.clothespin && pin()),
    rounds.map((round) => result(night.cards[id][round])),
    el("td", el("b", wins)),
    el("td", losses),
    el("td", buncos),
  );
}

function standings() {
  const headings = [
    el("th", "Place"),
    el("th.who", "Player"),
    rounds.map((round) => el("th.round", round)),
    ["Wins", "Losses", "Buncos"].map((words) => el("th", words)),
  ];
  return el("table", el("thead", el("tr", headings)), el("tbody", night.standings.map(row)));
}

/** @param {string[]} sentences */
const paragraphs = (sentences) => sentences.map((sentence) => el("p", sentence));

function paper() {
  const { look, roll_offs, money } = night;
  return el(
    "main.paper",
    el("header.top", el("h1", titleOf(night), el("small", about(night))), logo(look)),
    winners(),
    paragraphs(notes(night)),
    standings(),
    roll_offs.length > 0 && el("section", el("h2", "Roll-offs"), paragraphs(roll_offs.map(rollOff))),
    money.lines.length > 0 && el("section", el("h2", "Money"), statement(money), paragraphs(whoPaid(night))),
  );
}

document.title = titleOf(night);
ask("/api/spreadsheets").catch(() => {});
draw(() => [tools(), paper(), overlays()]);
