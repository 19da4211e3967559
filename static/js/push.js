// Turns push on and off for this browser, or says why it cannot work here.

const section = document.getElementById("push");
const on = document.getElementById("push-on"), off = document.getElementById("push-off");
let registration;

async function state() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or iPad has `standalone`.
  if (!("PushManager" in window && navigator.serviceWorker)) return navigator.standalone === false ? "home-screen" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  await navigator.serviceWorker.register(section.dataset.worker);
  registration = await navigator.serviceWorker.ready;
  const subscription = await registration.pushManager.getSubscription();
  return off && subscription?.endpoint.endsWith(off.dataset.endpointEnd) ? "on" : "off";
}

async function show() {
  const now = await state().catch(() => "unsupported");
  for (const part of section.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== now;
}

const unsubscribe = async () => (await registration.pushManager.getSubscription())?.unsubscribe();

on.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    // First, as Safari asks only in direct answer to a tap.
    if (await Notification.requestPermission() !== "granted") return await show();
    await unsubscribe(); // An earlier one may be for another key.
    const subscription = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: section.dataset.key });
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) on.elements[name].value = value;
    on.submit();
  } catch {
    document.getElementById("push-failed").hidden = false;
  }
});
off?.addEventListener("submit", unsubscribe);

show();
