// Sends the outbox, in order. A line keeps its key, so the server adds it once however often it arrives.
import * as outbox from "./outbox.js";
import { post } from "./requests.js";

const RETRY_MS = 3_000;
// Sending these again would not help, and would hold up the lines behind.
const REFUSALS = [400, 403, 404, 409, 413, 500];
// The rate limit asks for less than this. A quota asks for more, and waiting does not lift it.
const PATIENCE_S = 60;
const isRefusal = ({ status, retryAfter }) => REFUSALS.includes(status) || retryAfter > PATIENCE_S;
export const { owner } = document.body.dataset;
let sending = false;
// A tab left open may outlast its person's sign-in. What is refused then is no fault of the line.
const isSignedIn = () => outbox.owner() === owner;

export function add(fields) {
  outbox.put(owner, [...fields].filter(([name]) => name !== "csrfmiddlewaretoken"));
  send();
}

async function send() {
  if (sending) return;
  sending = true;
  for (let line; (line = outbox.lines(owner).find((each) => !each.refused)); ) {
    const age = Math.max(0, Math.round((Date.now() - line.typed) / 1000));
    const answer = await post("/todos/", [...line.fields, ["key", line.key], ["owner", owner], ["age", age]]);
    if (answer.ok) outbox.drop(line);
    else if (isRefusal(answer) && isSignedIn()) refuse({ ...line, refused: answer.reason });
    else break;
  }
  sending = false;
}

function refuse(line) {
  outbox.store(line);
  document.body.dispatchEvent(new CustomEvent("refused", { detail: line }));
}

outbox.signedIn(owner);
outbox.show(owner);
addEventListener("storage", () => outbox.show(owner));
addEventListener("online", send);
setInterval(send, RETRY_MS);
send();
