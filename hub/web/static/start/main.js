// The page that opens when a person starts the hub: host here, host from a phone, and put the board on the TV.
/** @import { StartView } from "../views.js" */
import { die, draw, el } from "../kit.js";
import { follow } from "../link.js";
import { help, phoneCard } from "./phones.js";
import { tvCard } from "./tv.js";

const FEED = `/api/start?key=${encodeURIComponent(location.hash.slice(1))}`;

/** @type {StartView | undefined} */
let view;

/** @param {string} words */
const heading = (words) =>
  el("header", el("span.dice", { "aria-hidden": "true" }, die(1, true), die(1, true), die(1, true)), el("h1", words));

/** @param {StartView} shown */
function computerCard({ code }) {
  return el(
    "section.card.here",
    el("h2", "Host on this computer"),
    el("img.laptop", { src: "/static/start/laptop.svg", alt: "" }),
    el("p", "Add the players, ring the bell and give the prizes from here."),
    el("a.button.go", { href: `/join#${code}`, target: "_blank" }, "Host on this computer"),
  );
}

/** @param {StartView} shown */
function startPage(shown) {
  return el(
    "main",
    heading("Bunco is ready"),
    el(".cards", computerCard(shown), phoneCard(shown), tvCard(shown)),
    help(shown),
    el("p.soft.last", "Keep this computer plugged in with its lid open, and leave Bunco's text window open."),
  );
}

function elsewhere() {
  return el(
    "main",
    heading("This page is for the hub's own computer"),
    el("p.last", "On that computer, double-click Start Bunco again, and the page opens by itself."),
    el("p.last", el("a.button", { href: "/me" }, "My card"), " ", el("a.button", { href: "/" }, "The board")),
  );
}

/** A feed that is refused would reload the page again and again, so it is tried once first. */
async function begin() {
  const answer = await fetch(FEED).catch(() => null);
  answer?.body?.cancel();
  if (answer?.status === 401) return draw(elsewhere);
  draw(() => view && startPage(view));
  follow(FEED, (next) => {
    view = next;
  });
}

addEventListener("hashchange", () => location.reload());
begin();
