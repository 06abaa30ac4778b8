import { houseRules } from "./house-rules.js";
import { $, count, el, fill, follow, post } from "./kit.js";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const PRESET_NAMES = { club: "Club", charity: "Charity", classic: "Classic" };

async function ask(url, body) {
  try {
    const answer = await post(url, body);
    $("error").hidden = true;
    return answer;
  } catch (error) {
    Object.assign($("error"), { textContent: error.message, hidden: false });
  }
}

const send = (command) => ask("/api/command", command);
const button = (words, command, more = {}) => el("button", { type: "button", onclick: () => send(command), ...more }, words);

function play({ night, phase, round, played, last_round, target, table_count, troubles }) {
  const warnings = troubles.map((trouble) => el("p.trouble", trouble));
  if (phase === "prizes") {
    const again = button("Play another round", { do: "last_round", round: played + 1 });
    return [el("h2", "The night is over"), el(".buttons", again, button("New night", { do: "new_night", night })), ...warnings];
  }
  const bell = {
    seating: button(`Start round ${round}`, { do: "start", round }, { className: "main", disabled: !table_count }),
    playing: button("Ring the bell", { do: "end", round }, { className: "main" }),
    finishing: el("p", "Tables are finishing. If one cannot, type its result below."),
  }[phase];
  const end = () => confirm("End the night now?") && send({ do: "end_night", night });
  return [
    el("h2", `Round ${round}${last_round ? ` of ${Math.max(last_round, round)}` : ""}: roll ${target}s`),
    !table_count && el("p.soft", "Add at least two players to begin."),
    bell,
    played > 0 && el(".buttons",
      last_round !== round && button("Make this the last round", { do: "last_round", round }),
      last_round !== null && button("Add a round", { do: "last_round", round: Math.max(last_round, round) + 1 }),
      el("button", { onclick: end }, "End the night")),
    ...warnings,
  ];
}

function birthday(player) {
  const choice = (label, words, chosen) =>
    el("select", { ariaLabel: `${label} of ${player.name}'s birthday`, onchange: changed },
      [label, ...words].map((word, index) => el("option", { selected: index === chosen }, word)));
  const days = Array.from({ length: 31 }, (_, index) => index + 1);
  const parts = [choice("Month", MONTHS, player.birthday?.[0]), choice("Day", days, player.birthday?.[1])];
  function changed() {
    const picked = parts.map((part) => part.selectedIndex);
    send({ do: "change_player", player: { ...player, birthday: picked.includes(0) ? null : picked } });
  }
  return parts;
}

const playerRow = (player, birthdays) =>
  el(player.present ? ".row" : ".row.away", el(birthdays ? "span.wide" : "span", player.name), birthdays && birthday(player),
    button(player.present ? "Remove" : "Add back", { do: "change_player", player: { ...player, present: !player.present } }));

function rulesCard({ rules, presets, phase }) {
  const choose = (chosen) => send({ do: "choose_rules", rules: chosen });
  const preset = ([name, chosen]) =>
    el("button", { ariaPressed: JSON.stringify(chosen) === JSON.stringify(rules), onclick: () => choose(chosen) }, PRESET_NAMES[name]);
  return [
    el("h2", "Rules"),
    el(".buttons", Object.entries(presets).map(preset)),
    (phase === "playing" || phase === "finishing") && el("p.soft", "A change applies from the next round."),
    el("details", { id: "house", open: $("house")?.open }, el("summary", "House rules"), houseRules(rules, choose)),
  ];
}

function deviceRow({ name, number, troubles }) {
  const onchange = ({ target }) => send({ do: "number_device", device: name, number: +target.value || null });
  const health = el(troubles.length ? "small.trouble" : "small.soft", troubles.join(" ") || "Working");
  return el("label.row", el("span", name, health), "scores table", el("input", { type: "number", min: 1, value: number, placeholder: "none", onchange }));
}

function resultRow({ round, number, names, winner, typed, buncos }) {
  const id = `result-${round}-${number}`;
  const counts = names.map((name, seat) => el("input", { type: "number", min: 0, value: buncos[seat] }));
  const type = (team) => () => {
    const given = counts.map((input) => +input.value);
    const untouched = !typed && given.every((value, seat) => value === buncos[seat]);
    send({ do: "type_result", round, table: number, result: { winner: team, buncos: untouched ? null : given } });
  };
  const pair = (side) => [names[side], names[side + 2]].map((name) => name ?? "Ghost").join(" and ");
  const outcome = winner ? `${pair(winner === "us" ? 0 : 1)} won` : "no winner yet";
  return el("details", { id, open: $(id)?.open },
    el("summary", `Round ${round}, table ${number}: ${outcome}`),
    names.map((name, seat) => name !== null && el("label.row", el("span", `${name}'s Buncos`), counts[seat])),
    el(".buttons",
      ["us", "them"].map((team, side) => el("button", { ariaPressed: winner === team, onclick: type(team) }, `${pair(side)} won`)),
      typed && button("Take back", { do: "type_result", round, table: number, result: null })));
}

follow("/api/host", (view) => {
  const { players, devices, rules, results, presets, ...state } = view;
  const birthdays = rules.first_roller === "birthday";
  fill($("play"), state, () => play(view));
  $("player-count").textContent = count(players.filter((player) => player.present).length, "player");
  fill($("players"), [players, birthdays], () => players.map((player) => playerRow(player, birthdays)));
  fill($("rules"), [rules, view.phase], () => rulesCard(view));
  fill($("devices"), devices, () => devices.map(deviceRow));
  fill($("results"), results, () => results.length > 0 && [el("h2", "Type a result"), el("", results.map(resultRow))]);
});

$("add").onsubmit = async (event) => {
  event.preventDefault();
  if (await send({ do: "add_players", names: $("names").value })) $("names").value = "";
};
$("pair").onclick = async () => {
  const answer = await ask("/api/pair");
  if (!answer) return;
  $("pairing-command").textContent = `bunco-table --hub ${answer.code}`;
  $("pairing").hidden = false;
};
$("error").onclick = () => ($("error").hidden = true);
history.replaceState(null, "", "/host");
