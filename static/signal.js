// Says why a request failed, keeps error pages out of fragments, and notices the signal's return.

const signal = (() => {
  const RETRY_MS = 5000;
  const PATIENCE_MS = 8000;
  const [offline, failed, lapsed] = ["offline", "failed", "lapsed"].map((id) => document.getElementById(id));
  const SIGN_IN = lapsed.querySelector("a").pathname;

  const isLost = (status) => [0, 502, 503, 504].includes(status);
  const asksToSignIn = (redirect) => Boolean(redirect?.startsWith(SIGN_IN));
  const wholePage = (text) => (/^\s*<!doctype/i.test(text) ? new DOMParser().parseFromString(text, "text/html") : null);

  let isLeaving = false;
  addEventListener("beforeunload", () => {
    isLeaving = true;
    // A download, or a link that never loads, leaves the page where it is.
    setTimeout(() => (isLeaving = false), PATIENCE_MS);
  });

  function keepTrying(action) {
    setInterval(action, RETRY_MS);
    addEventListener("online", action);
    document.addEventListener("visibilitychange", action);
  }

  function whenBack({ isWanted, url, then }) {
    keepTrying(async () => {
      if (document.hidden || !isWanted()) return;
      const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
      const { status } = await fetch(url, options).catch(() => ({ status: 0 }));
      if (!isLost(status) && isWanted() && !isLeaving) then();
    });
  }

  function sayItLapsed() {
    const { pathname, search } = location;
    lapsed.querySelector("a").search = pathname === SIGN_IN ? search : new URLSearchParams({ next: pathname + search });
    lapsed.hidden = false;
  }

  // A whole page is swapped in only where the sender picks a part that the page has.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig: request } = detail;
    const page = wholePage(xhr.response);
    const part = request.elt.closest("[hx-select]")?.getAttribute("hx-select");
    if (page && !(part && page.querySelector(part))) Object.assign(detail, { shouldSwap: false, isError: true });
    if (isLost(xhr.status)) return;
    offline.hidden = true;
    if (!detail.isError) lapsed.hidden = true;
    if (isPoll(request)) return;
    const words = [...(page?.querySelectorAll("main h1, main h1 + p") ?? [])].map((it) => it.textContent.trim());
    failed.textContent = words.join(". ") || "Something went wrong. Please try again.";
    failed.hidden = !detail.isError;
  });

  for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(type, ({ detail: { xhr, requestConfig: request } }) => {
      if (isLost(xhr.status) && !isPoll(request) && !request.unsent) offline.hidden = false;
    });
  }

  // With no signal a plain form stays as it was typed, where the browser would show its own error.
  document.addEventListener("submit", (event) => {
    if (navigator.onLine || event.target.matches("[hx-post]")) return;
    event.preventDefault();
    event.stopPropagation();
    offline.hidden = false;
  }, true);

  whenBack({ isWanted: () => !offline.hidden, url: "/healthz", then: () => (offline.hidden = true) });

  return { isLost, asksToSignIn, sayItLapsed, keepTrying, whenBack, isLeaving: () => isLeaving };
})();
