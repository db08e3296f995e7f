// Talks to the server as htmx does, for requests that no one element stands behind.
const TIMEOUT_MS = 30_000;
// Browsers refuse more than 64 kB of such requests at once.
const KEEPALIVE_BYTES = 16_000;

/** Never throws. `status` is 0 when there was no answer, and `reason` says why it is not `ok`. */
export async function request(url, options = {}) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal, ...options });
    const [html, signIn] = [await response.text(), response.headers.get("HX-Redirect")];
    const { ok, status } = response;
    if (!signIn) return { ok, status, html, reason: ok ? "" : reason(html), retryAfter: Number(response.headers.get("Retry-After")) };
    location.assign(signIn);
  } catch {
    // Reported below, like any other failure.
  }
  return { ok: false, status: 0, html: "", reason: reason("") };
}

/** Shows the server's message, and has the page fetch again. */
export async function post(url, values = {}) {
  const body = new URLSearchParams(values);
  body.set("csrfmiddlewaretoken", document.querySelector("#action input").value);
  // Kept alive, a save that began as the person left the page still arrives.
  const answer = await request(url, { method: "POST", body, keepalive: String(body).length < KEEPALIVE_BYTES });
  if (answer.ok) announce(answer.html);
  return answer;
}

export function announce(toast) {
  document.querySelector("#toast").innerHTML = toast;
  document.body.dispatchEvent(new Event("changed"));
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function reason(html) {
  return parse(html).querySelector(".toast")?.textContent.trim() ?? document.body.dataset.offline;
}
