// Registers the service worker, and offers to install the app where the browser can.
const button = document.querySelector("#install");

navigator.serviceWorker?.register("/sw.js").catch((error) => console.warn("No offline page:", error));

addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    offer.prompt();
  };
});
