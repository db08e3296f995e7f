// Keeps the offline page and its files, named in OFFLINE. Nothing of anyone's is ever cached.
const GATEWAY_ERRORS = [502, 504];

addEventListener("install", (event) => {
  const fresh = OFFLINE.files.map((url) => new Request(url, { cache: "reload" }));
  event.waitUntil(caches.open(OFFLINE.cache).then((cache) => cache.addAll(fresh)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(networkOr("/offline/", event));
  else if (OFFLINE.files.includes(pathname)) event.respondWith(networkOr(pathname, event));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name !== OFFLINE.cache) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function networkOr(kept, event) {
  try {
    const response = (await event.preloadResponse) ?? (await fetch(event.request));
    if (!GATEWAY_ERRORS.includes(response.status)) return response;
  } catch {
    // No connection: what was kept stands in.
  }
  return (await caches.match(kept, { ignoreVary: true })) ?? Response.error();
}
