// A phone that follows its owner: she says once who she is, and after each round it opens her next table's page.
/** @import { FollowerView, TablePageView } from "../views.js" */
import { el, redraw } from "../kit.js";
import { ask, follow, isLost } from "../link.js";
import { attempt, button, card, closing, hint, open, say, sure } from "../phone.js";
import { latest, number, phone, url } from "./here.js";
import { outbox } from "./scorer.js";
import { namesOwed } from "./whose.js";

const LOOK_MS = 250;
const RETRY_MS = 1500;
const LINGER_MS = 6000; // at the old table, to see the result and undo a last slip

/** @type {FollowerView | null} */
let mine = null;
/** @type {(() => void) | null} */
let stopWatching = null;
let lingersUntil = 0;
let asksAgainAt = 0;

/** @returns {{ night: string, player: number } | null} whom this phone was told to follow */
const remembered = () => JSON.parse(localStorage.follows ?? "null");

/** A camera phone shows the table's page too, at another address, and must stay where it is. */
const canFollow = () => location.pathname === `/table/${number}`;

/** Whether its owner's seat is at another table now. */
const isOnTheWay = () => Boolean(mine?.owner?.goes_to);

/** Such a phone cannot become this table's scorer. */
export const isWithoutItsOwner = () => isOnTheWay() || mine?.owner?.seated === false;

function linger() {
  lingersUntil = performance.now() + LINGER_MS;
}

/** The feed is opened afresh for each new pass. */
function watch() {
  stopWatching?.();
  mine = null;
  stopWatching = follow(`${url}/follower`, (/** @type {FollowerView} */ view) => {
    if (!isOnTheWay()) linger();
    mine = view;
  });
}

function forget() {
  localStorage.removeItem("follows");
  stopWatching?.();
  stopWatching = mine = null;
  redraw();
}

/** @param {number | null} player nobody, to stop following */
async function followPlayer(player) {
  if (!(await attempt(`${url}/follow`, { phone, player }))) return false;
  if (player === null) {
    forget();
    return true;
  }
  localStorage.follows = JSON.stringify({ night: latest.view?.now.night, player });
  watch();
  return true;
}

/**
 * Those who sit here, after any who are just leaving.
 * @param {TablePageView} view
 */
function peopleHere({ table, just_played }) {
  const tables = [just_played?.table, table].flatMap((each) => each ?? []);
  const chairs = tables.flatMap(({ seats, names }) => seats.map((id, at) => ({ id, name: names[at] })));
  return chairs.filter(({ id }, at) => id !== null && chairs.findIndex((first) => first.id === id) === at);
}

function askWhoSheIs() {
  /** @param {ReturnType<typeof peopleHere>[number]} person */
  function choice({ id, name }) {
    async function choose() {
      const done = await followPlayer(id);
      if (done) say(`This phone goes with ${name} from now on.`);
      return done;
    }
    return button("", name, closing(choose), { key: id });
  }
  open("Who are you?", () => [
    hint("After each round, this phone goes with you to your next table. It needs no new code."),
    el(".actions", latest.view && peopleHere(latest.view).map(choice)),
  ]);
}

async function goAlong() {
  const { table } = await ask(`${url}/go-along`, {});
  if (table !== number) location.replace(`/table/${table}`);
}

/**
 * Taps that wait are for this table, and only this page sends them. So the phone never leaves before they have gone.
 * @param {TablePageView} view
 */
function isReadyToLeave({ now, just_played }) {
  if (outbox.all().length > 0) return false;
  if (now.phase !== "seating") return true;
  const isUnfinished = just_played !== null && (!just_played.sheet.closed || namesOwed(just_played).length > 0);
  const hasComeBack = sessionStorage.cameBackIn === `${now.night} ${now.round}`;
  return !(isUnfinished || hasComeBack || document.querySelector("dialog") || performance.now() < lingersUntil);
}

