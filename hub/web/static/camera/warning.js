// The plain page that comes before the secure one, and shows in pictures how to pass the browser's warning.
import { draw, el, redraw } from "../kit.js";
import { attempt, hint, overlays, toggle } from "../phone.js";

const table = location.pathname.split("/")[2];

/** @typedef {{ title: string, other: string, tap: string }} Screen what the browser shows, and where to tap */

/** @type {Record<string, Screen[]>} */
const SCREENS = {
  iPhone: [
    { title: "This Connection Is Not Private", other: "Go Back", tap: "Show Details" },
    { title: "This Connection Is Not Private", other: "view the certificate", tap: "visit this website" },
    { title: "Are you sure?", other: "Cancel", tap: "Visit Website" },
  ],
  Android: [
    { title: "Your connection is not private", other: "Back to safety", tap: "Advanced" },
    {
      title: "Your connection is not private",
      other: "Back to safety",
      tap: `Proceed to ${location.hostname} (unsafe)`,
    },
  ],
};

let make = /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? "iPhone" : "Android";

async function goOn() {
  const way = await attempt(`/api/table/${table}/camera`);
  if (way) location.assign(`https://${location.hostname}:${way.port}/join#${way.code}`);
}

/** @param {Screen} screen */
function picture({ title, other, tap }) {
  const parts = [el("i.sign", "!"), el("b", title), el("i.lines"), el("span.other", other), el("span.here", tap)];
  return el("li", el(".screen", { "aria-hidden": "true" }, parts), el("p", "Tap ", el("b", tap)));
}

/** @param {string} name */
function choose(name) {
  make = name;
  redraw();
}

draw(() => [
  el(
    "main",
    el("h1", `Table ${table}'s camera`),
    el(
      "p",
      "Next, your browser will warn that the page is not private. It says so because the hub is here in the room, and not on the internet. Go past the warning like this:",
    ),
    el(
      ".buttons",
      Object.keys(SCREENS).map((name) => toggle("", name, name === make, () => choose(name))),
    ),
    el("ol.screens", SCREENS[make].map(picture)),
    el("button.main", { type: "button", onClick: goOn }, "Go on"),
    hint("Nothing is installed, and the phone trusts only this one address. In Firefox, tap Advanced and accept."),
  ),
  overlays(),
]);
