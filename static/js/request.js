// What every page that uses htmx shares. An answer's parts find their own places, by `hx-swap-oob`,
// so that HTML from the socket takes the same way in as an answer does.

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function swapIn(html) {
  htmx.swap(document.body, html, { swapStyle: "none" });
}

/** For what no element sends. Resolves to the XHR, whose status is 0 if the site was not reached. */
export async function request(method, url, values, { swap = true } = {}) {
  // A source of its own, so that it never waits behind a request that hangs.
  const source = document.body.appendChild(document.createElement("span"));
  let xhr;
  source.addEventListener("htmx:beforeRequest", ({ detail }) => (xhr = detail.xhr));
  source.addEventListener("htmx:beforeSwap", (event) => swap || event.preventDefault());
  await htmx.ajax(method, url, { source, values, swap: "none" }).catch(() => {});
  source.remove();
  return xhr;
}

// htmx looks for those places from the form that asked, which a push may since have replaced.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, shouldSwap, serverResponse } = event.detail;
  if (requestConfig.elt.isConnected || !shouldSwap || !event.target.matches('[hx-swap="none"]')) return;
  event.preventDefault();
  swapIn(serverResponse);
});

// A part whose `data-part` has not changed stays, with whatever is being typed in it.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { part } = event.target.dataset;
  if (part !== undefined && part === event.detail.fragment.firstElementChild.dataset.part) event.preventDefault();
});

// A pushed form has no token of its own, and logging in from another tab changes it.
document.addEventListener("formdata", ({ target, formData }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  if (target.method === "post" && token) formData.set("csrfmiddlewaretoken", token);
}, true);
