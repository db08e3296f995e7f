// Reads a reminder's voice wording aloud: at a press, or as it arrives if this device asks for that.
const SETTING = "read-aloud";
const canSpeak = "speechSynthesis" in window;
const idOf = (button) => button.closest("article")?.id || button.dataset.say;
const known = new Set([...document.querySelectorAll("#alerts [data-say]")].map(idOf));

function say(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang === "zh-hans" ? "zh-CN" : "en";
  speechSynthesis.speak(utterance);
}

function sayNewOnes() {
  for (const button of document.querySelectorAll("#alerts [data-say]")) {
    if (!known.has(idOf(button)) && localStorage.getItem(SETTING)) say(button.dataset.say);
    known.add(idOf(button));
  }
}

if (canSpeak) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-say]");
    if (!button) return;
    speechSynthesis.cancel();
    say(button.dataset.say);
  });
  new MutationObserver(sayNewOnes).observe(document.querySelector("#alerts").parentElement, { childList: true, subtree: true });

  const choice = document.querySelector("[data-speaks]");
  if (choice) {
    choice.hidden = false;
    choice.control.checked = !!localStorage.getItem(SETTING);
    choice.control.addEventListener("change", ({ target }) => localStorage.setItem(SETTING, target.checked ? "yes" : ""));
  }
}
