// The three ways to get the board on to a TV.
/** @import { StartView } from "../views.js" */
import { el } from "../kit.js";

/** @type {Record<StartView["system"], string>} */
const SECOND_SCREEN = {
  windows: "press Windows+P and choose Extend",
  mac: "choose Extended display in Settings, Displays",
  linux: "choose Join in Settings, Displays",
};

/** @type {Record<StartView["system"], string>} */
const CASTING = {
  windows: "Open the board in Chrome or Edge, and choose Cast in its menu. Or press Windows+K.",
  mac: "Open the board in Chrome, and choose Cast in its menu. For AirPlay, use Screen Mirroring in Control Centre.",
  linux: "Open the board in Chrome, and choose Cast in its menu.",
};

/**
 * @param {string} title
 * @param {unknown[]} words
 */
const way = (title, ...words) => el("li", el("h3", title), el("p", ...words));

/** @param {StartView} view */
export function tvCard({ system, ways_in }) {
  const fullScreen = system === "mac" ? "Control+Command+F" : "F11";
  const typed = ways_in.length
    ? ["Open it and type ", el("b.address", ways_in[0].url)]
    : ["This works once phones can reach the hub."];
  return el(
    "section.card.tv",
    el("h2", "Put the board on the TV"),
    el(
      "ul",
      way(
        "With a cable",
        `Plug in HDMI, and ${SECOND_SCREEN[system]}. Drag the board to the TV, and press ${fullScreen}.`,
      ),
      way("By casting", CASTING[system]),
      way("In the TV's own browser", ...typed),
    ),
    el("a.button", { href: "/", target: "_blank" }, "Open the board"),
  );
}
