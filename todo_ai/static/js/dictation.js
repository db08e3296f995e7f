// Speech into a text box, where the browser has it. Nothing is saved until the person says so.
const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
let listening;

export function offerDictation() {
  for (const button of document.querySelectorAll("[data-dictates]")) button.hidden = !Recognition;
}

function listen(button) {
  const box = button.form.querySelector("input:not([type])");
  const typed = box.value && `${box.value.trimEnd()} `;
  listening = new Recognition();
  listening.lang = document.documentElement.lang.startsWith("zh") ? "zh-CN" : navigator.languages.find((each) => each.startsWith("en")) ?? "en-US";
  listening.interimResults = true;
  listening.onresult = ({ results }) => {
    box.value = typed + [...results].map((result) => result[0].transcript).join("");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  listening.onerror = ({ error }) => {
    if (!["aborted", "no-speech"].includes(error)) button.form.querySelector(".problem").textContent = button.dataset.failed;
  };
  listening.onend = () => ([listening, button.ariaPressed] = [undefined, "false"]);
  button.ariaPressed = "true";
  listening.start();
  box.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-dictates]");
  if (button && listening) listening.stop();
  else if (button) listen(button);
});
document.addEventListener("submit", () => listening?.abort(), { capture: true });
offerDictation();
