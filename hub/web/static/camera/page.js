// The camera's own part of the page: how to stand the phone, aiming it, and then a strip above the table's score.
import { playNotes } from "../bell.js";
import { $, dice, el } from "../kit.js";
import { button, hint, newId } from "../phone.js";
import { latest, number, url } from "../table/here.js";
import "../table/main.js";
import { render } from "../vendor/preact.js";
import { Filming } from "./filming.js";
import { video } from "./lens.js";

const REDRAW_MS = 200;
const KEPT = `filming-${number}`;
const STALLS = {
  camera: "The camera has stopped. Do not throw.",
  hub: "No hub. Do not throw. Check the Wi-Fi.",
  reader: "Getting ready. Do not throw yet.",
};
const ALARM = [0, 0.4, 0.8].map((after) => ({ hz: 330, seconds: 0.35, after, loudness: 0.5 }));

/** @type {"standing" | "starting" | "aiming" | "playing"} */
let step = "standing";
/** @type {Filming | null} */
let filming = null;
let complaint = "";
let roundWasOn = false;
let wasCutOff = false;

const roundIsOn = () => ["playing", "finishing"].includes(latest.view?.now.phase ?? "");

/** @param {typeof step} next */
function goTo(next, why = "") {
  step = next;
  complaint = why;
  refresh();
}

/** @param {string} why */
function giveUp(why) {
  sessionStorage.removeItem(KEPT);
  sessionStorage.removeItem("lens"); // it may have been unplugged
  goTo("standing", why);
}

/** @param {string | null} spell that was under way when the page was reloaded */
async function film(spell) {
  goTo("starting");
  filming = new Filming(url, spell ?? newId(), giveUp);
  try {
    await filming.start(!spell);
    sessionStorage.setItem(KEPT, filming.phone);
    goTo(spell ? "playing" : "aiming");
  } catch (error) {
    filming.stop();
    giveUp(/** @type {Error} */ (error).message);
  }
}

function howToStandIt() {
  const alt = "A phone lies on a tall glass, with its camera over the edge, looking down at three dice.";
  return [
    el("h1", `Table ${number}'s camera`),
    complaint && el("p.warning", { role: "alert" }, complaint),
    el("img.stand", { src: "/static/camera/stand.svg", alt }),
    el(
      "ol.steps",
      el("li", "Put this phone about 30 cm, or a foot, above the dice: on a gooseneck, a shelf or a tall glass."),
      el("li", "Keep its screen up, and its camera looking down. It may lean a little."),
      el("li", "Plug it in, and turn on Do Not Disturb."),
      !("wakeLock" in navigator) && el("li", "In the phone's settings, stop its screen from locking by itself."),
    ),
    button(".main", "Start the camera", () => film(null), { disabled: step === "starting" }),
    hint("Its pictures go only to the hub, which keeps just one of each throw."),
  ];
}

/** @param {Filming} now */
function whatIsWrong(now) {
  const stall = now.stall();
  return stall ? STALLS[stall] : (now.uplink.answer?.advice ?? now.uplink.answer?.idle);
}

/** @param {Filming} now */
function guidance(now) {
  const wrong = whatIsWrong(now);
  const practice = now.uplink.answer?.practice;
  if (wrong) return el("p.warning", wrong);
  if (roundIsOn()) return el("p.turn", "The round is on, so every throw counts.");
  if (!practice) return el("p.turn", "Throw three dice into the picture, for practice.");
  if (practice.length === 0) return el("p.warning", "It could not read that throw. Throw again, near the middle.");
  return el("p.turn.good", "It reads ", dice(practice), " ✓");
}

/** @param {Filming} now */
function aiming(now) {
  return [
    el(".guidance", { role: "status" }, guidance(now)),
    el(
      ".buttons",
      now.cameras.length > 1 && button("", "Other camera", () => now.useTheNextCamera()),
      button(".main", "Done", () => goTo("playing")),
    ),
  ];
}

/** @param {Filming} now */
function strip(now) {
  const stall = now.stall();
  const words = stall ? STALLS[stall] : (now.uplink.answer?.idle ?? "The camera is watching.");
  return [el("p.state", { role: "status", class: stall && "stalled" }, words), button("", "Aim", () => goTo("aiming"))];
}

/** @param {HTMLElement | null} frame */
function holdTheVideo(frame) {
  if (frame && video.parentNode !== frame) frame.append(video);
}

function page() {
  if (!filming || step === "standing" || step === "starting") return howToStandIt();
  return [el(".finder", { ref: holdTheVideo }), step === "aiming" ? aiming(filming) : strip(filming)];
}

/** The table's page sounds every other trouble, but only once the hub has told it. */
function soundIfCutOff() {
  const isCutOff = step === "playing" && filming?.stall() === "hub";
  if (isCutOff && !wasCutOff) playNotes(ALARM);
  wasCutOff = isCutOff;
}

function refresh() {
  if (step === "aiming" && roundIsOn() && !roundWasOn) step = "playing"; // with no tap, which might move the phone
  roundWasOn = roundIsOn();
  if (step === "aiming" || step === "playing") filming?.mend();
  soundIfCutOff();
  document.documentElement.dataset.camera = step;
  render(el("section", { "aria-label": "The camera" }, page()), $("camera"));
}

refresh();
if (sessionStorage.getItem(KEPT)) film(sessionStorage.getItem(KEPT));
setInterval(refresh, REDRAW_MS);
