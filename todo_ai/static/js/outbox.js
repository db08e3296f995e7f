// Lines that the server has not confirmed yet. Each is stored by itself, so tabs cannot overwrite each other.
// A line is shown to its owner alone and sent only as theirs, so it waits while someone else is signed in.
const OWNER = "owner";
const list = document.querySelector("#outbox");
const template = document.querySelector("#outbox-line");
let lastTyped = 0;

/** Who is signed in on this browser, as far as it knows. */
export const owner = () => localStorage.getItem(OWNER);
export const signedIn = (who) => localStorage.setItem(OWNER, who);
export const signedOut = () => localStorage.removeItem(OWNER);

export function put(who, fields) {
  lastTyped = Math.max(Date.now(), lastTyped + 1);
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  store({ owner: who, key, typed: lastTyped, fields: [...fields] });
}

export function store(line) {
  localStorage.setItem(`outbox:${line.owner}:${line.key}`, JSON.stringify(line));
  show(line.owner);
}

export function drop(line) {
  localStorage.removeItem(`outbox:${line.owner}:${line.key}`);
  show(line.owner);
}

/** Oldest first. */
export function lines(who) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`outbox:${who}:`));
  return keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean).sort((a, b) => a.typed - b.typed);
}

export const textOf = (line) => new URLSearchParams(line.fields).get("text");

export function show(who) {
  const shown = new Map([...list.children].map((item) => [item.dataset.line, item]));
  for (const line of lines(who)) {
    const item = shown.get(line.key) ?? list.appendChild(template.content.firstElementChild.cloneNode(true));
    shown.delete(line.key);
    item.dataset.line = line.key;
    item.querySelector("span").textContent = textOf(line);
    if (!line.refused) continue;
    Object.assign(item.querySelector("small"), { textContent: line.refused, className: "failing" });
    item.querySelector("button").hidden = false;
  }
  for (const gone of shown.values()) gone.remove();
}
