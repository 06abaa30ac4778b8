// A fundraiser's preparations: the guests, the door, the printouts and the board's dress.
import { MAX_SLIDES } from "../constants.js";
import { count, el } from "../kit.js";
import { attempt, button, card, choice, field, hint, say, sure } from "../phone.js";
import { askToUndo } from "./guest-list.js";
import { hub, link, send, sending, showCode } from "./hub.js";
import { back, chooser } from "./more.js";
import { toPrint } from "./printouts.js";
import { waitingNight } from "./waiting-night.js";

const COLOURS = [["plum", "Plum"], ["pink", "Pink"], ["teal", "Teal"], ["navy", "Navy"], ["forest", "Green"], ["ruby", "Red"]];

const dress = (changes) => send("change_look", changes);

/** The phone shrinks a picture first, so the hub needs no image library and stores nothing larger than a screen. */
async function store(file, longestPx, kind) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return say("That file is not a picture that this phone can read.", { error: true });
  const scale = Math.min(1, longestPx / Math.max(picture.width, picture.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
  if (kind === "image/jpeg") pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return (await attempt("/api/artwork", await new Promise((made) => canvas.toBlob(made, kind, 0.88))))?.name;
}

const setLogo = async (file) => store(file, 600, "image/png").then((logo) => logo && dress({ logo }));
const addSlide = async (file) => store(file, 1920, "image/jpeg").then((slide) => slide && dress({ slides: [...new Set([...hub.view.setup.look.slides, slide])] }));
const artwork = (name, words, remove) => el(".row", el("img.thumb.whole", { src: `/picture/${name}`, alt: "" }), el("span", words), button("", "Remove", remove, { "aria-label": `Remove ${words}` }));

const clearList = () => sure("Clear the list?", "Everyone who was imported for tonight and has not checked in is taken off it, and no longer counts as paid. You can import again.", "Clear it", sending("clear_list"));

export function event(view) {
  const { players, setup } = view, waiting = waitingNight(view);
  const { look, stakes } = setup, here = players.filter((player) => player.present).length;
  const volunteers = () => showCode("V", "For volunteers", "Each scans this. It lets her check guests in, and nothing else.", el("a.button", { href: "/check-in" }, "Use this phone"));
  return [
    back("more", "A fundraiser"),
    waiting && card(null, waiting),
    setup.waiting?.for_a_cause && hint("The rest of this page is about the club's night, until you open the fundraiser."),
    stakes.fees_go !== "cause" && !waiting && link(".note", "setup", "Choose the Charity game in Set-up, and give your goal there."),
    !setup.waiting?.for_a_cause && card("Guests", players.length > 0 && hint(`${count(players.length, "guest")} on the list, ${here} checked in.`),
      el(".actions", link(".button", "guests", "Import a list"), button("", "Check-in code", volunteers),
        hub.view.setup.latest_import && button("", "Undo the last import", () => askToUndo(hub.view.setup.latest_import)),
        players.some((player) => player.listed_as && !player.present) && button("", "Clear the list", clearList))),
    toPrint(setup),
    card("On the board", el("",
      field("The event's name", look.title, (title) => dress({ title }), { placeholder: "Bunco night" }),
      choice("Colours", look.colours, COLOURS, (colours) => dress({ colours })),
      look.logo && artwork(look.logo, "The logo", () => dress({ logo: null })),
      look.slides.map((slide, at) => artwork(slide, `Slide ${at + 1}`, () => dress({ slides: look.slides.filter((other) => other !== slide) })))),
      el(".buttons", chooser("", look.logo ? "Change the logo" : "Add a logo", "image/*", setLogo), look.slides.length < MAX_SLIDES && chooser("", "Add a sponsor slide", "image/*", addSlide)),
      hint("Slides show before play, between rounds and in breaks.")),
  ];
}
