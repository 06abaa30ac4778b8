import { draw, el } from "./kit.js";
import { attempt, hint, overlays, say } from "./phone.js";

const table = location.pathname.match(/^\/table\/(\d+)/)?.[1];
const [title, where] = location.pathname.endsWith("/camera") ? [`Table ${table}'s camera`, "Type the camera's code. The host has it, under Tables."] : table ? [`Table ${table}`, "Type this table's code. The host has it."]
  : location.pathname === "/join" || location.pathname === "/check-in" ? ["Got a code?", "Type the code that the host gave you."]
  : ["Are you the host?", "Type the code from the TV or the hub's terminal."];

async function signIn(code) {
  if (!navigator.cookieEnabled) return say("This browser blocks cookies, so it cannot stay signed in. On an iPhone, turn off Block All Cookies in Safari's settings.", { error: true });
  history.replaceState(null, "", location.pathname);
  const answer = await attempt("/api/sign-in", { code });
  if (answer) location.replace(answer.page);
}

const onSubmit = (event) => (event.preventDefault(), signIn(event.target.code.value));
draw(() => [
  el("main", el("h1", title),
    el("form.card", { onSubmit },
      el("label", where, el("input.code", { name: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: false, required: true })),
      el("button.main", "Sign in")),
    hint("Guests need no code."),
    el(".buttons", el("a.button", { href: "/me" }, "My card"), el("a.button", { href: "/" }, "The board"))),
  overlays(),
]);
// The QR code carries the code after the #, which is never sent as part of an address.
onhashchange = () => /^#[A-Z0-9-]+$/.test(location.hash) && signIn(location.hash.slice(1));
onhashchange();
