// The assistant's panel. A message keeps its id until it is answered, so sending again is safe.
const panel = document.querySelector("#assistant");
let unanswered;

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
  if (answered) [unanswered, target.elements.message.value] = [undefined, ""];
});

document.body.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.closest(".chat, #assistant")) scrollToEnd();
});

panel.addEventListener("click", (event) => {
  if (!event.target.closest("[data-closes]")) return;
  event.preventDefault();
  panel.replaceChildren();
});
