// Fetches the page's live parts again whenever the server says that something changed.
const HIDDEN_POLL_MS = 10_000;
const RECONNECT_MS = 3_000;
const TICK_HOLD_MS = 700;

let stream, timer;

function refresh() {
  // A ticked row is left to fade first.
  if (document.querySelector(".ticked:not(.faded)")) setTimeout(refresh, 100);
  else htmx.trigger("#refresher", "refresh");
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
    if (stream.readyState !== EventSource.CLOSED) return;
    refresh();
    listen();
  }, RECONNECT_MS);
}

document.addEventListener("visibilitychange", listen);
document.body.addEventListener("changed", refresh);
listen();

// Parts that did not change stay as they are, with their focus and selection.
const lastSeen = new Map();
document.body.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const html = detail.fragment.firstElementChild.outerHTML;
  detail.shouldSwap = lastSeen.get(detail.target.id) !== html || !!detail.target.querySelector(".faded");
  lastSeen.set(detail.target.id, html);
});

document.body.addEventListener("htmx:beforeRequest", ({ target }) => {
  const row = target.matches(".tick") && target.closest(".todo:not(.done)");
  if (!row) return;
  row.classList.add("ticked");
  setTimeout(() => row.classList.add("faded"), TICK_HOLD_MS);
  target.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) row.classList.remove("ticked");
  }, { once: true });
});
