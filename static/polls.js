// Every [data-poll] element: it asks only while the page is in sight, fails in silence, and its
// swap waits for busy hands, then puts back the focus and the folds. Drafts put back the fields.

const polls = (() => {
  // How long a touch holds swaps off. A menu gives no sign of being open, so it gets the longest.
  const [TAP_MS, TYPING_MS, MENU_MS] = [700, 4000, 30000];
  const TYPED = "textarea, input:not([type=checkbox], [type=radio])";
  const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
  const [toggled, filled] = [new WeakSet(), new WeakSet()];
  let touch = null;

  for (const type of ["pointerdown", "keydown", "input"]) {
    document.addEventListener(type, ({ target }) => {
      const menu = target.closest?.("select, [type=date], [type=datetime-local]");
      const holds = menu && type !== "input" ? MENU_MS : target.matches?.(TYPED) ? TYPING_MS : TAP_MS;
      touch = { target, until: Date.now() + holds };
      if (type === "input") filled.add(target);
    }, true);
  }
  on("click", "summary", (summary) => toggled.add(summary.parentElement));

  function isBusy(part) {
    if (touch && part.contains(touch.target) && Date.now() < touch.until) return true;
    // No draft could put back a file, a secret or a search.
    return [...part.querySelectorAll("input, select, textarea")].some(
      (field) => filled.has(field) && field.value && !drafts.keeps(field),
    );
  }

  const isSending = (part) =>
    outbox.isWaitingHere() || Boolean(part.querySelector(".sending, form.htmx-request")) || signal.isLeaving();

  // Returns a function that finds, after a swap, the element that has taken this one's place.
  function follow(element, selector) {
    const nameOf = (it) => {
      const label = it.matches("details") ? it.querySelector("summary") : it.matches("a, button, summary") && it;
      const value = it.matches("button, [type=checkbox], [type=radio]") && it.value;
      // A label's figures may be what the poll has changed.
      const words = label && label.textContent.replace(/[\d\s]+/g, " ");
      return it.id || [it.tagName, it.name, value, it.getAttribute("href"), words].join();
    };
    const name = nameOf(element);
    const namesakes = () => [...document.querySelectorAll(selector)].filter((it) => nameOf(it) === name);
    const index = namesakes().indexOf(element);
    return () => namesakes()[index];
  }

  // Returns a function that puts the folds and the focus of `part` back as they are now.
  function remember(part) {
    const folds = [...part.querySelectorAll("details")]
      .filter((fold) => fold.open || toggled.has(fold))
      .map((fold) => [follow(fold, "details"), fold.open, toggled.has(fold)]);
    const active = document.activeElement;
    const focused = part.contains(active) && follow(active, FOCUSABLE);
    const { selectionStart, selectionEnd } = active;
    return () => {
      for (const [find, isOpen, wasToggled] of folds) {
        const fold = find();
        fold?.toggleAttribute("open", isOpen);
        if (fold && wasToggled) toggled.add(fold);
      }
      const successor = focused && focused();
      if (!successor) return;
      successor.focus({ preventScroll: true });
      if (typeof selectionStart === "number") successor.setSelectionRange(selectionStart, selectionEnd);
    };
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { requestConfig: request, target } = event.detail;
    if (isPoll(request) && (document.hidden || isSending(target))) event.preventDefault();
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig: request } = event.detail;
    if (!isPoll(request) || !signal.asksToSignIn(xhr.getResponseHeader("HX-Redirect"))) return;
    event.preventDefault();
    if (storage.user) signal.sayItLapsed();
  });

  // A swap that is held off is not lost: the poller still has its old stamp, and asks again.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, target, requestConfig: request } = detail;
    if (!isPoll(request)) return;
    if (xhr.status >= 400 || isBusy(target) || isSending(target)) detail.shouldSwap = false;
    if (detail.shouldSwap) request.putBack = remember(target);
  });
  document.addEventListener("htmx:afterSwap", ({ detail }) => detail.requestConfig?.putBack?.());

  function pollNow() {
    for (const poller of document.querySelectorAll("[data-poll][hx-get]")) {
      htmx.ajax("get", poller.getAttribute("hx-get"), { source: poller }).catch(() => {});
    }
  }
  document.addEventListener("visibilitychange", pollNow);
  addEventListener("online", pollNow);
  addEventListener("pageshow", ({ persisted }) => persisted && pollNow());

  return { isBusy };
})();
