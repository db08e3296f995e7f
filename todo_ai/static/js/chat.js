// The assistant's panel. A message keeps its id until it is answered, so sending again is safe.
import { offerDictation } from "./dictation.js";
import { forget, restore } from "./drafts.js";
import { closePanel } from "./panel.js";

const OPEN = "assistant-open";
const panel = document.querySelector("#assistant");
const link = document.querySelector("#open-assistant");
let unanswered;

export function closeAssistant() {
  panel.replaceChildren();
  sessionStorage.removeItem(OPEN);
}

async function open({ focus }) {
  if (!panel.firstChild) await htmx.ajax("GET", link.href, { source: panel, target: panel });
  sessionStorage.setItem(OPEN, "yes");
  restore(panel);
  if (focus) panel.querySelector("[name=message]")?.focus();
}

function scrollToEnd() {
  const log = document.querySelector(".chat .log");
  if (log) log.scrollTop = log.scrollHeight;
}

document.body.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (!target.matches(".ask")) return;
  const text = target.elements.message.value;
  if (unanswered?.text !== text) {
    unanswered = { text, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const said = Object.assign(document.createElement("p"), { className: "said", textContent: text });
    target.previousElementSibling.append(said);
  }
  detail.parameters.message_id = unanswered.id;
  target.elements.message.readOnly = true;
  scrollToEnd();
});

document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches(".ask")) return;
  target.elements.message.readOnly = false;
  const answered = detail.successful && !JSON.parse(detail.xhr.getResponseHeader("HX-Trigger") ?? "{}").changed?.retry;
  if (!answered) return;
  [unanswered, target.elements.message.value] = [undefined, ""];
  forget(target);
});

document.body.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!target.closest(".chat, #assistant")) return;
  scrollToEnd();
  offerDictation();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-suggests]")) {
    Object.assign(document.querySelector(".ask [name=message]"), { value: target.textContent }).focus();
  } else if (target.closest("#assistant [data-closes]")) {
    event.preventDefault();
    closeAssistant();
  } else if (link.contains(target) && !link.ariaCurrent) {
    event.preventDefault();
    document.querySelector("#places").togglePopover(false);
    closePanel();
    open({ focus: true });
  }
});

// Beside the list it stays open from page to page. Over the list, it would be in the way.
if (sessionStorage.getItem(OPEN) && !link.ariaCurrent && matchMedia("(width > 1100px)").matches) open({ focus: false });
