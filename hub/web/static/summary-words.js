// What a night's summary says, on paper and in a message alike.
/** @import { PrizeView, RollOffThrown, SummaryView } from "./views.js" */
import { count, listed, longDate, money } from "./kit.js";
import { awards, whoGetsWhat, written } from "./prize.js";
import { amountOf } from "./statement.js";

const MOST_IN_A_MESSAGE = 24;

/** @param {SummaryView} night */
export const titleOf = ({ look }) => look.title ?? "Bunco night";

/** @param {SummaryView} night */
export function about({ day, standings, rounds }) {
  return [day && longDate(day), count(standings.length, "player"), count(rounds, "round")].filter(Boolean).join(" · ");
}

/** @param {PrizeView} prize */
function withoutAllTheFigures({ name, winner }) {
  return `${name} ${winner ? "went by the tables that kept count" : "was not given, because not every table kept count"}.`;
}

/** @param {SummaryView} night */
export function notes({ prizes: ceremony, cause }) {
  const said = (ceremony?.prizes ?? []).filter((prize) => prize.incomplete && prize.settled).map(withoutAllTheFigures);
  if (ceremony?.kitty) {
    said.push(`The kitty of ${written(ceremony.kitty)} goes to ${ceremony.kitty.to ?? "the next host"}.`);
  }
  if (cause) {
    const towards = cause.goal ? ` towards our goal of ${money(cause.currency, cause.goal)}` : "";
    said.push(`We raised ${money(cause.currency, cause.raised)}${towards}.`);
  }
  return said;
}

/** @param {RollOffThrown} thrown */
export function rollOff({ prize, throwers, outdated }) {
  const dice = throwers.map(({ name, dice }) => `${name} threw ${dice.join(" then ")}`);
  return `${prize}${outdated ? " (before the scores changed)" : ""}: ${dice.join(", ")}.`;
}

/**
 * @param {SummaryView} night
 * @param {number} most beyond which they are counted and not named
 */
export function whoPaid({ paid }, most = Infinity) {
  /** @param {typeof paid} people */
  const named = (people) => (people.length > most ? `${people.length} people` : listed(people.map(({ name }) => name)));
  const left = paid.filter(({ played }) => !played);
  const said = paid.length ? [`Paid: ${named(paid)}.`] : [];
  return left.length ? [...said, `Of those, ${named(left)} did not play a whole round.`] : said;
}

/** @param {ReturnType<typeof awards>[number]} won */
function prizeLine({ name, winner, takes, split }) {
  return split ? `${name}, split: ${whoGetsWhat(split)}` : `${name}: ${winner}${takes && ` (${takes})`}`;
}

/** @param {SummaryView} night */
export function asText(night) {
  const leaders = night.standings.slice(0, MOST_IN_A_MESSAGE);
  const paragraphs = [
    [titleOf(night), about(night)],
    awards(night.prizes?.prizes ?? []).map(prizeLine),
    night.roll_offs.map((thrown) => `Roll-off for ${rollOff(thrown)}`),
    leaders.map((row) => `${row.place}. ${row.name}: ${count(row.wins, "win")}, ${count(row.buncos, "Bunco")}`),
    notes(night),
    night.money.lines.map((line) => `${line.words}: ${amountOf(night.money.currency, line)}`),
    whoPaid(night, MOST_IN_A_MESSAGE),
  ];
  return paragraphs
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
