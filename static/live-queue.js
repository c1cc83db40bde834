// A live battle's taps are stored on the phone, then sent until the server has answered for each.
// With none to send, the phone asks for news. An event's id makes it count once.

const queue = (() => {
  const [PLAYING_MS, WATCHING_MS, PATIENCE_MS, MOST_AT_ONCE] = [1000, 3000, 8000, 100];
  const page = document.querySelector("[data-live]");
  const { live: url, token } = page.dataset;
  const drawn = JSON.parse(document.getElementById("standing")?.textContent ?? "null");
  const keyOf = (id) => `tap ${url} ${id}`;
  const taps = new Map();
  let [request, hasSignal, listener] = [null, true, () => {}];

  // A copy of the page that is shown with no signal may be older than the phone's last news.
  const kept = storage.readWork(`standing ${url}`);
  let standing = drawn && document.body.dataset.keptAt && kept ? kept : drawn && timed(drawn);

  function timed(news) {
    const known = { ...news, skew: news.clock - Date.now() };
    if (token) storage.writeWork(`standing ${url}`, known);
    return known;
  }

  // Each has a key of its own, so that two tabs cannot write over each other's.
  function all() {
    for (const tap of storage.keys(`tap ${url}`).map(storage.readWork)) if (tap) taps.set(tap.event.id, tap);
    return [...taps.values()].sort((one, other) => one.event.clock - other.event.clock);
  }
  const waiting = () => all().filter((tap) => !tap.refusal);
  const refused = () => all().filter((tap) => tap.refusal);

  function keep(tap) {
    taps.set(tap.event.id, tap);
    storage.writeWork(keyOf(tap.event.id), tap);
  }
  function forget({ event }) {
    taps.delete(event.id);
    storage.remove(keyOf(event.id));
  }

  // crypto.randomUUID needs HTTPS, which a laptop on a club's network does not have.
  const newId = () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));

  // `shows` are the cells as the tap leaves them, until the server has its say.
  function add(said, text, shows) {
    const clock = Math.max(Date.now() + standing.skew, standing.clock, ...all().map((tap) => tap.event.clock + 1));
    keep({ event: { id: newId(), clock, ...said }, text, shows });
    changed();
    if (request?.isPoll) request.abort();
    else sync();
  }

  function changed() {
    const notice = page.querySelector("[data-refused]");
    const items = refused().map(({ text, refusal }) => Object.assign(document.createElement("li"), { textContent: `${text}. ${refusal}` }));
    notice.hidden = !items.length;
    notice.querySelector("ul").replaceChildren(...items);
    listener();
    if (standing && standing.status !== "playing" && !taps.size) location.replace(`${url}?over`);
  }

  function ask(sent, stop) {
    if (!sent.length) return fetch(`${url}standing/?seen=${standing.version}`, { signal: stop, headers: { "HX-Request": "true" } });
    const headers = { "X-CSRFToken": storage.cookie("csrftoken") ?? token, "Answer-Of": storage.user, "HX-Request": "true" };
    const body = new URLSearchParams({ events: JSON.stringify(sent.map((tap) => tap.event)) });
    return fetch(`${url}events/`, { method: "POST", headers, body, signal: stop });
  }

  async function exchange(sent, stop) {
    const reply = await ask(sent, stop);
    if (signal.asksToSignIn(reply.headers.get("HX-Redirect"))) return signal.sayItLapsed();
    if ([400, 403, 404].includes(reply.status)) {
      for (const tap of sent) keep({ ...tap, refusal: "The server would not take it from this phone." });
    }
    if (reply.status !== 200) return reply.ok;
    const news = await reply.json();
    for (const tap of sent) {
      const refusal = news.refused[tap.event.id];
      if (refusal) keep({ ...tap, refusal });
      else forget(tap);
    }
    if (standing) standing = timed(news.standing);
    return true;
  }

  async function sync() {
    const sent = waiting().slice(0, MOST_AT_ONCE);
    if (request || (!sent.length && (document.hidden || standing?.status !== "playing"))) return;
    const [before, had] = [standing, hasSignal];
    const stopper = (request = Object.assign(new AbortController(), { isPoll: !sent.length }));
    const patience = setTimeout(() => stopper.abort("late"), PATIENCE_MS);
    const gaveWay = () => stopper.signal.aborted && stopper.signal.reason !== "late";
    hasSignal = Boolean(await exchange(sent, stopper.signal).catch(() => gaveWay() && had));
    clearTimeout(patience);
    request = null;
    if (sent.length || standing !== before || hasSignal !== had) changed();
    if ((hasSignal || gaveWay()) && waiting().length) sync();
  }

  on("click", "[data-dismiss]", () => {
    refused().forEach(forget);
    changed();
  });
  setInterval(sync, token ? PLAYING_MS : WATCHING_MS);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
  if (!drawn) storage.remove(`standing ${url}`);
  changed();
  sync();

  return { add, waiting, standing: () => standing, hasSignal: () => hasSignal, onChange: (then) => (listener = then)() };
})();
