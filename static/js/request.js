// Requests for fragments, by htmx. The caller decides what to do with the answer.

/** Read at each use, as logging in from another tab changes it. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/** Resolves to `{status, html}`. The status is 0 when the site could not be reached. */
export async function request(method, url, values = {}) {
  // A source of its own: htmx queues the requests of one element, and drops some.
  const source = document.body.appendChild(document.createElement("span"));
  let answer = { status: 0, html: "" };
  const handler = (_source, { xhr }) => {
    answer = { status: xhr.status, html: xhr.responseText };
  };
  const headers = { "X-CSRFToken": csrfToken() };
  await htmx.ajax(method, url, { source, values, headers, handler }).catch(() => {});
  source.remove();
  return answer;
}

/** Replace what an element holds, and keep the focus on the element of the same id. */
export function refill(element, html) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  htmx.swap(element, html, { swapStyle: "innerHTML", settleDelay: 0 });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

// A pushed form has no token of its own.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method === "post" && csrfToken()) formData.set("csrfmiddlewaretoken", csrfToken());
}, true);
