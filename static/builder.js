// The builder: fragments that the page keeps between taps, barred rows, search, and holding still.

(() => {
  const builder = () => document.querySelector(".builder");
  let held = null;
  let picked = builder()?.dataset.on;

  function markBarred() {
    const reasons = new Map();
    for (const [reason, runs] of Object.entries(JSON.parse(builder().dataset.barred))) {
      for (const [first, length] of runs) for (let n = 0; n < length; n++) reasons.set(String(first + n), reason);
    }
    for (const row of builder().querySelectorAll("[data-row]")) {
      const reason = reasons.get(row.dataset.row);
      row.classList.toggle("no", Boolean(reason));
      row.querySelector(".why")?.remove();
      if (reason) row.firstElementChild.append(Object.assign(document.createElement("em"), { className: "why", textContent: reason }));
    }
  }

  function search() {
    const words = builder().querySelector("[data-search]")?.value.toLowerCase().split(" ") ?? [];
    for (const row of builder().querySelectorAll("[data-row]")) {
      row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    }
  }

  document.addEventListener("htmx:configRequest", ({ detail: request }) => {
    if (!builder()) return;
    request.headers.Kept = [...document.querySelectorAll("[hx-preserve]")].map(({ id }) => id).join();
    const parts = isPoll(request) ? [] : [...builder().querySelectorAll(".shelf, .cards > div")];
    for (const part of parts.filter((each) => each.offsetHeight)) part.classList.add("laid-out");
    const button = request.triggeringEvent?.submitter;
    held = { button, top: button?.getBoundingClientRect().top, scroll: scrollY };
  });

  document.addEventListener("htmx:afterSwap", ({ target: swapped }) => {
    if (!builder()) return;
    // The page changed between the request and its reply, so something that it had is gone.
    if (document.querySelector("[hx-preserve]:empty")) return location.reload();
    const isAnother = builder().dataset.on !== picked;
    picked = builder().dataset.on;
    const box = builder().querySelector("[data-search]");
    if (isAnother && box) box.value = "";
    markBarred();
    search();
    if (swapped.id === "stock") return;
    if (document.querySelector("[data-to-come]")) {
      const lists = { source: "#stock", target: "#stock", select: "#stock", swap: "outerHTML" };
      htmx.ajax("get", builder().querySelector("nav [aria-current]").href, lists);
    }
    if (isAnother) {
      const address = new URL(location);
      address.searchParams.set("on", picked);
      history.replaceState(null, "", address);
      scrollTo(0, Math.min(scrollY, builder().offsetTop));
    } else if (held?.button?.isConnected) {
      scrollBy(0, held.button.getBoundingClientRect().top - held.top);
    } else if (held) scrollTo(0, held.scroll);
    const current = builder().querySelector("nav [aria-current]");
    current?.parentElement.scrollTo(current.offsetLeft - 120, 0);
    const target = held?.button?.isConnected && !isAnother ? held.button : current;
    if (document.activeElement === document.body || isAnother) target?.focus({ preventScroll: true });
  });

  on("click", "[data-pick]", (link, event) => {
    event.preventDefault();
    htmx.ajax("get", link.href, { source: builder(), target: "#wizard", swap: "outerHTML" });
  });
  on("input", "[data-search]", () => {
    for (const shelf of builder().querySelectorAll(".shelf")) shelf.classList.remove("laid-out");
    search();
  });
  on("keydown", "[data-search]", (_, event) => event.key === "Enter" && event.preventDefault());
  if (builder()) markBarred();
})();
