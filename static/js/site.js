// On every page: tells the site the browser's time zone, and runs the bell, the copy and
// share buttons, and the cards that a button opens.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const { cookiePrefix = "" } = document.documentElement.dataset;
document.cookie = `${cookiePrefix}detected_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and an in-app browser may refuse it.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const { share, text, done, failed } = button.dataset;
  const field = document.getElementById(share ?? button.dataset.copy);
  if (share) {
    // It rejects when the person closes the sheet.
    navigator.share({ text, url: field.value }).catch(() => {});
    return;
  }
  const copied = await copy(field);
  if (copied) button.focus();
  button.parentElement.querySelector("[role=status]").textContent = copied ? done : failed;
});

// On the click and not on "toggle", which a new board would fire again.
document.addEventListener("click", ({ target }) => {
  const card = target.closest(".ask > summary")?.nextElementSibling;
  if (card) requestAnimationFrame(() => card.scrollIntoView({ block: "nearest" }));
});

// The notifications' bell, and a moderator's count of cases.
for (const bell of document.querySelectorAll("[data-bell]")) {
  let latestCount = 0;

  const recount = async () => {
    const asked = ++latestCount;
    try {
      const { count, label } = await (await fetch(bell.dataset.bell)).json();
      if (asked !== latestCount) return;
      bell.querySelector(".bell-count").textContent = count;
      bell.setAttribute("aria-label", label);
    } catch {
      // Offline or logged out: the next page has the count.
    }
  };

  // live.js's own events, heard directly so that a page with no socket need not load it.
  document.addEventListener("live:notification", recount);
  document.addEventListener("live:own", () => bell.textContent.trim() && recount());
  document.addEventListener("visibilitychange", () => document.hidden || recount());
}

// A pushed notice closes once its page is shown. Its tag is that page's path.
async function closeNotices() {
  if (document.hidden || window.Notification?.permission !== "granted") return;
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const notice of await registration?.getNotifications?.({ tag: location.pathname }) ?? []) notice.close();
}

closeNotices();
document.addEventListener("visibilitychange", closeNotices);
