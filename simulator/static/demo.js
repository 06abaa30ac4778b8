import { draw, el, range, redraw } from "/static/kit.js";
import { ask, follow } from "/static/link.js";

const MARKS = { s: "•", "<": "‹", ">": "›", w: "★" };
const LEGENDS = { seating: "Rotation lamps: • stay, ‹ › move this way", playing: "Rotation lamps: the roller, or ★ the winners", finishing: "Rotation lamps: ★ has won" };
const BELLS = { seating: "Start the round", playing: "Ring the bell", finishing: "Last throws…", prizes: "On with the prizes" };
let view, horn, aloud = false;

const lamp = (words, on, spec = "") => el(`span.lamp${spec}`, { class: on && "on" }, words);

function advice(doubt) {
  return doubt.endsWith("?") ? doubt : `${doubt}: throw again`;
}

function tablePanel({ number, camera, display, read, doubt, seats, bell }) {
  const rings = read.map(([x, y, value]) => el(".read", { style: { left: `${100 * x}%`, top: `${100 * y}%` } }, el("b", value)));
  return el("section.table",
    el(".camera", el("img", { src: camera, alt: "What the camera sees" }), el(".reads", rings), doubt && el("p.doubt", advice(doubt))),
    el(".panel", el("h2", number ? `Table ${number}` : "A spare"), el("img.display", { src: display, alt: "The table's display" }),
      el(".lamps", seats.map((on, seat) => lamp(seat + 1, on)), lamp("bell", bell, ".bell"))));
}

function rotationLamp(at) {
  // A real lamp at a fifth of its power is bright; a screen needs the rest.
  const colour = `rgb(${view.lamps[at].map((level) => 255 * (level / 110) ** 0.5)})`;
  const style = view.lamps[at].some(Boolean) ? { background: colour, boxShadow: `0 0 .6rem ${colour}`, color: "#000" } : null;
  return el("span.lamp", { style }, MARKS[view.letters[at]] ?? "");
}

function toggleSound() {
  aloud = !aloud;
  redraw();
  if (horn) return;
  const audio = new AudioContext(), tone = new OscillatorNode(audio, { type: "square", frequency: 520 });
  horn = new GainNode(audio, { gain: 0 });
  tone.connect(horn).connect(audio.destination);
  tone.start();
}

const touch = (what) => () => ask("/demo/touch", { what });

draw(() => view && [
  el("main",
    el("header", el("h1", "Bunco table kit"), el("p.soft", "The players and dice are virtual. The kit sees only the pictures, and keeps the score by itself.")),
    el("iframe", { src: "/", title: "The board, as on the TV" }),
    el("section", { id: "hub" },
      el("button.main", { id: "bell", class: (view.must_ring || view.phase === "seating") && "wanted", onClick: touch("bell") }, view.over ? "Play again" : BELLS[view.phase]),
      el("figure", el("", { id: "buzzer", class: view.buzzer && "on" }), el("figcaption", "Buzzer")),
      el("figure", { id: "rotation" }, el("", { id: "strip" }, range(view.lamps.length / 4, 0).map((table) => el("", range(4, 4 * table).map(rotationLamp)))),
        el("figcaption", LEGENDS[view.phase] ?? "Rotation lamps")),
      el("", { id: "controls" }, el("button", { "aria-pressed": String(aloud), onClick: toggleSound }, "Sound"),
        el("button", { "aria-pressed": String(view.speed > 1), onClick: touch("speed") }, "Faster")))),
  el("aside", { id: "tables", "aria-label": "Each table's camera, display and lamps" }, view.stations.map(tablePanel)),
]);
follow("/demo/feed", (next) => {
  view = next;
  if (horn) horn.gain.value = view.buzzer && aloud ? 0.06 : 0;
});
