// Conveniences on top of plain links and forms. Every page works without its scripts.

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

const isPoll = (request) => Boolean(request?.elt.matches("[data-poll]"));

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  if (button.dataset.step > 0) input.stepUp();
  else input.stepDown();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-copy]", (button) => {
  button.previousElementSibling.select();
  // navigator.clipboard needs HTTPS, which a laptop on a club's network does not have.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

on("click", "[data-share]", async (button) => {
  const url = button.dataset.share;
  if (navigator.share) return navigator.share({ title: document.title, url }).catch(() => {});
  const link = Object.assign(document.createElement("input"), { value: url, readOnly: true, ariaLabel: "Link" });
  button.before(link);
  link.select();
  if (!document.execCommand("copy")) return button.remove();
  link.remove();
  button.textContent = "Link copied";
  button.focus();
});

on("click", "[data-tick-all]", () => {
  for (const box of document.querySelectorAll("main [type=checkbox]")) {
    box.checked = true;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
on("click", "[data-print]", () => print());

on("input", "[data-filter]", (search) => {
  const wanted = search.value.toLowerCase();
  for (const row of search.parentElement.querySelectorAll("label, h3")) {
    row.hidden = wanted && (row.matches("h3") || !row.textContent.toLowerCase().includes(wanted));
  }
});

// Tapping the last die sends the roll. Arrow keys pass over faces, so they never do.
on("click", ".faces input", (face, event) => {
  const rows = (face.closest("[data-alone]") ?? face.form).querySelectorAll(".faces");
  if (event.detail === 0 || ![...rows].every((row) => row.querySelector(":checked"))) return;
  if (face.form.reason?.value === "") face.form.reason.focus();
  else face.form.querySelector("[data-send-dice]").click();
});

on("click", "[data-leaves-shop]", (button, event) => {
  const inputs = [...document.querySelectorAll(".shop [open] input")];
  const isPending = inputs.some((input) => (input.type === "text" ? input.value : input.checked));
  if (isPending && !confirm("What you ticked or typed is not in the basket yet. Go on without it?")) {
    event.preventDefault();
  }
});

// A plain form is sent once, however often it is tapped.
on("submit", "form[method=post]:not([hx-post], [data-downloads])", (form, event) => {
  if (form.classList.contains("sending")) event.preventDefault();
  form.classList.add("sending");
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".sending")) form.classList.remove("sending");
});

for (const select of document.querySelectorAll("[data-local-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// The terms of a battle are fetched anew when its sides change. Keep what was picked meanwhile.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target.id !== "terms") return;
  const picked = [...event.target.querySelectorAll("select")].map(({ id, value }) => [id, value]);
  const restore = () => {
    for (const [id, value] of picked) {
      const select = document.getElementById(id);
      if ([...(select?.options ?? [])].some((option) => option.value === value)) select.value = value;
    }
  };
  document.addEventListener("htmx:afterSwap", restore, { once: true });
});

// A page is not told when a download begins, so the server clears a cookie as it answers.
function showPreparing() {
  document.cookie = "preparing=1; path=/; max-age=900; samesite=lax";
  const watch = setInterval(() => {
    const isReady = !storage.cookie("preparing");
    document.getElementById("preparing").hidden = isReady;
    if (isReady) clearInterval(watch);
  }, 300);
}
on("click", "a[download]", () => navigator.onLine && showPreparing());
on("submit", "[data-downloads]", showPreparing);

// In iOS's home-screen app a download covers the page with no way back, so it goes to the share sheet.
const fetched = new WeakMap();
on("click", "a[download]", async (link, event) => {
  if (!navigator.standalone || !navigator.share) return;
  event.preventDefault();
  const failed = document.getElementById("failed");
  try {
    if (!fetched.has(link)) {
      const response = await fetch(link.href, { redirect: "error" });
      const name = response.headers.get("Content-Disposition").match(/filename\*?=(?:"|utf-8'')([^"]+)/)[1];
      const blob = await response.blob();
      fetched.set(link, new File([blob], decodeURIComponent(name), { type: blob.type }));
    }
    failed.hidden = true;
    await navigator.share({ files: [fetched.get(link)] });
    fetched.delete(link);
  } catch ({ name }) {
    // A slow download outlasts the tap that allows sharing.
    failed.textContent = name === "NotAllowedError" ? "The file is ready. Tap again to save it." : "That could not be downloaded.";
    failed.hidden = name === "AbortError";
  }
});

// A trait, a skill or a piece of wargear opens its reminder.
on("click", ".term", (term) => {
  const sheet = document.getElementById("reminder");
  sheet.querySelector("b").textContent = term.textContent;
  sheet.querySelector("span").textContent = term.title;
  sheet.showPopover();
});
