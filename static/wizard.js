// The wizard's history and focus.

(() => {
  const wizard = () => document.getElementById("wizard");
  if (!wizard()) return;
  let question = wizard().dataset.key;

  // Each question gets a history entry, so the browser's Back is the wizard's Back.
  function addToHistory({ url, previous }) {
    if (previous) history.replaceState(null, "", `${url}?at=${encodeURIComponent(previous)}`);
    history.pushState(null, "", url);
  }
  addEventListener("popstate", () => location.hash || location.reload());

  // Focus goes to what went wrong, the deal in use, or else the new question.
  function moveFocus() {
    const inUse = document.querySelector("[data-in-use] > summary");
    // The browser shuts a new <details> that arrives while its namesake is still open.
    if (inUse) inUse.parentElement.open = true;
    const target = inUse ?? [...document.querySelectorAll("[data-focus]")].pop();
    target.focus({ preventScroll: true });
    const fault = document.querySelector("#wizard .error");
    if (fault) fault.scrollIntoView({ block: "center" });
    else if (inUse) inUse.scrollIntoView();
    else scrollTo(0, 0);
  }

  // A look back at an earlier question leaves the open one's draft alone.
  function forgetAnswered() {
    const { url, revisit } = wizard().dataset;
    if (revisit === undefined && !document.body.dataset.keptAt) drafts.forgetUnasked(url);
  }

  // htmx would take leave of each of a grid's thousand elements in turn.
  addEventListener("htmx:beforeSwap", ({ detail: { target, shouldSwap } }) => {
    if (shouldSwap && target.id === "wizard") for (const row of target.querySelectorAll(".grid-row")) row.remove();
  });

  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target.id !== "wizard") return;
    const isNew = target.dataset.key !== question;
    question = target.dataset.key;
    if (isNew) addToHistory(target.dataset);
    // A builder keeps its own place.
    if (isNew || !(isPoll(detail.requestConfig) || target.querySelector(".builder"))) moveFocus();
    forgetAnswered();
  });
  forgetAnswered();
})();
