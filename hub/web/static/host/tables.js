// Who scores each table, and how its camera is doing.
import { dice, el, range, redraw } from "../kit.js";
import { attempt, button, card, choice, hint, open, sure } from "../phone.js";
import { hub, sending, showCode } from "./hub.js";

const LOOK_MS = 500;

/** Each request keeps the table sending for a few seconds, so the view stops by itself when the dialog closes. */
function liveView(name) {
  let shown = null, timer;
  async function look() {
    const next = Object.assign(new Image(), { src: `/api/live-view/${name}?${Date.now()}` });
    shown = await next.decode().then(() => next.src, () => shown);
    timer = null;
    const canvas = document.getElementById("live");
    if (shown === next.src) Object.assign(canvas ?? {}, { width: next.width, height: next.height }).getContext?.("2d").drawImage(next, 0, 0);
    if (canvas) redraw();
  }
  open("What the camera sees", () => {
    timer ??= setTimeout(look, shown ? LOOK_MS : 100);
    const { troubles, practice } = hub.view.devices.find((device) => device.name === name);
    return [
      el("canvas.throw", { id: "live", class: shown && "live", role: "img", "aria-label": "The live view" }),
      troubles.map((trouble) => el("p.warning", trouble)),
      hub.view.now.phase === "seating" && el(".last", !practice ? hint("Throw three dice. A practice throw counts for nothing.")
        : practice.length ? ["It reads", dice(practice)] : "It could not read that throw. Try again."),
    ];
  });
}

let pairing; // its code is offered again until a table has used it

async function addPi(more) {
  const answer = await attempt("/api/pair", { device: pairing?.device, ...more });
  if (!answer) return;
  const { device, code, qr, wifi } = (pairing = answer);
  function onSubmit(event) {
    event.preventDefault();
    const [name, key] = ["network", "key"].map((box) => event.target[box].value);
    addPi({ wifi: name ? { name, key } : null });
  }
  open("Add a table", () => {
    const joined = hub.view.devices.find((other) => other.name === device);
    if (joined) return [el("p.turn", `✓ It has joined as table ${joined.number}.`), button(".main", "Add another", () => addPi())];
    return [
      el("img.qr.pairing", { src: qr, alt: "The pairing code" }),
      el("p", "Lay this phone in the new table's tray, screen up, until the table beeps. Then take it out."),
      el("details", el("summary", wifi ? `It will join the Wi-Fi ${wifi.name}` : "Tell it which Wi-Fi to join"), el("form", { onSubmit },
        el("label.row", el("span", "Wi-Fi name"), el("input", { name: "network", defaultValue: wifi?.name, autocapitalize: "off" })),
        el("label.row", el("span", "Password"), el("input", { name: "key", defaultValue: wifi?.key, autocapitalize: "off" })),
        el("button", "Put it in the code"))),
      el("details", el("summary", "Or use the command line"), el("code", `bunco-table --hub '${code}'`)),
    ];
  });
}

const revoke = ({ name }) => button("", "Revoke", () =>
  sure("Revoke this Pi?", "Its password stops working. Do this for one that is lost or broken. It can be paired again later.", "Revoke it", () => attempt("/api/revoke", { device: name })));

function health({ connected, troubles, is_a_phone }) {
  if (!connected && is_a_phone) return hint("Its camera phone is starting.");
  if (!connected) return el("p.warning", "Its Pi is not connected. Check its power, or let a phone score.");
  return troubles.length ? troubles.map((trouble) => el("p.warning", trouble)) : el("p.good", "✓ The camera is working.");
}

function renumber(device, count) {
  const options = [[null, "A spare"], ...range(Math.max(count, device.number ?? 0, hub.view.devices.length)).map((number) => [number, `Table ${number}`])];
  function move(number, putBack) {
    const act = sending("number_device", { device: device.name, number });
    if (device.spare || !["playing", "finishing"].includes(hub.view.now.phase)) return act();
    putBack();
    sure("Change it in mid-round?", `Dice in its tray would stop counting for table ${device.number}'s players at once. To give a table another number, wait until the round is over.`, "Change it now", act);
  }
  return choice(`Pi ${device.name.replace("table-", "")} is at`, device.number, options, move);
}

