// Table signs, score cards and tally sheets, for the rules as they are set now.
import { reminders } from "./host/house-rules.js";
import { count, die, draw, el, listed, logo, range } from "./kit.js";
import { ask } from "./link.js";
import { button } from "./phone.js";
import { ONE } from "./result-form.js";

const asked = new URLSearchParams(location.search), what = asked.get("what");
const tables = what === "signs" ? asked.get("tables") : 1;
const { look, rules, side_counts, points, url, signs } = await ask(`/api/printouts${tables ? `?tables=${tables}` : ""}`);
const title = look.title ?? "Bunco night", sets = Math.min(6, rules.length.unit === "sets" ? rules.length.count : Math.ceil(rules.length.count / 30));
const rolls = ["buncos", ...side_counts], columns = [...rolls.map((kind) => kind[0].toUpperCase() + kind.slice(1)), ...(points ? ["Points"] : [])];
const place = url.replace("http://", "");

const rulesList = () => el("ul.rules", reminders(rules).map((line) => el("li", line)));
const heading = (words) => el("header.top", el("h2", words, el("small", title)), logo(look));
const blank = (words) => el("p.blank", words);

function sign({ number, code, qr, winners, losers }) {
  const way = (who, to) => el("p", who, el("b", to === number ? "stay here" : `go to table ${to}`));
  return el("section.sheet.sign",
    el("header.top", el("p.event", title), logo(look)),
    el("h2", el("small", number === 1 ? "Head table" : "Table"), number),
    el(".ways", way("Winners", winners), way("Losers", losers)),
    el("p", "Your seat, your new partner and who rolls first: ", el("b", `${place}/me`), el("br"), "Seats count clockwise from the scorekeeper, who has seat 1."),
    el(".scan", el("img", { src: qr, alt: "" }), el("", el("h3", "Scorekeeper: scan to score"), el("p", `Or open ${place}/join and type`), el("b", code))),
    rulesList());
}

const scoreCard = () => el("section.half", heading("Score card"), blank("Name"),
  el("table", el("thead", el("tr", el("td"), range(6).map((target) => el("th", die(target))), columns.map((words) => el("th.count", words)))),
    el("tbody", range(sets).map((set) => el("tr", el("th", sets > 1 ? `Set ${set}` : "W or L"), range(6 + columns.length).map(() => el("td")))))),
  el(".totals", ["Wins", "Losses", ...columns].map(blank)), el("small", `Write W or L for each round, and a mark for each ${listed(rolls.map((kind) => ONE[kind]))} that you roll.${points ? " Add up your teams' points." : ""}`), sets < 4 && rulesList());

const tally = () => el("section.sheet.tally", heading("Tally sheet"), el(".totals", blank("Table"), blank("Set")),
  el("table", el("thead", el("tr", el("th", "Roll"), el("th", "Seats 1 and 3: names, points"), el("th", "Seats 2 and 4: names, points"), rolls.map((kind) => el("th", `Who rolled a ${ONE[kind]}`)), el("th", "Winners"))),
    el("tbody", range(6).map((target) => el("tr", el("th", die(target)), range(2 + rolls.length).map(() => el("td")), el("td", "1 and 3", el("br"), "2 and 4"))))),
  rulesList());

const [name, advice, sheets] = {
  signs: ["Table signs", `For ${count(signs.length, "table")}. With another number, the signs of the last tables and of their head table may differ. The codes work on this Wi-Fi, while the hub keeps its address.`, () => signs.map(sign)],
  cards: ["Score cards", "Two to a page. Print one for each player.", () => el(".sheet", scoreCard(), scoreCard())],
  tally: ["Tally sheet", "Print one for each paper table and each set.", tally],
}[what] ?? ["Printouts", "Choose one on the host's page.", () => null];

document.title = name;
draw(() => [
  el("nav.tools", { "aria-label": "Actions" }, el("a.button", { href: "/host#event" }, "‹ Back"), el("h1", name), button(".main", "Print", () => print()), el("p.soft", advice)),
  el("main.printout", sheets()),
]);
