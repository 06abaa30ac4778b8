// Made by `python -m tools.page_constants`. Change the Python, and run that again.
export const CELL_PX = 16;
export const FRAME_PIXELS = 307200;
export const MAX_BATCH_BYTES = 250000;
export const MAX_BATCH_FRAMES = 64;
export const MAX_CURRENCY_LETTERS = 4;
export const MAX_GOAL = 999;
export const MAX_LENGTH = 600;
export const MAX_MONEY = 10000000;
export const MAX_POINTS = 9999;
export const MAX_SLIDES = 12;
export const MAX_SUM = 10000000000000;
export const MAX_TABLES = 250;
export const MAX_TOTAL = 999;
export const MAX_TOTAL_POINTS = 99999;
export const REPEATABLE_ROLES = ["status", "kind", "companions", "companion_first", "companion_last"];
export const ROLE_WORDS = [
  ["", "Not needed"],
  ["name", "Whole name"],
  ["first", "First name"],
  ["last", "Last name"],
  ["companions", "More guests' names"],
  ["companion_first", "Her guest's first name"],
  ["companion_last", "Her guest's last name"],
  ["buyer", "Buyer's name"],
  ["buyer_first", "Buyer's first name"],
  ["buyer_last", "Buyer's last name"],
  ["quantity", "Number of tickets"],
  ["extra", "How many she brings"],
  ["kind", "Kind of ticket"],
  ["status", "Coming or not"],
  ["paid", "Paid"],
  ["birthday", "Birthday"],
  ["month_day", "Birthday, month first"],
  ["day_month", "Birthday, day first"],
  ["order", "Order number"],
  ["number", "Ticket number"],
  ["address", "E-mail (not kept)"],
];
