// Turns Web Push on for this browser, or names what stands in the way.
import { reason } from "./requests.js";

const isApple = /iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const box = () => document.querySelector("[data-push]");
let known;

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window)) return isApple && !navigator.standalone ? "install" : "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

function show() {
  const state = obstacle() ?? (known && (known.on && Notification.permission === "granted" ? "on" : "ready"));
  for (const part of box()?.querySelectorAll("[data-when]") ?? []) part.hidden = part.dataset.when !== state;
}

async function ask(options) {
  const response = await fetch(box().dataset.push, { headers: { "HX-Request": "true" }, ...options }).catch(() => null);
  if (!response?.ok) throw new Error(reason((await response?.text()) ?? ""));
  known = await response.json();
}

async function subscription() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be for an older key, or have been ended by the push service.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: known.key });
}

function deviceName() {
  const find = (...names) => names.find((name) => navigator.userAgent.includes(name));
  const browser = find("Edg", "Firefox", "Chrome", "Safari")?.replace("Edg", "Edge");
  return [browser, find("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")].filter(Boolean).join(" · ") || "Web Push";
}

async function turnOn(problem) {
  // Asked first: Safari allows it only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return;
  const made = await subscription().catch(() => Promise.reject(new Error(problem.dataset.unreachable)));
  const { endpoint, keys } = made.toJSON();
  const body = new URLSearchParams(new FormData(document.querySelector("#action")));
  for (const [name, value] of Object.entries({ endpoint, ...keys, name: deviceName() })) body.set(name, value);
  await ask({ method: "POST", body });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-push] button");
  if (!button) return;
  const problem = box().querySelector(".problem");
  [problem.textContent, button.disabled] = ["", true];
  await turnOn(problem).catch((error) => (problem.textContent = error.message));
  button.disabled = false;
  show();
});

async function look() {
  if (box() && !obstacle()) await ask().catch(() => {});
  show();
}

document.body.addEventListener("refreshed", () => (known ? show() : look()));
document.body.addEventListener("changed", () => box()?.closest(".settings") && look());
look();