function phoneCode(number) {
  showCode(number, `A phone for table ${number}`, "Scan this with the phone that will sit at the table.", [el("a.button", { href: `/table/${number}` }, "Use this phone"), button("", "Use a phone as the camera", () => cameraCode(number))]);
}

function cameraCode(number) {
  const here = isSecureContext && el("a.button", { href: `/table/${number}/camera`, target: `camera-${number}` }, "Use this computer's webcam");
  showCode(`C${number}`, `A camera for table ${number}`, "Scan this with a spare phone. It shows you how to stand it over the table, and then reads every throw.", here);
}

const mayHaveMissedThrows = (number) => hub.view.now.phase !== "seating" && hub.view.tables.some((table) => table.number === number && (table.question || table.trouble));
const stopPhone = ({ name, number }) => button("", "Stop using the phone", () =>
  sure("Stop using the phone as the camera?", () => `Table ${number} keeps its score so far, and goes on by hand.${mayHaveMissedThrows(number) ? " The camera may have missed throws, so check that score with its players first." : ""}`, "Stop it", () => attempt("/api/revoke", { device: name })));

export function tables(view) {
  const all = view.tables, placed = new Map(view.devices.map((device) => [device.number, device]));
  const spare = view.devices.find((device) => device.connected && !device.is_a_phone && !(device.number && device.number <= all.length));
  const camera = (device) => device?.connected && button("", "See the camera", () => liveView(device.name));
  const table = ({ number, scorer, phone }, device) => card(`Table ${number}${number === 1 ? ", the head" : ""}`,
    scorer === "phone" ? el(phone === "away" ? "p.warning" : "p", `A phone keeps this table's score.${{ awake: "", asleep: " It is asleep.", away: " It is out of reach." }[phone]}`) : device ? health(device) : hint("No camera. Use a phone, or paper."),
    el(".buttons", camera(device), button("", scorer === "camera" ? "Add a phone" : "Score by phone", () => phoneCode(number)),
      scorer === "phone" && (!device || device.connected) && button("", device ? "Back to the camera" : "Back to paper", sending("release_phone", { table: number })),
      scorer !== "camera" && spare && button("", "Use the spare here", sending("number_device", { device: spare.name, number })),
      !(device?.connected && !device.troubles.length) && button("", "Use a phone as the camera", () => cameraCode(number)),
      device?.is_a_phone ? stopPhone(device) : device && !device.connected && revoke(device)),
    device && !device.is_a_phone && renumber(device, all.length));
  const [full, bare] = [true, false].map((detailed) => all.filter(({ number }) => (all.length <= 12 || placed.has(number)) === detailed));
  return [
    full.map((each) => table(each, placed.get(each.number))),
    bare.length > 0 && card("Tables without a camera", hint("Tap one for its phone's code. A ✓ has a phone."),
      el(".chips", bare.map(({ number, scorer }) => button("", `${number}${scorer === "phone" ? " ✓" : ""}`, () => phoneCode(number))))),
    view.devices.filter((device) => !device.number || device.number > all.length).map((device) =>
      card(device.number ? `Table ${device.number}: nobody sits here` : "A spare", health(device), el(".buttons", camera(device), device.is_a_phone ? stopPhone(device) : revoke(device)), !device.is_a_phone && renumber(device, all.length))),
    !all.length && !view.devices.length && card("No tables yet", hint("They open as you add players, four to each.")),
    button("", "Add a table", () => addPi()), hint("That pairs a table's Pi and camera with this hub. A table that scores by phone or paper needs no adding."),
    view.troubles.map(({ words }) => hint(words)),
  ];
}
