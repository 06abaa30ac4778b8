// Taps that the hub is holding, and the way to say which round each is from. The scorer and the host see the same.
/** @import { HeldTapView, HeldView } from "./views.js" */
import { count, el, redraw } from "./kit.js";
import { button, hint, newId, say } from "./phone.js";

const LEFT_OUT = 0;
const PAUSE_MS = 20000; // so long a gap between two taps may be the move between two rounds

/** @type {Record<string, string>} */
const CALLS = {
  blank: "No points",
  one: "1 point",
  two: "2 points",
  bunco: "Bunco!",
  triple: "Triple",
  wipeout: "Wipeout",
};

/** @type {Map<string, number>} The round that has been chosen for each tap. */
const chosen = new Map();

/**
 * @param {string} does
 * @param {{ call?: string | number | null, seat?: number | null, round?: number | null, who?: string | null }} tap
 */
export function tapInWords(does, { call, seat, round, who }) {
  if (does === "count") return `${CALLS[`${call}`].replace("!", "")} for ${who ?? `seat ${seat}'s team`}`;
  if (does === "all_thrown") return "That was all";
  if (does === "throw") return CALLS[`${call}`] ?? `Tie-break ${call}`;
  if (does === "set_roller") return `Dice to seat ${seat}`;
  if (does === "hear_bell") return "The bell has gone";
  if (does === "name_thrower") return `${who} threw it`;
  if (does === "begin_round") return `Round ${round} begins`;
  return does === "undo" ? "Undo" : "The bell";
}

/** @param {HeldTapView} tap */
const roundOf = (tap) => chosen.get(tap.id) ?? (tap.too_late ? LEFT_OUT : tap.round);

/**
 * A choice holds from that tap down, as far as the taps had one round. Those above it that have none get the one before.
 * @param {HeldView} held
 * @param {number} from
 * @param {number} round
 */
function choose({ taps, rounds }, from, round) {
  const was = roundOf(taps[from]);
  for (const tap of taps.slice(from)) {
    if (roundOf(tap) !== was) break;
    chosen.set(tap.id, round);
  }
  if (rounds.includes(round - 1)) {
    for (const tap of taps.slice(0, from)) if (roundOf(tap) === null) chosen.set(tap.id, round - 1);
  }
  redraw();
}

/**
 * @param {HeldTapView} tap
 * @param {HeldTapView | undefined} before
 */
function pauseBefore(tap, before) {
  const gapMs = tap.at_ms && before?.at_ms ? tap.at_ms - before.at_ms : 0;
  if (gapMs < PAUSE_MS) return null;
  const seconds = Math.round(gapMs / 1000);
  return el("li.pause", `A pause of ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}`);
}

/**
 * @param {HeldView} held
 * @param {number} at
 */
function row(held, at) {
  const tap = held.taps[at];
  const options = [...held.rounds, LEFT_OUT].map((round) =>
    el("option", { value: round }, round ? `Round ${round}` : "Leave out"),
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const onChange = ({ target }) => choose(held, at, Number(target.value));
  const unknown = roundOf(tap) === null && el("option", { value: "", disabled: true }, "Which?");
  const time = tap.at_ms && new Date(tap.at_ms).toLocaleTimeString([], { timeStyle: "medium" });
  return [
    pauseBefore(tap, held.taps[at - 1]),
    el(
      "li.row",
      el("span", `${at + 1}. ${tapInWords(tap.does, tap)}`, time && el("small.soft", time)),
      el(
        "select",
        { value: `${roundOf(tap) ?? ""}`, onChange, "aria-label": `Round of tap ${at + 1}` },
        unknown,
        options,
      ),
    ),
  ];
}

/**
 * @param {HeldView} held
 * @param {(what: string, details: object) => unknown} send
 * @param {() => unknown} done
 */
export function heldTaps(held, send, done) {
  /** @param {(tap: HeldTapView) => number | null} roundFor */
  const place = (roundFor) => async () => {
    const id = newId();
    const rounds = Object.fromEntries(held.taps.map((tap) => [tap.id, roundFor(tap) || null]));
    if (!(await send("place_taps", { id, rounds }))) return;
    const placed = Object.values(rounds).filter(Boolean).length;
    done();
    say(placed ? `${count(placed, "tap")} placed.` : "They are left out.", {
      undo: () => send("unplace_taps", { id }),
    });
  };
  const isSettled = held.taps.every((tap) => roundOf(tap) !== null);
  const severalRounds = held.rounds.length > 1;
  const allIn = held.rounds.map((round) =>
    button(
      "",
      `All in round ${round}`,
      place(() => round),
    ),
  );
  return [
    el("p", "These were tapped while the phone was out of reach. They count once they are placed."),
    held.another_scored && hint("The table has had another scorer since. Leave out any throw that was scored twice."),
    held.taps.some((tap) => tap.too_late) && hint("Those that came after their round was over are left out."),
    severalRounds && hint("If a new round began among them, choose it beside its first tap."),
    el(
      "ol.held",
      held.taps.map((_, at) => row(held, at)),
    ),
    button(".main", "Place them as shown", place(roundOf), { disabled: !isSettled }),
    el(
      ".buttons",
      (severalRounds || !isSettled) && allIn,
      button(
        "",
        "Leave them all out",
        place(() => null),
      ),
    ),
  ];
}
