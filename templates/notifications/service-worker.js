{% load i18n static %}// Shows pushes, and a plain page when the site cannot be reached. It caches nothing.

const OFFLINE = "{% filter escapejs %}{% include 'notifications/offline.html' %}{% endfilter %}";
const ICON = "{% static 'art/icon-192.png' %}";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const offline = () => new Response(OFFLINE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  event.respondWith(Promise.resolve(event.preloadResponse).then((early) => early ?? fetch(event.request)).catch(offline));
});

// Every push shows something: Safari ends a subscription that gets silent ones.
addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, icon: ICON, tag: path, renotify: true }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});

async function open(path) {
  const pages = await clients.matchAll({ type: "window" });
  const there = pages.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : clients.openWindow(path);
}
