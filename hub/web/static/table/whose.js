// "Whose Bunco?" Three alike score at the first tap, and the name is asked for until somebody gives it.
/** @import { Played, TablePageView, Unnamed } from "../views.js" */
import { throwers, whoThrewIt } from "../counters.js";
import { card, hint, newId } from "../phone.js";
import { turnOf } from "../seats.js";
import { isOutOfReach, outbox, startTheGraceAfresh, toUndo, undo } from "./scorer.js";
import { sound } from "./sounds.js";

export const UNKNOWN_PLAYERS = ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]; // in a round of which the phone has not been told

/**
 * Those that the hub has, and then those that wait on this phone.
 * @param {Played} played
 * @param {number} round
 * @returns {Unnamed[]}
 */
export function namesOwed({ table, sheet }, round = sheet.round) {
  const taps = outbox.waiting().map(({ tap }) => tap);
  const names = round === sheet.round ? table.names : UNKNOWN_PLAYERS;
  const waiting = taps
    .filter(({ id, unnamed }) => unnamed && !sheet.reckoning?.taken.includes(id))
    .map(({ id, round, call, seat = 1 }) => ({ entry: id, round, call: `${call}`, side: (seat - 1) % 2, names }));
  /** @param {Unnamed} asked */
  const isNamedOrUndone = ({ entry }) => taps.some((tap) => tap.entry === entry);
  return [...sheet.unnamed, ...waiting].filter((asked) => asked.round === round && !isNamedOrUndone(asked));
}

/**
 * @param {Unnamed} asked
 * @param {number} seat
 */
function name({ entry, round, names }, seat) {
  const who = turnOf(names, seat);
  outbox.change(entry, (kept) => ({ ...kept, who }));
  outbox.add({
    tap: { do: "name_thrower", id: newId(), at_ms: Date.now(), waited: isOutOfReach(), round, entry, seat },
    who,
  });
  sound("tick");
  startTheGraceAfresh();
}

/**
 * In the place of the team's keys. The throw can be cancelled for as long as it is the latest.
 * @param {Unnamed} asked
 * @param {Played} played
 */
export function askWhose(asked, played) {
  const last = toUndo(played);
  const isLatest = (typeof last === "string" ? last : last?.tap.id) === asked.entry;
  return whoThrewIt(asked, (seat) => name(asked, seat), isLatest ? () => undo(played) : null);
}

/**
 * The names at the edges answer too.
 * @param {Unnamed[]} owed
 */
export function chairsThatAnswer(owed) {
  /** @param {number} seat */
  const askedOf = (seat) => owed.find((asked) => throwers(asked).includes(seat));
  /** @param {number} seat */
  function choose(seat) {
    const asked = askedOf(seat);
    if (asked) name(asked, seat);
  }
  return owed.length > 0 && { choose, beckons: true, roller: null, only: owed.flatMap(throwers) };
}

/**
 * For a screen that shows no counters. In play, only the scorer is asked.
 * @param {TablePageView} view
 * @param {number | null} askedElsewhere a round
 */
export function nameStillOwed({ table, sheet, just_played }, askedElsewhere) {
  const present = table && sheet && (sheet.lease || sheet.closed) ? { table, sheet } : null;
  const owed = [just_played, present].flatMap((played) => (played ? namesOwed(played) : []));
  const asked = owed.find(({ round }) => round !== askedElsewhere);
  if (!asked) return null;
  return card(
    null,
    hint(`Round ${asked.round}`),
    whoThrewIt(asked, (seat) => name(asked, seat)),
  );
}
