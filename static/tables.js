// Keeps a table steady under the player's hands, and says so when it has been cleared away.

on("htmx:beforeSwap", "#table", (table, { detail }) => {
  if (!detail.shouldSwap) return;
  const { elt, verb } = detail.requestConfig;
  const unfolded = [...table.querySelectorAll("details[id][open]")].filter((it) => !it.contains(elt));
  const restore = () => {
    const now = document.getElementById("table");
    for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
    const isTyping = document.activeElement.matches("details :is(input, select)");
    if (isTyping && isPoll(detail.requestConfig)) return;
    const urgent = !table.querySelector("[data-urgent]") && now.querySelector("[data-urgent]");
    const fault = now.querySelector(".error") ?? urgent;
    if (fault) fault.scrollIntoView({ block: "center" });
    else if (now.dataset.stage !== table.dataset.stage) scrollTo(0, 0);
    else if (verb === "get" && elt.matches("a")) {
      now.querySelector("[data-opened]")?.scrollIntoView({ block: "nearest" });
    }
  };
  document.addEventListener("htmx:afterSwap", restore, { once: true });
});

// To a visitor with no account, a campaign's table that is gone looks like a private one.
on("htmx:beforeOnLoad", "#table", (table, event) => {
  const { xhr } = event.detail;
  const isBarred = !storage.user && signal.asksToSignIn(xhr.getResponseHeader("HX-Redirect"));
  if (xhr.status !== 404 && !isBarred) return;
  event.preventDefault();
  for (const part of [table, document.querySelector(".sharing")]) part.remove();
  drafts.forgetUnasked(table.dataset.url);
  document.getElementById("gone").hidden = false;
});
