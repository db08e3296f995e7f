// A key that picks or drops a word in an input method must not also submit, close or move anything.
addEventListener("keydown", (event) => {
  if (!event.isComposing && event.keyCode !== 229) return;
  event.stopImmediatePropagation();
  if (event.key === "Enter") event.preventDefault();
}, { capture: true });
