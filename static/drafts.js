// Stores each field of a form as it is filled in, and puts it back after a reload or a swap.
// A template needs no code for this: a form is known by its address, hidden fields and first field.

const drafts = (() => {
  const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
  const FIELDS = ":is(input, select, textarea)[name]:not([type=hidden])";
  // A field that the browser may neither remember nor spell-check holds a secret.
  const PRIVATE = "[type=file], input[autocomplete=off][spellcheck=false]";
  // These change when the form is drawn again, though it asks the same question.
  const VERSION = "[type=hidden]:is([name=version], [name=revision])";
  const REQUEST_ID = "[type=hidden]:is([name=id], [name=grant_id])";
  const TOKEN = "[name=csrfmiddlewaretoken]";

  const all = (form, selector) => [...form.querySelectorAll(selector)];
  const fieldsOf = (form) => all(form, FIELDS).filter((field) => !field.matches(PRIVATE));
  const hiddenIn = (form, selector) => Object.fromEntries(all(form, selector).map((it) => [it.name, it.value]));
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
  const isWorthKeeping = (form) =>
    form.getAttribute("method") === "post" && !form.querySelector("[type=password]") && fieldsOf(form).length > 0;
  const keeps = (field) => Boolean(field.form) && isWorthKeeping(field.form) && field.matches(FIELDS) && !field.matches(PRIVATE);

  // A hidden field may carry a whole file, so the question is stored as a hash.
  const hash = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);

  function addressOf(form) {
    const url = new URL(form.getAttribute("action") ?? "", location.href);
    url.searchParams.delete("at");
    return url.pathname + url.search;
  }

  function keyOf(form) {
    if (!isWorthKeeping(form)) return null;
    const asked = all(form, `[type=hidden]:not([value=""], ${VERSION}, ${REQUEST_ID}, ${TOKEN})`);
    // Dice that name no question are for the roll that this version awaits.
    if (form.querySelector(".faces") && !asked.length) asked.push(...all(form, VERSION));
    const question = [fieldsOf(form)[0].name, ...asked.map(({ name, value }) => `${name}=${value}`)];
    return `draft ${addressOf(form)} ${hash(question.join("&"))}`;
  }

  // What the fields of one name hold, and what they held when the server drew them.

  const named = (form, name) => fieldsOf(form).filter((field) => field.name === name);

  const held = (fields) =>
    fields.flatMap((field) => {
      if (field.options) return [...field.selectedOptions].map((option) => option.value);
      return isTick(field) && !field.checked ? [] : [field.value];
    });

  const drawn = (fields) =>
    fields.flatMap((field) => {
      if (isTick(field)) return field.defaultChecked ? [field.value] : [];
      if (!field.options) return [field.defaultValue];
      const picked = [...field.options].filter((option) => option.defaultSelected);
      return (picked.length || field.multiple ? picked : [...field.options].slice(0, 1)).map((option) => option.value);
    });

  function fill(fields, values) {
    const offers = (it) => values.includes(it.value) && !it.matches(":disabled");
    fields.forEach((field, index) => {
      if (field.matches(":disabled")) return;
      if (isTick(field)) field.checked = offers(field);
      else if (!field.options) field.value = values[index] ?? field.value;
      else if (field.multiple) for (const option of field.options) option.selected = offers(option);
      else field.value = ([...field.options].find(offers) ?? field).value;
    });
  }

  function save(form, name) {
    const key = keyOf(form);
    const entered = storage.readWork(key)?.entered ?? {};
    if (name) entered[name] = { values: held(named(form, name)), over: drawn(named(form, name)) };
    storage.writeWork(key, { entered, ids: hiddenIn(form, REQUEST_ID), versions: hiddenIn(form, VERSION), at: Date.now() });
  }

  // Returns a field for each name that it changed. Only those inside `part` are touched.
  function restore(form, part) {
    const key = keyOf(form);
    const draft = key && storage.readWork(key);
    if (!draft) return [];
    // In a wizard or at a table, the version moves with every answer to any question.
    const outlastsVersions = part !== document.body || form.closest("[data-outbox]");
    if (!outlastsVersions && !same(draft.versions, hiddenIn(form, VERSION))) {
      storage.remove(key);
      return [];
    }
    const changed = [];
    let overwrites = false;
    for (const [name, { values, over }] of Object.entries(draft.entered)) {
      const fields = named(form, name).filter((field) => part.contains(field));
      const before = held(fields);
      if (!fields.length) continue;
      if (same(drawn(fields), values)) draft.entered[name].over = values;
      else overwrites ||= !same(drawn(fields), over);
      fill(fields, values);
      if (!same(before, held(fields))) changed.push(fields[0]);
    }
    // Someone else has changed a field that was typed over. The old version makes the server say so.
    if (!overwrites) draft.versions = hiddenIn(form, VERSION);
    for (const field of all(form, `${VERSION}, ${REQUEST_ID}`)) {
      field.value = draft.versions[field.name] ?? draft.ids[field.name] ?? field.value;
    }
    storage.writeWork(key, draft);
    return changed;
  }

  function reopen(form) {
    const changed = restore(form, document.body);
    for (const field of changed) {
      for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      // Other fields may be fetched to suit this one.
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }
    if (changed.length && !form.closest("[data-outbox]")) {
      form.before(document.getElementById("restored").content.cloneNode(true));
    }
  }

  // Forgets what was typed for an address, unless the page still asks for it.
  function forgetUnasked(address) {
    const asked = [...document.forms].map(keyOf);
    for (const key of storage.keys(`draft ${address}`)) if (!asked.includes(key)) storage.remove(key);
  }

  on("input", FIELDS, (field) => keeps(field) && save(field.form, field.name));

  on("submit", "form:not([hx-post])", (form) => {
    const key = keyOf(form);
    if (key) save(form);
    storage.write("sending", key);
  });

  on("click", "[data-discard]", (button) => {
    storage.remove(keyOf(button.parentElement.nextElementSibling));
    location.replace(location.pathname + location.search);
  });
  on("click", "form .actions a.quiet", (cancel) => storage.remove(keyOf(cancel.closest("form"))));

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    for (const form of document.forms) if (target.contains(form) || form.contains(target)) restore(form, target);
  });

  // A form that redirects with an error message was not taken either.
  if (storage.outcome === "taken" && !document.querySelector("main > .notice.error")) {
    storage.remove(storage.read("sending"));
    storage.remove("sending");
  }
  for (const key of storage.keys("draft")) if (!(storage.read(key)?.at > Date.now() - KEPT_MS)) storage.remove(key);
  // By now htmx is listening for changes.
  document.addEventListener("DOMContentLoaded", () => [...document.forms].forEach(reopen));

  return { keyOf, keeps, forgetUnasked };
})();
