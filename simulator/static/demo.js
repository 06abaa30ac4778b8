import { $, el, fill, follow, post } from "/static/kit.js";

const MARKS = { s: "•", "<": "‹", ">": "›", w: "★" };
const LEGENDS = { seating: "Rotation lamps: • stay, ‹ › move this way", playing: "Rotation lamps: the roller, or ★ the winners", finishing: "Rotation lamps: ★ has won" };
let horn;

function tablePanel() {
  const lamps = [...[1, 2, 3, 4].map((seat) => el("span.lamp", seat)), el("span.lamp.bell", "bell")];
  return el("section.table",
    el(".camera", el("img", { alt: "What the camera sees" }), el(".reads"), el("p.doubt")),
    el(".panel", el("h2"), el("img.display", { alt: "The table's display" }), el(".lamps", lamps)));
}

function showTable(box, table) {
  const part = (selector) => box.querySelector(selector);
  part("h2").textContent = table.number ? `Table ${table.number}` : "A spare";
  part(".camera img").src = table.camera;
  if (part(".display").src !== table.display) part(".display").src = table.display;
  Object.assign(part(".doubt"), { hidden: !table.doubt, textContent: `${table.doubt}: throw again` });
  part(".reads").replaceChildren(...table.read.map(([x, y, value]) => {
    const ring = el(".read", el("b", value));
    ring.style.cssText = `left: ${100 * x}%; top: ${100 * y}%`;
    return ring;
  }));
  [...table.seats, table.bell].forEach((on, n) => part(".lamps").children[n].classList.toggle("on", on));
}

function showStrip({ lamps, letters }) {
  const four = () => el("", [0, 1, 2, 3].map(() => el("span.lamp")));
  fill($("strip"), lamps.length, () => Array.from({ length: lamps.length / 4 }, four));
  $("strip").querySelectorAll(".lamp").forEach((lamp, n) => {
    // A real lamp at a fifth of its power is bright; a screen needs the rest.
    const colour = `rgb(${lamps[n].map((level) => 255 * (level / 110) ** 0.5)})`;
    lamp.style.cssText = lamps[n].some(Boolean) ? `background: ${colour}; box-shadow: 0 0 .6rem ${colour}; color: #000` : "";
    lamp.textContent = MARKS[letters[n]] ?? "";
  });
}

follow("/demo/feed", (view) => {
  fill($("tables"), view.tables.length, () => view.tables.map(tablePanel));
  view.tables.forEach((table, n) => showTable($("tables").children[n], table));
  showStrip(view);
  $("legend").textContent = LEGENDS[view.phase] ?? "Rotation lamps";
  $("bell").textContent = { seating: "Start the round", playing: "Ring the bell", finishing: "Last throws…", prizes: "Play again" }[view.phase];
  $("bell").classList.toggle("wanted", view.must_ring || view.phase === "seating");
  $("buzzer").classList.toggle("on", view.buzzer);
  $("speed").ariaPressed = view.speed > 1;
  if (horn) horn.gain.value = view.buzzer && $("sound").ariaPressed === "true" ? 0.06 : 0;
});

$("bell").onclick = () => post("/demo/touch", { what: "bell" });
$("speed").onclick = () => post("/demo/touch", { what: "speed" });
$("sound").onclick = () => {
  $("sound").ariaPressed = $("sound").ariaPressed !== "true";
  if (horn) return;
  const audio = new AudioContext(), tone = new OscillatorNode(audio, { type: "square", frequency: 520 });
  horn = new GainNode(audio, { gain: 0 });
  tone.connect(horn).connect(audio.destination);
  tone.start();
};
