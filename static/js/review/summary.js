// A summary that is still being worked out.

import { state, watch } from "./watch.js";

const asked = location.href, plain = new URL(asked);
// Or Back from the deciding move would lead straight to it again.
plain.searchParams.delete("open");
history.replaceState(null, "", plain);

await watch(() => asked);
const news = document.getElementById("review-news");
if (state() === "done") news.textContent = news.dataset.ready;
