// A page's two ways to the hub: following a feed, and asking.
import { $, redraw } from "./kit.js";

/** Each of a view's tables comes as a part of its own. */
const joined = (parts) => ({ ...parts, tables: Object.keys(parts).filter((key) => /^table-\d+$/.test(key)).map((key) => parts[key]) });

/**
 * Call `show` with each view from a feed, and return a way to stop. A feed that goes quiet, as after a power cut, is
 * opened again. A page that nobody can see gives its connection up, and catches up when it is seen again.
 */
export function follow(url, show) {
  let source, timer, parts;
  const stopped = new AbortController();
  const close = () => (source?.close(), clearTimeout(timer));
  const retry = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  };
  const heard = (merge) => (event) => {
    retry(15000);
    $("lost").hidden = true;
    if (!merge) return;
    parts = merge(JSON.parse(event.data));
    show(joined(parts));
    redraw();
  };
  async function failed() {
    const refused = source.readyState === EventSource.CLOSED;
    close();
    retry(1000);
    $("lost").hidden = false;
    // A phone that has been signed out gets the sign-in page.
    const answer = refused && (await fetch(url).catch(() => null));
    answer?.body?.cancel();
    if (answer?.status === 401 && location.pathname !== "/") location.reload();
  }
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(url);
    retry(15000);
    source.addEventListener("message", heard((whole) => whole));
    source.addEventListener("patch", heard((news) => ({ ...parts, ...news })));
    source.addEventListener("same", heard());
    source.addEventListener("error", failed);
  }
  document.addEventListener("visibilitychange", open, stopped);
  addEventListener("online", open, stopped);
  open();
  return () => (stopped.abort(), close());
}

/** Get from the hub, or post JSON or a file to it. An error has the hub's words and its `status`. */
export async function ask(url, body) {
  const file = body instanceof Blob;
  const posting = body && { method: "POST", headers: { "Content-Type": file ? "application/x-bunco-file" : "application/json" } };
  const request = { ...posting, body: file ? body : JSON.stringify(body), signal: AbortSignal.timeout?.(file ? 120000 : 8000) };
  const response = await fetch(url, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw Object.assign(new Error(answer?.error ?? "The hub does not answer. Check the Wi-Fi."), { status: answer ? response.status : 0 });
}
