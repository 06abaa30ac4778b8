// What every page shares. Names only ever become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

/** Make an element from "tag.class.class", optional properties, and children. Children that are false or null are skipped. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(value, hit = false) {
  const places = [..."012345678"].map((place) => el(PIPS[value].includes(place) ? "i.pip" : "i"));
  return el(hit ? "span.die.hit" : "span.die", { role: "img", ariaLabel: value }, places);
}

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Fill a box, but only when what it shows has changed, so that typing and animations are not disturbed. */
export function fill(box, shown, make) {
  const key = JSON.stringify(shown);
  if (box.shown === key) return;
  box.shown = key;
  box.replaceChildren(...[make()].flat().filter(Boolean));
}

/** Call `show` with each view from a feed. A feed that goes quiet, as after sleep or a power cut, is opened again. */
export function follow(url, show) {
  let source, timer;
  const retry = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  };
  function open() {
    source?.close();
    source = new EventSource(url);
    retry(15000);
    source.addEventListener("same", () => retry(15000));
    source.onmessage = (event) => {
      retry(15000);
      $("lost").hidden = true;
      show(JSON.parse(event.data));
    };
    source.onerror = () => {
      $("lost").hidden = false;
      retry(1000);
    };
  }
  open();
}

export async function post(url, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, request).catch(() => {
    throw new Error("The hub does not answer. Check the Wi-Fi.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
