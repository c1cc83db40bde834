// Copies of pages, for the service worker to show with no signal. Browsers allow these only over HTTPS.

(() => {
  const MOST_PAGES = 40;
  const { dataset: page } = document.body;
  const [notice, copies] = ["kept", "copies"].map((id) => document.getElementById(id));

  async function keep(url, source, shelf = "pages") {
    const copy = source.documentElement.cloneNode(true);
    copy.querySelector("body").dataset.keptAt = Date.now();
    for (const message of copy.querySelectorAll("main > [role=status], [data-restored]")) message.remove();
    for (const alert of copy.querySelectorAll(".alerts > *")) alert.hidden = true;
    const [pages, assets] = await Promise.all([caches.open(shelf), caches.open("assets")]);
    const headers = { "Content-Type": "text/html", Title: encodeURIComponent(source.title) };
    await pages.put(url, new Response(`<!DOCTYPE html>${copy.outerHTML}`, { headers }));
    for (const tag of copy.querySelectorAll("script[src], [rel=stylesheet]")) {
      const address = tag.getAttribute("src") ?? tag.getAttribute("href");
      if (!(await assets.match(address, { ignoreVary: true }))) await assets.add(address);
    }
    for (const old of (await (await caches.open("pages")).keys()).slice(0, -MOST_PAGES)) {
      await pages.delete(old);
    }
  }

  async function fetchAndKeep(url, version, shelf) {
    if (storage.read(`version ${url}`) === version && (await caches.match(url))) return;
    const response = await fetch(url, { redirect: "error" });
    if (!response.ok) return;
    await keep(url, new DOMParser().parseFromString(await response.text(), "text/html"), shelf);
    storage.write(`version ${url}`, version);
  }

  async function keepCopies() {
    if (!self.caches) return;
    if (page.keep !== undefined && !page.keptAt) await keep(location.href, document);
    for (const { dataset } of document.querySelectorAll("[data-keep-url]")) {
      await fetchAndKeep(dataset.keepUrl, dataset.keepVersion);
    }
    await fetchAndKeep("/offline/", document.querySelector("[rel=stylesheet]").href, "assets");
  }

  async function listCopies(list) {
    const pages = await caches.open("pages");
    for (const request of await pages.keys()) {
      const link = Object.assign(document.createElement("a"), { href: request.url, className: "row-link" });
      link.textContent = decodeURIComponent((await pages.match(request)).headers.get("Title"));
      list.prepend(document.createElement("li"));
      list.firstChild.append(link);
    }
  }

  const noSignal = () => {}; // The copies are made on a later page.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "wizard") return;
    delete page.keptAt;
    notice.hidden = true;
    // After the answer has been painted.
    setTimeout(() => keepCopies().catch(noSignal), 100);
  });

  // A copy gives way to the real page. An answer that is waiting here will fetch that by itself.
  signal.whenBack({
    isWanted: () => page.keptAt && !outbox.isWaitingHere() && !polls.isBusy(document.body),
    url: location.href,
    then: () => location.reload(),
  });

  navigator.serviceWorker?.register("/service-worker.js")?.catch(noSignal);
  keepCopies().catch(noSignal);
  if (copies) listCopies(copies).catch(noSignal);
  else if (page.keptAt) {
    const when = { weekday: "short", hour: "2-digit", minute: "2-digit" };
    notice.querySelector("b").textContent = new Date(+page.keptAt).toLocaleString([], when);
    notice.hidden = false;
  }
})();
