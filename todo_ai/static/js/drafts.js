// What is typed into a form[data-draft] outlasts a reload or a closed panel, in this tab.
const MINE = `draft:${document.body.dataset.owner}:`;
const keyOf = (form) => MINE + form.dataset.draft;
// A field's starting value is part of its draft, so that a teammate's later edit is still noticed.
const FIELDS = "textarea, input:not([type]), [type=date], [type=time], [name^=was-]";

export function keep(form) {
  const values = [...form.querySelectorAll(FIELDS)].map(({ name, value }) => [name, value]);
  sessionStorage.setItem(keyOf(form), JSON.stringify(values));
}

export function forget(form) {
  sessionStorage.removeItem(keyOf(form));
}

export function restore(root) {
  for (const form of root.querySelectorAll("form[data-draft]")) {
    const values = JSON.parse(sessionStorage.getItem(keyOf(form))) ?? [];
    for (const [name, value] of values) form.elements[name].value = value;
    if (!values.length) continue;
    for (const name of ["input", "restored"]) form.elements[values.at(-1)[0]].dispatchEvent(new Event(name, { bubbles: true }));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(FIELDS) && target.form?.dataset.draft) keep(target.form);
});

// Someone else may have used this tab before.
for (const key of Object.keys(sessionStorage)) {
  if (key.startsWith("draft:") && !key.startsWith(MINE)) sessionStorage.removeItem(key);
}

addEventListener("DOMContentLoaded", () => restore(document));
