// A page's two ways to the hub: following a feed, and asking.
import { $, redraw } from "./kit.js";

const SILENCE_MS = 4000; // the hub speaks on every feed twice in this time
const FIRST_VIEW_MS = 15000; // a whole view can be large, and the Wi-Fi slow
const RETRY_MS = 1000;
const TURN_MS = 2000; // a page that takes turns is back before its silence would be announced
const ANSWER_MS = 8000;
const UPLOAD_MS = 120000;
const MOST_TO_OUTLIVE_A_PAGE = 4000; // letters; a browser allows 64 kB for all such requests together
export const HUBS_FAULT = 500;
export const NO_ANSWER = "The hub does not answer. Check the Wi-Fi.";

/** @type {Set<Feed>} */
const lostFeeds = new Set();

/** Whether what the page shows may be out of date. The banner shows for just as long. */
export const isLost = () => lostFeeds.size > 0;

/**
 * @param {Feed} feed
 * @param {boolean} lost
 */
function setLost(feed, lost) {
  const before = isLost();
  if (lost) lostFeeds.add(feed);
  else lostFeeds.delete(feed);
  if (isLost() === before) return;
  const banner = $("lost");
  if (banner) banner.hidden = !isLost();
  queueMicrotask(redraw); // not at once, because a page may start or stop a feed while it is being drawn
}

/**
 * Each of a view's tables comes as a part of its own.
 * @param {Record<string, unknown>} parts
 */
function joined(parts) {
  const tableKeys = Object.keys(parts).filter((key) => /^table-\d+$/.test(key));
  return { ...parts, tables: tableKeys.map((key) => parts[key]) };
}

/**
 * A signal that is raised after so long. Phones from before 2022 have no `AbortSignal.timeout`.
 * @param {number} ms
 */
function deadline(ms) {
  const request = new AbortController();
  setTimeout(() => request.abort(), ms);
  return request.signal;
}

/** One feed, kept open for as long as somebody can see the page. */
class Feed {
  /**
   * @param {string} url
   * @param {(view: any) => void} show
   */
  constructor(url, show) {
    this.url = url;
    this.show = show;
    /** @type {Record<string, unknown>} */
    this.parts = {};
    /** @type {EventSource | undefined} */
    this.source = undefined;
    this.silenceTimer = 0;
    this.reopenTimer = 0;
    this.expectNews();
  }

  open() {
    this.close();
    if (document.hidden) {
      setLost(this, true); // so that the page comes back with its banner, and loses it only to a fresh view
      return;
    }
    const source = new EventSource(this.url);
    this.source = source;
    this.reopenIn(SILENCE_MS);
    source.addEventListener("open", () => this.reopenIn(FIRST_VIEW_MS));
    source.addEventListener("message", ({ data }) => this.take(JSON.parse(data)));
    source.addEventListener("patch", ({ data }) => this.take({ ...this.parts, ...JSON.parse(data) }));
    source.addEventListener("same", () => this.heard());
    source.addEventListener("later", () => this.waitForATurn());
    source.addEventListener("error", () => this.failed(source));
  }

  close() {
    this.source?.close();
    clearTimeout(this.reopenTimer);
  }

  stop() {
    this.close();
    clearTimeout(this.silenceTimer);
    setLost(this, false);
  }

  /** @param {number} ms */
  reopenIn(ms) {
    clearTimeout(this.reopenTimer);
    this.reopenTimer = setTimeout(() => this.open(), ms);
  }

  /** A link that hangs raises no error, so only silence gives it away. */
  expectNews() {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => setLost(this, true), SILENCE_MS);
  }

  heard() {
    this.expectNews();
    this.reopenIn(SILENCE_MS);
    setLost(this, false);
  }

  /** @param {Record<string, unknown>} parts */
  take(parts) {
    this.heard();
    this.parts = parts;
    this.show(joined(parts));
    redraw();
  }

  /** The hub has more pages than places. Chance keeps those that it sends away from coming back together. */
  waitForATurn() {
    this.close();
    this.reopenIn(TURN_MS + Math.random() * RETRY_MS);
  }

  /** @param {EventSource} source */
  failed(source) {
    const refused = source.readyState === EventSource.CLOSED;
    this.close();
    setLost(this, true);
    this.reopenIn(RETRY_MS);
    if (refused) this.giveUpIfSignedOut();
  }

  /** A phone that has been signed out gets the sign-in page. The board has none, and goes on without that feed. */
  async giveUpIfSignedOut() {
    const answer = await fetch(this.url, { signal: deadline(SILENCE_MS) }).catch(() => null);
    answer?.body?.cancel();
    if (answer?.status !== 401) return;
    if (location.pathname === "/") this.stop();
    else location.reload();
  }
}

/**
 * Call `show` with each view from a feed, and return a way to stop. A feed that goes quiet is announced and opened
 * again. A page that nobody can see gives its connection up, and catches up when it is seen again.
 * @param {string} url
 * @param {(view: any) => void} show
 */
export function follow(url, show) {
  const feed = new Feed(url, show);
  const open = () => feed.open();
  /** @param {PageTransitionEvent} shown after Back, a browser may show a page as it was left, with its feed cut */
  const openIfKept = (shown) => shown.persisted && open();
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pageshow", openIfKept);
  open();
  return () => {
    document.removeEventListener("visibilitychange", open);
    removeEventListener("online", open);
    removeEventListener("pageshow", openIfKept);
    feed.stop();
  };
}

/**
 * @param {object} [body]
 * @returns {RequestInit}
 */
function requestWith(body) {
  if (!body) return {};
  if (body instanceof Blob) return { method: "POST", headers: { "Content-Type": "application/x-bunco-file" }, body };
  const json = JSON.stringify(body);
  const keepalive = document.hidden && json.length < MOST_TO_OUTLIVE_A_PAGE; // it may be closing
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: json, keepalive };
}

/**
 * Get from the hub, or post JSON or a file to it. An error has the hub's words and its `status`, which is 0 if the hub
 * neither answered nor owned up to a fault within `patienceMs`.
 * @param {string} url
 * @param {object} [body]
 * @param {{ patienceMs?: number }} [options]
 */
export async function ask(url, body, { patienceMs = body instanceof Blob ? UPLOAD_MS : ANSWER_MS } = {}) {
  const response = await fetch(url, { ...requestWith(body), signal: deadline(patienceMs) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const status = answer || response?.status === HUBS_FAULT ? response?.status : 0;
  throw Object.assign(new Error(answer?.error ?? NO_ANSWER), { status, answer });
}
