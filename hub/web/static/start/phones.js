// The code for the host's phone, whether any phone has got through, and what to do if none can.
/** @import { StartView } from "../views.js" */
import { el, redraw } from "../kit.js";

const PATIENCE_MS = 45000; // after which help is shown unasked

/** @typedef {[title: string, words: string]} Advice */

/** @type {Record<StartView["hindrances"][number], Advice>} */
const HINDRANCES = {
  this_computer_only: [
    "Phones are shut out",
    "The hub was started for this computer only. Start it again without --bind.",
  ],
  no_network: [
    "This computer is on no network",
    "Join the Wi-Fi that the phones are on, or a phone's hotspot. It needs no internet.",
  ],
  vpn: ["A VPN is on", "A VPN often keeps phones out. Switch it off on this computer until the night is over."],
  large_network: [
    "This looks like a public or office network",
    "Those usually keep devices apart. Switch on one phone's hotspot, and join it on this computer and the other phones.",
  ],
  wired: ["This computer may be on a cable", "The phones must be on the Wi-Fi of the router that the cable goes to."],
};

/** @type {Advice} */
const GUEST_NETWORK = [
  "Stay off any guest network",
  "A guest network keeps devices apart. Put the phone and this computer on the main Wi-Fi, or both on a phone's hotspot.",
];

/** @type {Advice} */
const ON_THE_PHONE = [
  "On the phone",
  "Switch off any VPN. If it says that the Wi-Fi has no internet, choose to stay connected.",
];

/**
 * @param {StartView} view
 * @returns {Advice}
 */
function firewall({ system, ports }) {
  const steps = {
    windows:
      "If Windows is asking about Python, choose Allow. If not, press the Windows key, type “Allow an app through " +
      "Windows Firewall”, choose Change settings, and tick Private and Public beside each Python.",
    mac:
      "If the Mac is asking about Python, choose Allow. If not, open System Settings, Network, Firewall, Options. " +
      "Allow Python, and switch off “Block all incoming connections”.",
    linux: `Allow TCP ports ${ports.join(" and ")}. On Ubuntu, type “sudo ufw allow ${ports.join(",")}/tcp” in a terminal.`,
  };
  return ["Let phones through the firewall", steps[system]];
}

let helpWanted = false;
/** @type {string | undefined} */
let chosenUrl;

function showHelp() {
  helpWanted = true;
  redraw();
}
setTimeout(showHelp, PATIENCE_MS);

function goToHelp() {
  showHelp();
  document.querySelector(".help")?.scrollIntoView({ block: "nearest" });
}

/** @param {Advice} advice */
const adviceItem = ([title, words]) => [el("h3", title), el("p", words)];

/** @param {StartView} view */
const chosenWay = ({ ways_in }) => ways_in.find((way) => way.url === chosenUrl) ?? ways_in[0];

/** @param {StartView} view */
function otherAddresses(view) {
  const choices = view.ways_in.map((way) => {
    const onClick = () => {
      chosenUrl = way.url;
      redraw();
      scrollTo({ top: 0 });
    };
    const pressed = String(way === chosenWay(view));
    return el(
      "button",
      { type: "button", onClick, "aria-pressed": pressed },
      `${way.adapter}: ${new URL(way.url).hostname}`,
    );
  });
  return el(
    "li",
    adviceItem(["This computer is on several networks", "Choose another, and scan the code again."]),
    el(".choices", choices),
  );
}

/** @param {StartView} view */
export function phoneCard(view) {
  const way = chosenWay(view);
  const title = el("h2", "Host from your phone");
  if (!way) {
    return el("section.card", title, el(".warning", { role: "alert" }, adviceItem(HINDRANCES[view.hindrances[0]])));
  }
  const status = view.reached
    ? el("p.status.through", { role: "status" }, "✓ A phone has got through")
    : el(
        "p.status",
        { role: "status" },
        view.hindrances.includes("vpn") ? "No phone yet, and a VPN is on" : "No phone has connected yet",
      );
  return el(
    "section.card.phone",
    title,
    el("img.qr", { src: way.qr, alt: "The host's QR code" }),
    el("p", "Point your phone's camera at this."),
    el("p.soft.small", `Or open ${new URL(way.url).host}/host and type `, el("b.gold", view.code)),
    status,
    !view.reached && !helpWanted && el("button", { type: "button", onClick: goToHelp }, "My phone cannot open it"),
  );
}

/**
 * What the hub has evidence of comes first, and then the usual causes.
 * @param {StartView} view
 */
export function help(view) {
  if (!helpWanted || view.reached || !view.ways_in.length) return null;
  const found = view.hindrances.map((hindrance) => el("li.found", adviceItem(HINDRANCES[hindrance])));
  const usual = [firewall(view), GUEST_NETWORK, ON_THE_PHONE].map((advice) => el("li", adviceItem(advice)));
  return el(
    "section.card.help",
    el("h2", "No phone has reached this computer. If yours cannot, try these."),
    el("ul", found, view.ways_in.length > 1 && otherAddresses(view), usual),
  );
}
