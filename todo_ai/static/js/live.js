// Fetches the page's live parts again whenever the server says that something changed.
import { morph } from "./morph.js";
import { parse, request } from "./requests.js";

const HIDDEN_POLL_MS = 10_000;
const RECONNECT_MS = 3_000;

const { body } = document;
/** Each fetches something, and gives a function that puts it on the page. */
export const sources = new Set([wholePage]);
let stream, timer, missed;
let [holds, holdsEver, running, stale] = [0, 0, false, false];

/** Leaves the page alone until `work` is over. What was fetched before that is out of date. */
export async function holding(work) {
  holds += 1;
  holdsEver += 1;
  try {
    return await work;
  } finally {
    holds -= 1;
    refresh();
  }
}

export async function refresh() {
  stale = true;
  if (running) return;
  running = true;
  try {
    while (stale && !holds) {
      stale = false;
      const began = holdsEver;
      const updates = await Promise.all([...sources].map((source) => source()));
      if (began === holdsEver) show(updates);
    }
  } finally {
    running = false;
  }
}

/** Shows another state of this same page, such as more rows. */
export function showInstead(url) {
  history.replaceState(history.state, "", url + location.hash);
  body.dataset.source = url;
  refresh();
}

function show(updates) {
  body.dispatchEvent(new Event("refreshing"));
  for (const update of updates) update?.();
  htmx.process(body);
  body.dispatchEvent(new Event("refreshed"));
}

async function wholePage() {
  // Out of view, only a reminder can be noticed. The rest is fetched on coming back.
  const answer = await request(document.hidden ? "/reminders/alerts/" : body.dataset.source, { headers: {} });
  missed = !answer.ok;
  if (answer.status === 404) return () => location.assign("/");
  if (!answer.ok) return undefined;
  const page = parse(answer.html);
  // Signed out, or someone else has signed in from another tab.
  if (page.body.dataset.owner !== body.dataset.owner) return () => location.assign("/");
  return () => {
    const { count } = page.getElementById("alerts").dataset;
    document.title = document.title.replace(/^(\(\d+\) )?/, count === "0" ? "" : `(${count}) `);
    for (const part of document.querySelectorAll(body.dataset.live)) {
      const fresh = page.getElementById(part.id);
      if (fresh) morph(part, fresh);
    }
  };
}

// A browser allows six connections to a host, so only a tab in view holds one open.
function listen() {
  stream?.close();
  clearInterval(timer);
  if (document.hidden) {
    timer = setInterval(refresh, HIDDEN_POLL_MS);
    return;
  }
  stream = new EventSource("/events");
  stream.onmessage = refresh;
  timer = setInterval(() => {
    const closed = stream.readyState === EventSource.CLOSED;
    if (closed || (missed && stream.readyState === EventSource.OPEN)) refresh();
    if (closed) listen();
  }, RECONNECT_MS);
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
body.addEventListener("changed", refresh);
listen();
