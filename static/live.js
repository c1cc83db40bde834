// Draws a live battle from the server's figures, with this phone's unsent taps laid over them.
// It knows no rule: a tap only says which cell it will change.

(() => {
  const page = document.querySelector(".live");
  const [one, all] = [(selector, within = page) => within.querySelector(selector), (selector, within = page) => [...within.querySelectorAll(selector)]];
  const plays = page.dataset.plays !== undefined;
  const cardOf = (id) => one(`[data-owner="${id}"]`);
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  let [cells, lines] = [{}, []];

  function workOut() {
    const { cells: known, log } = queue.standing();
    const taps = queue.waiting();
    const undone = new Set(taps.flatMap(({ event }) => event.undoes ?? []));
    cells = Object.assign({}, known, ...taps.filter(({ event }) => !undone.has(event.id)).map((tap) => tap.shows));
    const unsent = taps.filter(({ event }) => event.kind !== "undo").map(({ event, text }) => (
      { ids: [event.id], text, round: event.round, can_undo: event.kind !== "roll", reverts: [], isUnsent: true }
    ));
    lines = [...log, ...unsent].map((line) => ({ ...line, is_undone: line.is_undone || line.ids.every((id) => undone.has(id)) }));
  }

  const ownerOf = (control) => control.closest("[data-owner]").dataset;
  const cellOf = (control) => `${ownerOf(control).owner}.${control.dataset.key}`;
  const valueOf = (control) => cells[cellOf(control)] ?? Number(control.dataset.start);
  const isOn = (control) => (control.dataset.kind === "turn" ? valueOf(control) === cells.round : valueOf(control) > 0);
  const isOut = (id) => Boolean(cells[`${id}.out`]);
  const isGone = (id) => isOut(id) || Boolean(cells[`${id}.fled`]);
  const isAwaited = (id) => cardOf(id).dataset.reserve !== undefined && !cells[`${id}.arrived`];

  function drawCards() {
    for (const control of all("[data-key]")) {
      const { kind, most } = control.dataset;
      if (kind === "level") one("b", control).textContent = valueOf(control);
      else if (kind === "deed") one("b", control).textContent = !valueOf(control) ? "" : most === "1" ? "✓" : `×${valueOf(control)}`;
      else control.setAttribute("aria-pressed", isOn(control));
    }
    for (const card of all("article[data-owner]")) {
      const id = card.dataset.owner;
      card.classList.toggle("out", isOut(id));
      card.classList.toggle("away", isGone(id) || isAwaited(id));
      const conditions = all("details [aria-pressed=true]", card).map((chip) => chip.textContent);
      for (const summary of all("[data-conditions]", card)) summary.textContent = conditions.join(", ");
    }
    for (const count of all("[data-standing]")) {
      const there = all(`[data-pane="${count.dataset.standing}"] article`).map((card) => card.dataset.owner).filter((id) => !isAwaited(id));
      const standing = there.filter((id) => !isGone(id) && !cells[`${id}.down`]);
      count.textContent = `${standing.length} of ${there.length} standing`;
    }
    for (const call of all("[data-injury]")) call.hidden = !isOut(call.dataset.injury) || Boolean(cells[`${call.dataset.injury}.rolled`]);
  }

  // What has not changed is left alone, so that it keeps the focus and is not read out again.
  function redraw(part, rows, drawRow) {
    const text = JSON.stringify(rows);
    if (part.drawnFrom !== text) part.replaceChildren(...rows.map(drawRow));
    part.drawnFrom = text;
  }
  const canUndo = (line) => plays && line.can_undo && !line.is_undone;
  const undo = (line) => say({ kind: "undo", undoes: line.ids }, `Undo: ${line.text}`, Object.fromEntries(line.reverts));
  const button = (textContent, act, className = "") =>
    element("button", { type: "button", textContent, className, onclick: (event) => event.detail < 2 && act() });

  function drawLine(line) {
    const remark = line.is_undone ? "undone" : line.isUnsent ? "not sent yet" : line.is_doubted ? "told two ways" : "";
    const words = element("span", {}, element(line.is_undone ? "s" : "span", {}, line.text), element("small", {}, [`Round ${line.round}`, remark].filter(Boolean).join(" · ")));
    return element("li", { className: "spread" }, words, ...(canUndo(line) ? [button("Undo", () => undo(line), "quiet")] : []));
  }

  function drawPrompt({ crew, text, round, line }) {
    const made = () => say({ kind: "mark", target: crew, key: "checked", value: round }, `${cardOf(crew).dataset.name}: Check made`, { [`${crew}.checked`]: round });
    const action = !plays ? [] : line ? [button("Undo", () => undo(line))] : round ? [button("Done", made)] : [];
    return element("p", { className: `notice spread ${round || line ? "warn" : ""}` }, element("span", {}, text), ...action);
  }

  function draw() {
    workOut();
    drawCards();
    one("[data-round]").textContent = cells.round;
    const due = queue.standing().prompts.filter(({ crew, round }) => !round || !(cells[`${crew}.checked`] >= round));
    const doubts = lines.filter((line) => line.is_doubted && !line.is_undone).map((line) => ({ text: `Told two ways; undo the wrong one. ${line.text}.`, line }));
    redraw(one("[data-prompts]"), [...doubts, ...due], drawPrompt);
    redraw(one("[data-log]"), [...lines].reverse(), drawLine);
    one("[data-no-log]").hidden = lines.length > 0;
    const unsent = queue.waiting().length;
    one("[data-signal]").textContent = queue.hasSignal() ? "" : `No signal${unsent ? `: ${unsent} to send` : ""}`;
    if (!plays) return;
    const last = lines.findLast((line) => !line.is_undone);
    one("[data-last]").textContent = last?.text ?? "Nothing has happened yet.";
    Object.assign(one("[data-undo-last]"), { hidden: !(last && canUndo(last)), onclick: (event) => event.detail < 2 && undo(last) });
  }

  // Tapping

  const say = (said, text, shows) => queue.add({ round: cells.round, ...said }, text, shows);

  // Which deed or downing this is. Another phone that saw the same one gives it the same number.
  function nth(target, key) {
    const own = queue.waiting().map(({ event }) => event).filter((it) => it.target === target && (it.kind === "deed" ? it.key : it.kind) === key);
    return 1 + Math.max(queue.standing().latest[`${target}.${key}`] ?? 0, ...own.map((event) => event.value));
  }

  on("click", ".live [data-key]", (control, event) => {
    const [{ key, kind, most }, { owner: target, name }] = [control.dataset, ownerOf(control)];
    const [cell, now] = [cellOf(control), valueOf(control)];
    const label = control.getAttribute("aria-label") ?? control.firstChild.textContent;
    const mark = (value, words) => say({ kind: "mark", target, key, value }, `${name}: ${label}${words}`, { [cell]: value });
    if (kind === "level") {
      const value = now + Number(event.target.dataset.by ?? 0);
      if (value !== now && value >= 0 && value <= most) mark(value, ` ${value}`);
    } else if (kind !== "deed") {
      if (isOn(control)) mark(0, " cleared");
      else mark(kind === "turn" ? cells.round : 1, "");
    } else if (now < most && event.detail < 2) {
      say({ kind: "deed", target, key, value: nth(target, key) }, `${name}: ${label}`, { [cell]: now + 1 });
    }
  });

  on("click", "[data-next-round]", (_, { detail }) => {
    const round = cells.round + 1;
    if (detail < 2) say({ kind: "round", value: round }, `Round ${round} begins`, { round });
  });

  function show(pane) {
    for (const tab of all("[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === pane);
    for (const each of all("[data-pane]")) each.classList.toggle("shown", each.dataset.pane === pane);
    one(".tabletop").scrollTo(0, 0);
  }
  on("click", "[data-tab]", (tab) => show(tab.dataset.tab));
  on("click", "[data-close]", (close) => close.closest("dialog").close());

  // A blow is three taps: which kind, who dealt it, and who took it.
  const blow = {};
  function ask(question, isOffered, ownTeam) {
    one("#blow h2").textContent = question;
    for (const name of all("#blow button[value]")) {
      name.hidden = !isOffered(name.value);
      name.classList.toggle("away", Boolean(name.value) && (isGone(name.value) || isAwaited(name.value)));
    }
    for (const side of all("#blow [data-team]")) side.classList.toggle("own", side.dataset.team === ownTeam);
    one("#blow h2").focus();
  }
  on("click", "[data-blow]", (kind) => {
    Object.assign(blow, { kind: kind.dataset.blow, words: kind.value, by: null });
    one("#blow").showModal();
    ask("Who did it?", () => true);
  });
  on("click", "#blow button[value]", (name, { detail }) => {
    const { kind, words, by } = blow;
    if (detail > 1) return;
    if (by === null) {
      blow.by = name.value;
      const canTake = (id) => id && id !== blow.by && !isOut(id) && (kind !== "down" || one('[data-key="down"]', cardOf(id)));
      return ask(`Who is ${words}?`, canTake, name.closest("[data-team]")?.dataset.team);
    }
    const [target, victim] = [name.value, cardOf(name.value).dataset.name];
    const said = { kind, target, ...(by && { by }), ...(kind === "down" && { value: nth(target, "down") }) };
    one("#blow").close();
    say(said, by ? `${cardOf(by).dataset.name} left ${victim} ${words}` : `${victim}: ${words}`, { [`${target}.${kind === "down" ? "down" : "out"}`]: 1 });
    one(".tabletop").scrollTo(0, 0);
  });

  on("click", "[data-injury] button", (call) => {
    const { injury: target, dice } = call.parentElement.dataset;
    const dialog = Object.assign(one(`[data-throw="${dice}"]`), { target });
    one("h2", dialog).textContent = `Roll for ${cardOf(target).dataset.name}`;
    one("form", dialog).reset();
    dialog.showModal();
  });
  on("click", "[data-throw] :is([data-send-dice], [data-roll-for-me])", (send) => {
    const [dialog, isTyped] = [send.closest("dialog"), send.matches("[data-send-dice]")];
    if (isTyped && !send.form.reportValidity()) return;
    const [{ target }, faces] = [dialog, isTyped ? [...new FormData(send.form).values()].map(Number) : []];
    dialog.close();
    say({ kind: "roll", target, faces }, `${cardOf(target).dataset.name} rolled ${faces.join(", ") || "by the app"}`, { [`${target}.rolled`]: 1 });
  });

  on("click", "[data-finish]", (_, event) => {
    if (queue.hasSignal() && !queue.waiting().length) return;
    event.preventDefault();
    one("[data-last]").textContent = "It can be finished once this phone has signal, and its taps are sent.";
  });

  if (!plays) for (const control of all("[data-key] button, button[data-key]")) control.disabled = true;
  if (location.hash === "#log") show("log");
  queue.onChange(draw);
})();
