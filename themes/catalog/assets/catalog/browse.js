// Turns a static listing into search results with filters. The URL holds the whole state.
(function start() {
  "use strict";
  // Another theme may run our scripts again, and in any order.
  if (!window.catalogSearch) return addEventListener("catalog-script", start, { once: true });
  const { element, row, NOTHING, FAILED } = window.catalogSearch;
  const PAGE = 30;
  const FEW = 6;
  const browse = document.querySelector(".cat-browse");
  if (!browse || browse.isStarted) return;
  browse.isStarted = true;
  const [input, filters, list, status] = ["input", ".cat-filters", ".cat-rows", ".cat-status"].map((part) => browse.querySelector(part));
  const home = new URL(`${document.querySelector(".cat").dataset.root}browse/index.html`, location.href);
  const more = element("div", { class: "cat-pager" });
  const unfolded = new Set();
  const path = location.pathname;
  let state;
  let turn = 0;

  function button(label, action, attributes = { class: "cat-plain" }) {
    const made = element("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", action);
    return made;
  }

  function readUrl() {
    state = new URLSearchParams(location.search);
    if (browse.dataset.kind && !state.has("kind")) state.set("kind", browse.dataset.kind);
    input.value = state.get("q") ?? "";
  }

  function change(record) {
    // A kind's own page cannot show another kind, and file:// forbids changing the path in place.
    if (browse.dataset.kind && String(state.getAll("kind")) !== browse.dataset.kind) return location.assign(`${home}?${state}`);
    history[record](null, "", `${state}` ? `?${state}` : location.pathname);
    draw(true);
  }

  // Values of one facet widen the result, and facets narrow it. A count says what ticking that box would add.
  function sift(index, documents) {
    const active = Object.keys(index.facets).filter((facet) => state.has(facet));
    const wanted = index.values.map(([facet, value]) => state.getAll(facet).includes(value));
    const counts = new Uint32Array(index.values.length);
    const kept = documents.filter((document) => {
      const traits = index.traits[document];
      const failed = active.filter((facet) => !traits.some((at) => wanted[at] && index.values[at][0] === facet));
      if (failed.length < 2) for (const at of traits) counts[at] += !failed.length || index.values[at][0] === failed[0];
      return !failed.length;
    });
    return { kept, counts, wanted, active };
  }

  function drawFacet(index, facet, { counts, wanted }) {
    const values = [...index.values.keys()].filter((at) => index.values[at][0] === facet && (counts[at] || wanted[at]));
    values.sort((a, b) => counts[b] - counts[a] || index.values[a][1].localeCompare(index.values[b][1]));
    const shown = values.filter((at, place) => unfolded.has(facet) || place < FEW || wanted[at]);
    const boxes = shown.map((at) => {
      const [, value, label] = index.values[at];
      const box = element("input", { type: "checkbox", name: facet, value, id: `cat-filter-${at}` });
      box.checked = wanted[at];
      box.addEventListener("change", () => {
        state[box.checked ? "append" : "delete"](facet, value);
        change("pushState");
      });
      return element("label", {}, box, label || value, " ", element("span", {}, counts[at].toLocaleString("en")));
    });
    if (shown.length < values.length || unfolded.has(facet)) {
      const toggle = () => {
        if (!unfolded.delete(facet)) unfolded.add(facet);
        draw(false);
      };
      boxes.push(button(unfolded.has(facet) ? "Fewer" : `${values.length - shown.length} more`, toggle, { class: "cat-plain", id: `cat-fold-${facet}` }));
    }
    return values.length ? [element("fieldset", {}, element("legend", {}, index.facets[facet]), ...boxes)] : [];
  }

  function drawStatus({ kept, active }, unfiltered) {
    const clear = () => {
      for (const facet of active) state.delete(facet);
      input.focus();
      change("pushState");
    };
    const count = (number) => `${number.toLocaleString("en")} result${number === 1 ? "" : "s"}`;
    const said = kept.length ? count(kept.length) : unfiltered ? `Nothing matches these filters. Without them: ${count(unfiltered)}.` : NOTHING;
    status.replaceChildren(said, ...(active.length ? [button("Clear the filters", clear)] : []));
  }

  async function drawRows(index, kept, found, from, mine) {
    const cards = await Promise.all(kept.slice(from, from + PAGE).map((document) => index.card(document)));
    if (mine !== turn) return;
    list[from ? "append" : "replaceChildren"](...cards.map((card) => element("li", {}, row(card, found))));
    if (from) list.children[from].firstChild.focus();
    more.replaceChildren(...(kept.length > from + PAGE ? [button("Show more", () => drawRows(index, kept, found, from + PAGE, mine), {})] : []));
    browse.querySelector("nav.cat-pager")?.remove();
  }

  async function draw(withRows) {
    const mine = withRows ? ++turn : turn;
    try {
      const index = await window.catalogRanking.open();
      const query = state.get("q")?.trim();
      const found = query ? await index.search(query) : null;
      const documents = found?.documents ?? index.order;
      const sifted = sift(index, documents);
      if (withRows) await drawRows(index, sifted.kept, found, 0, mine);
      if (mine !== turn) return;
      const focused = filters.contains(document.activeElement) && document.activeElement.id;
      filters.replaceChildren(filters.firstElementChild, ...Object.keys(index.facets).flatMap((facet) => drawFacet(index, facet, sifted)));
      if (focused) document.getElementById(focused)?.focus();
      if (withRows) drawStatus(sifted, documents.length);
    } catch {
      status.replaceChildren(FAILED);
    }
  }

  input.addEventListener("input", () => {
    if (input.value) state.set("q", input.value);
    else state.delete("q");
    change("replaceState");
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) list.querySelector("a")?.click();
  });
  browse.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  addEventListener("popstate", () => {
    if (!browse.isConnected || location.pathname !== path) return;
    readUrl();
    draw(true);
  });

  list.after(more);
  readUrl();
  if (location.search) {
    list.replaceChildren();
    status.replaceChildren("Searching…");
  }
  draw(Boolean(location.search));
})();
