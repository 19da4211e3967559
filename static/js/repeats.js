// On every page: gives a form that is sent again the key that it had, and a new action a new key.
// The site carries out a form once for each key.

const FIELD = "repeat_key";
const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("");

// A plain form is unanswered until this tab gets a new page. Back from an error page brings none.
let cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

addEventListener("submit", ({ target, defaultPrevented }) => {
  const field = target.elements[FIELD];
  if (!field || defaultPrevented) return;
  field.value = sessionStorage.getItem(FIELD) ?? (cameBack ? newKey() : field.value);
  sessionStorage.setItem(FIELD, field.value);
});

// htmx uses one form many times, and a pushed form has no key of its own.
const sent = new Map();

document.addEventListener("htmx:configRequest", ({ detail: { verb, elt, path, formData, triggeringEvent } }) => {
  const form = elt.closest("form");
  if (verb !== "post" || !form) return;
  const action = JSON.stringify([path, [...formData].filter(([name]) => ![FIELD, "csrfmiddlewaretoken"].includes(name))]);
  // htmx holds a second tap back until the first is answered, so it is the tap's time that counts.
  const tapped = triggeringEvent?.timeStamp ?? performance.now();
  if (!(tapped < sent.get(action)?.answered)) sent.set(action, { key: newKey(), form, answered: Infinity });
  formData.set(FIELD, sent.get(action).key);
});

document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  const action = [...sent.values()].find(({ key }) => key === requestConfig.formData.get(FIELD));
  if (!action) return;
  xhr.addEventListener("readystatechange", () => {
    const known = xhr.readyState === xhr.DONE && xhr.status > 0 && xhr.status < 500;
    // After a redirect, the form stays under the finger until the next page has come.
    if (known && !xhr.getResponseHeader("HX-Redirect")) action.answered = performance.now();
  });
});

// The same words, typed again, are a new message.
document.addEventListener("input", ({ target }) => {
  for (const [action, { form }] of sent) if (form === target.form) sent.delete(action);
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  cameBack = true;
  sent.clear();
});

if (!cameBack && navigator.cookieEnabled) sessionStorage.removeItem(FIELD);