/**
 * After the codes were changed she has signed in again, and need not say again who she is.
 * @param {TablePageView} view
 * @param {number} player
 */
function renewThePass(view, player) {
  return followPlayer(peopleHere(view).some(({ id }) => id === player) ? player : null);
}

/** A new night has ended the pass, so this page may no longer be open to the phone. */
function beginAfresh() {
  forget();
  location.reload();
}

/** @param {TablePageView} view */
function nextStep(view) {
  const told = remembered();
  if (!(told && mine)) return null;
  if (told.night !== view.now.night) return beginAfresh;
  if (view.now.on_paper) return null;
  if (!mine.has_a_pass) return () => renewThePass(view, told.player);
  const isDue = isOnTheWay() ? isReadyToLeave(view) : mine.owner?.is_due_to_score && view.now.phase !== "prizes";
  return isDue ? goAlong : null;
}

/** Whatever fails is tried again, for as long as it is still due. */
async function keepUp() {
  if (!latest.view || document.hidden || isLost() || performance.now() < asksAgainAt) return;
  const step = nextStep(latest.view);
  if (!step) return;
  asksAgainAt = Infinity;
  await Promise.allSettled([step()]);
  asksAgainAt = performance.now() + RETRY_MS;
}

export function startFollowing() {
  if (!canFollow()) return;
  if (remembered()) watch();
  addEventListener("pointerdown", linger);
  setInterval(keepUp, LOOK_MS);
}

/** @param {TablePageView} view */
export function followKey(view) {
  if (mine?.owner)
    return button(
      "",
      `Stop following ${mine.owner.name}`,
      closing(() => followPlayer(null)),
    );
  const isOfUse = canFollow() && view.now.phase !== "prizes" && !view.now.on_paper && peopleHere(view).length > 0;
  return isOfUse && button("", "Take this phone with me", askWhoSheIs);
}

/**
 * @param {NonNullable<FollowerView["owner"]>} owner
 * @param {{ table: number, seat: number }} destination
 */
function wayThere({ name }, { table, seat }) {
  const go = () => goAlong().catch((error) => say(error.message, { error: true }));
  const waits = outbox.all().length > 0;
  return card(
    `${name}: table ${table}, seat ${seat}`,
    waits
      ? hint(`This phone goes there once the hub has every tap for table ${number}.`)
      : button(".main", `Go to table ${table}`, go),
  );
}

/**
 * @param {TablePageView} view
 * @param {number} table
 */
function wayBack({ now }, table) {
  function goBack() {
    sessionStorage.cameBackIn = `${now.night} ${now.round}`;
    location.replace(`/table/${table}`);
  }
  return el(".buttons.quiet", button("", `Correct round ${now.round - 1} at table ${table}`, goBack));
}

/**
 * Where the phone goes next, the way back to its last round, or the offer to a scorer who is about to move.
 * @param {TablePageView} view
 */
export function followNews(view) {
  if (view.now.on_paper) return null;
  const owner = mine?.owner;
  if (owner?.goes_to) return wayThere(owner, owner.goes_to);
  if (view.now.phase === "prizes") return null;
  if (owner && !owner.seated) return card(`${owner.name} has no seat now`, followKey(view));
  if (owner) return owner.came_from !== null && owner.came_from !== number && wayBack(view, owner.came_from);
  const hasJustScored = view.just_played?.sheet.lease && view.moves.some(({ table }) => table !== number);
  return hasJustScored && !remembered() && el(".buttons.quiet", followKey(view));
}

/**
 * Out of reach the phone cannot learn where its owner has gone, and a new round's taps would be for the wrong table.
 * @param {() => void} act
 */
export function ifStillHere(act) {
  if (!remembered()) return act();
  const words = "This phone cannot go with you until it reaches the hub. At another table, keep this round on paper.";
  return sure(`Are you still at table ${number}?`, words, `Yes, I am at table ${number}`, () => {
    act();
    return true;
  });
}
