// An answer posted from inside [data-outbox] is stored before it is sent, and sent until the server
// replies. It names the version that it answers, so it counts once, and its author, so it counts
// only for them.

const outbox = (() => {
  const SLOW_MS = 3000;
  const DOUBLE_TAP_MS = 500;
  const [waiting, refusal] = ["waiting", "refused"].map((id) => document.getElementById(id));
  const box = () => document.querySelector("[data-outbox]");
  const keyHere = () => `unsent ${box()?.dataset.url}`;
  const unsent = () => storage.keys("unsent").filter((key) => storage.readWork(key));
  const isWaitingHere = () => unsent().includes(keyHere());
  const [sending, refused] = [new Set(), new Set()];

  // The token is never stored, since signing in again changes it.
  const headers = () => ({ "X-CSRFToken": storage.cookie("csrftoken") ?? "", "Answer-Of": storage.user });

  function show() {
    const link = (notice, keys) => {
      notice.hidden = !keys.length;
      notice.querySelector("a").hidden = keys.includes(keyHere());
      notice.querySelector("a").href = keys[0]?.replace("unsent ", "") ?? "/";
    };
    link(waiting, unsent().filter((key) => !refused.has(key)));
    link(refusal, unsent().filter((key) => refused.has(key)));
    if (!document.getElementById("lapsed").hidden || !document.getElementById("failed").hidden) waiting.hidden = true;
    document.querySelector("[data-answers]")?.toggleAttribute("inert", isWaitingHere());
  }

  // Another tab may have stored a newer answer meanwhile.
  function settle(key, answer, wasTaken) {
    if (storage.read(key)?.body === answer.body) storage.remove(key);
    if (wasTaken) storage.remove(answer.draft);
  }

  on("htmx:configRequest", "[data-outbox]", (_, { detail: request }) => {
    if (request.verb !== "post") return;
    const token = request.formData.get("csrfmiddlewaretoken");
    request.formData.delete("csrfmiddlewaretoken");
    Object.assign(request.headers, headers());
    request.headers["X-CSRFToken"] ||= token;
    request.unsent = request.elt.matches("form")
      ? { url: request.path, body: `${new URLSearchParams(request.formData)}`, draft: drafts.keyOf(request.elt) }
      : storage.readWork(keyHere());
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: request } }) => {
    if (!request.unsent) return;
    const key = keyHere();
    storage.writeWork(key, request.unsent);
    // If it could not be stored, a failure is reported like any other.
    request.answer = request.unsent;
    request.unsent = storage.readWork(key);
    sending.add(key);
    const slow = setTimeout(show, SLOW_MS);
    xhr.addEventListener("loadend", () => {
      clearTimeout(slow);
      sending.delete(key);
      show();
    });
  });

  // This comes before the swap, which would otherwise fill the next form from a spent draft.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig: request } }) => {
    if (!request.answer || signal.isLost(xhr.status)) return;
    if (signal.asksToSignIn(xhr.getResponseHeader("HX-Redirect"))) signal.sayItLapsed();
    else settle(keyHere(), request.answer, xhr.status < 300);
  });

  function sendFromHere({ url, body }) {
    const values = new FormData();
    for (const [name, value] of new URLSearchParams(body)) values.append(name, value);
    return htmx.ajax("post", url, { source: box(), target: box(), swap: "outerHTML", values });
  }

  async function sendFromElsewhere(key, answer) {
    const { status, ok, headers: reply } = await fetch(answer.url, {
      method: "POST",
      body: new URLSearchParams(answer.body),
      headers: { ...headers(), "HX-Request": "true" },
      signal: AbortSignal.timeout(htmx.config.timeout),
    });
    if (signal.isLost(status) || status === 429) return;
    if (signal.asksToSignIn(reply.get("HX-Redirect"))) signal.sayItLapsed();
    // Only its own page can say why an answer is refused, so it waits to be sent from there.
    else if (!ok && ![403, 404].includes(status)) refused.add(key);
    else settle(key, answer, ok);
  }

  function sendAll() {
    for (const key of unsent()) {
      if (sending.has(key) || refused.has(key) || signal.isLeaving()) continue;
      sending.add(key);
      const answer = storage.readWork(key);
      const sent = key === keyHere() ? sendFromHere(answer) : sendFromElsewhere(key, answer);
      Promise.allSettled([sent]).then(() => {
        sending.delete(key);
        show();
      });
    }
  }

  // The reply puts a new button under the finger, which the second half of a double tap would press.
  let tap = null;
  document.addEventListener("click", (event) => event.detail && (tap = event), true);
  on("htmx:beforeSend", "[data-outbox]", (_, { detail: { xhr, requestConfig: request } }) => {
    if (request.verb !== "post" || !tap || performance.now() - tap.timeStamp > DOUBLE_TAP_MS) return;
    const guard = Object.assign(document.createElement("div"), { className: "tap-guard" });
    Object.assign(guard.style, { left: `${tap.clientX}px`, top: `${tap.clientY}px` });
    document.body.append(guard);
    xhr.addEventListener("loadend", () => setTimeout(() => guard.remove(), DOUBLE_TAP_MS));
  });

  document.addEventListener("DOMContentLoaded", () => {
    // With nobody signed in, the owner's answers are out of reach.
    if (storage.user === "" && storage.keys("unsent").length > unsent().length) signal.sayItLapsed();
    show();
    sendAll();
  });
  addEventListener("storage", ({ newValue }) => newValue === null && !sending.size && show());
  signal.keepTrying(sendAll);

  return { isWaitingHere };
})();
