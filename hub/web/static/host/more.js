// The way to what a club or a fundraiser does before and after the night, out of the way of a host who only plays.
import { el } from "../kit.js";
import { button, card, hint } from "../phone.js";
import { chooseBackup, restoreFile, saveBackup } from "./backups.js";
import { link } from "./hub.js";

export { chooser } from "./backups.js";

export const back = (to, title) => el("header.top", link(".button", to, "‹ Back"), el("h1", title));

export function more() {
  const way = (to, title, words) => link(".card.way", to, el("h2", title), hint(words));
  return [
    way("season", "The season", "The table, the records and every past night."),
    way("club", "Members and kitty", "Who belongs, who hosts when, and where the money went."),
    way("event", "A fundraiser", "Guest list, check-in, printouts, logo and sponsors."),
    card("Backup", hint("One file holds every night. Restore it on another hub to move the club there."),
      el(".buttons", saveBackup("Save a backup"), restoreFile("Restore one"), button("", "Automatic backups", chooseBackup))),
  ];
}
