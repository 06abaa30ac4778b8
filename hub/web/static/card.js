// A player's card, on any guest's phone.
import { called, count, die, draw, dress, el, logo, ordinal, pin, range, redraw, roundOf } from "./kit.js";
import { follow } from "./link.js";
import { button, card, hint, matches, then } from "./phone.js";
import { wonBy } from "./prize.js";
import { teams } from "./scoring.js";

const MOST_NAMES = 40;
let view, stop, search = "";

function be(player) {
  player ? (localStorage.player = player) : delete localStorage.player;
  stop?.();
  [view, search] = [null, ""];
  stop = follow(player ? `/api/card/${player}` : "/api/names", (next) => {
    if (player && !next.card) return be(null);
    dress((view = next).look);
  });
  redraw();
}

function chooser({ names, look }) {
  const found = names.filter(({ name }) => matches(name, search)).sort((a, b) => a.name.localeCompare(b.name));
  return [
    el("header.top", el("h1", "Who are you?", look.title && el("small.soft", look.title)), logo(look)),
    names.length > 16 && el("input", { type: "search", placeholder: "Type your name", "aria-label": "Your name", onInput: then(({ target }) => (search = target.value)) }),
    el(".names", found.slice(0, MOST_NAMES).map(({ id, name }) => button("", name, () => be(id), { key: id }))),
    found.length > MOST_NAMES && hint(`And ${found.length - MOST_NAMES} more. Type a few letters of your name.`),
    !found.length && hint(names.length ? "Nobody of that name has checked in." : "Nobody has checked in yet."),
  ];
}

function whereabouts({ now, seat, table, card: mine, prizes }, player) {
  if (prizes) {
    const won = wonBy(prizes, player);
    return el("section.where", won.length ? won.map((prize) => [el("p", "You won"), el("b", prize.name), el("p", prize.takes)]) : [el("b", "That's the night!"), el("p", "Thank you for playing.")]);
  }
  if (now.on_paper && now.played && (now.round > 1 || !seat)) return el("section.where", el("p", roundOf(now)), el("b", `Roll ${now.target}s`), el("p", "Keep your score on your paper card."));
  if (!seat) return el("section.where", el("b", mine.present ? "One moment" : "Sitting out"), el("p", mine.present ? "You get a seat in the next round." : "The host has you down as gone home."));
  return [
    el("section.where",
      el("p", now.on_break ? "After the break" : now.phase === "seating" ? `For round ${now.round}, go to` : `${roundOf(now)}, rolling ${now.target}s`),
      el("b", `Table ${seat.table}`), el("p", `Seat ${seat.seat}, opposite ${seat.partner === null ? "a ghost" : called(seat.partner)}`),
      seat.first && el("p", seat.is_first ? "You roll first" : `${seat.first} rolls first`)),
    now.phase !== "seating" && teams(table),
  ];
}

function playerCard(view) {
  const mine = view.card, played = Math.max(0, ...Object.keys(mine.rounds));
  const figure = (number, one, many) => el("p", el("b", number), count(number, one, many).replace(/^\d+ /, ""));
  const round = (number) => {
    const won = mine.rounds[number];
    return el("li", { class: won && "won" }, el("small", number), won === undefined ? "–" : won ? "Win" : "Loss");
  };
  return [
    el("header.top", el("h1", mine.name, mine.wins + mine.losses > 0 && el("small.soft", `${ordinal(mine.place)} of ${mine.of}`)), logo(view.look)),
    whereabouts(view, +localStorage.player),
    mine.clothespin && el("p.holder", pin(), "You have the clothespin!"),
    el(".figures", figure(mine.wins, "win"), figure(mine.losses, "loss", "losses"), figure(mine.all_buncos, "Bunco")),
    played > 0 && card("Rounds", el("ol.rounds", range(played).map(round))),
    mine.buncos.length > 0 && card("Buncos", el("", mine.buncos.map(({ round, number }) =>
      el(".row", el("span", `Round ${round}`), el("span.dice", range(3).map(() => die(number, true))))))),
    el(".buttons.quiet", el("a.button", { href: "/" }, "The board"), button("", "I'm someone else", () => be(null))),
  ];
}

draw(() => view && el("main", view.card ? playerCard(view) : chooser(view)));
be(+localStorage.player || null);
