// In the service worker: shows a pushed reminder, and acts on its buttons.
const ICON = "/static/icon-192.png";

self.addEventListener("push", (event) => {
  const message = event.data.json();
  // Safari ends a subscription whose pushes show nothing, so every one is shown.
  event.waitUntil(
    self.registration.showNotification(message.title, {
      body: message.body,
      icon: ICON,
      lang: message.language,
      tag: message.tag,
      renotify: true,
      requireInteraction: message.urgent,
      actions: message.actions.map(({ name, label }) => ({ action: name, title: label })),
      data: message,
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const message = event.notification.data;
  const button = message.actions.find(({ name }) => name === event.action);
  event.waitUntil(button ? press(button, message, event.notification) : clients.openWindow(here(message.link)));
});

// A press that did not count must not look as if it had, so the reminder comes back.
async function press(button, message, { title, tag, actions }) {
  const response = await fetch(here(button.url), { method: "POST" }).catch(() => null);
  if (response?.ok) return;
  const refusal = await response?.json().catch(() => null);
  const why = Object.values(refusal?.errors ?? {}).flat().join(" ") || message.unsaved;
  const options = { body: `${why}\n${message.body}`, icon: ICON, tag, actions: refusal ? [] : actions, data: message };
  await self.registration.showNotification(title, options);
}

// This browser reaches us at the worker's own address, whatever the base URL is.
function here(link) {
  return new URL(link).pathname;
}
