// The map's slider, its zoom and a region's panel; and in the editor, moving and linking by hand.

(() => {
  const map = document.querySelector(".map");
  if (!map) return;
  const one = (selector) => document.querySelector(selector);
  const partsOf = (key) => map.querySelectorAll(`[data-region="${key}"], [data-label="${key}"]`);
  const toggle = (button) => (button.ariaPressed = button.ariaPressed !== "true");
  const mark = (name, keys) => {
    for (const part of map.querySelectorAll(`.${name}`)) part.classList.remove(name);
    for (const key of keys) for (const part of partsOf(key)) part.classList.add(name);
  };
  one("[data-needs-script]").hidden = false;

  on("click", "[data-zoom]", (button) => {
    const [pan, isZoomed] = [map.parentElement, toggle(button)];
    pan.classList.toggle("zoomed", isZoomed);
    map.style.width = isZoomed ? `${Math.max(900 / map.dataset.scale, pan.clientWidth * 1.6)}px` : "";
    const { x, y, width, height } = (map.querySelector("a.picked") ?? map).getBBox();
    const scale = map.clientWidth / 1000;
    pan.scrollTo((x + width / 2) * scale - pan.clientWidth / 2, (y + height / 2) * scale - pan.clientHeight / 2);
  });

  if (one("[data-editor]")) edit(one("[data-region-form]"));
  else browse(JSON.parse(one("#replay").textContent), one(".replay input"));

  function browse({ colours, moments }, slider) {
    let opener = null;
    on("click", "a[data-region]", async (link, event) => {
      event.preventDefault();
      if (!link.closest("#region")) opener = link;
      mark("picked", [link.dataset.region]);
      await htmx.ajax("get", link.getAttribute("href"), { source: one("[data-panel]"), target: "#region" });
      one("#region").focus();
    });
    on("click", "[data-close-region]", (_, event) => {
      event.preventDefault();
      one("#region").replaceWith(Object.assign(document.createElement("div"), { id: "region" }));
      mark("picked", []);
      opener?.focus({ preventScroll: true });
    });
    if (!slider) return;

    const keysOf = (selector) => [...map.querySelectorAll(selector)].map((part) => part.dataset.region);
    const [keys, lately, caption] = [keysOf("a"), keysOf("a.changed"), one("[data-moment]")];
    function show(count) {
      const holders = Object.assign({}, ...moments.slice(0, count).map((moment) => moment.to));
      for (const key of keys) {
        const [[district, label], crew] = [partsOf(key), holders[key] ?? null];
        for (const part of [district, label]) {
          part.classList.remove("held", ...colours.map((colour) => `c${colour}`));
          if (crew !== null) part.classList.add("held", `c${colours[crew]}`);
        }
        district.querySelector(".band").setAttribute("stroke", crew === null ? "none" : `url(#band-${crew})`);
        label.querySelector(".flag").setAttribute("href", crew === null ? "" : `#flag-${crew}`);
      }
      const isToday = count === moments.length;
      map.classList.toggle("past", !isToday);
      mark("changed", isToday ? lately : Object.keys(moments[count - 1]?.to ?? {}));
      const text = moments[count - 1]?.text ?? "Before anyone came";
      caption.textContent = slider.ariaValueText = isToday ? `Today. The last change was on ${text}` : text;
      slider.value = count;
    }
    let playing = null;
    function stop() {
      playing = clearInterval(playing);
      one("[data-play]").ariaPressed = false;
    }
    on("input", ".replay input", () => {
      stop();
      show(slider.valueAsNumber);
    });
    on("click", "[data-play]", (button) => {
      if (!toggle(button)) return stop();
      if (slider.valueAsNumber === moments.length) show(0);
      playing = setInterval(() => (slider.valueAsNumber < moments.length ? show(slider.valueAsNumber + 1) : stop()), 800);
    });
  }

  function edit(form) {
    if (!form) return;
    const { x, y, relink, neighbours } = form.elements;
    const [handle, boxes] = [one(".handle"), neighbours?.length ? [...neighbours] : [neighbours].filter(Boolean)];
    const siteOf = (key) => {
      const { e, f } = partsOf(key)[1].transform.baseVal[0].matrix;
      return `${e} ${f}`;
    };
    function redraw() {
      handle.setAttribute("cx", x.value || 0);
      handle.setAttribute("cy", y.value || 0);
      const links = boxes.filter((box) => box.checked).map((box) => `M${x.value || 0} ${y.value || 0}L${siteOf(box.value)}`);
      one("[data-new-links]").setAttribute("d", relink.checked ? "" : links.join(""));
    }
    function moveTo(...site) {
      for (const [n, input] of [x, y].entries()) input.value = Math.round(Math.min(Math.max(site[n], 0), input.max));
      relink.checked = boxes.every((box) => box.checked === box.defaultChecked);
      redraw();
    }
    form.addEventListener("input", redraw);
    redraw();

    handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
      if (handle.hasPointerCapture(event.pointerId)) moveTo(spot.x, spot.y);
    });
    const STEPS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };
    on("keydown", "[data-nudge]", (_, event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      moveTo(x.valueAsNumber + STEPS[event.key][0], y.valueAsNumber + STEPS[event.key][1]);
    });
    on("click", "[data-nudge]", (button) => button.focus());
    on("click", "[data-linking]", toggle);
    on("click", ".map a", (link, event) => {
      if (one("[data-linking]").ariaPressed !== "true") return;
      event.preventDefault();
      const box = boxes.find((each) => each.value === link.dataset.region);
      if (box) [box.checked, relink.checked] = [!box.checked, false];
      redraw();
    });
  }
})();
