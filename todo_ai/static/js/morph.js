// Makes an element like a fresh copy by touching only what differs, so focus, scroll and typing stay.
// What the person or a script has opened, closed or lifted is theirs.
const KEPT_ATTRIBUTES = new Set(["open", "aria-expanded"]);

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-keep], [data-unsaved]")) return;
  const values = old.matches("[data-saves]") ? [...fresh.elements].map(stateOf) : [];
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  for (const { id, value, checked } of values.filter((each) => each.id)) {
    const control = old.elements[id];
    if (control.value !== value) control.value = value;
    if (control.type === "checkbox") control.checked = checked;
  }
}

function stateOf({ id, value, checked }) {
  return { id, value, checked };
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !KEPT_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !KEPT_ATTRIBUTES.has(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const keyOf = (node) => node.getAttribute?.("id") ?? node.nodeName;
  const spare = new Map();
  for (const node of old.childNodes) (spare.get(keyOf(node)) ?? spare.set(keyOf(node), []).get(keyOf(node))).push(node);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let place = old.firstChild;
  for (const [twin, node] of pairs) {
    if (twin && twin === place) place = place.nextSibling;
    else old.insertBefore(twin ?? node, place);
    if (twin) morph(twin, node);
  }
}
