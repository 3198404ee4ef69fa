// The search dialog of every page, and the rows that it shares with the browse page. Authors' text only becomes text nodes.
(function start() {
  "use strict";
  // Another theme may run our scripts again, and in any order.
  if (window.catalogSearch) return;
  if (!window.catalogRanking) return addEventListener("catalog-script", start, { once: true });
  const { open, isCjk, CJK } = window.catalogRanking;
  const SHOWN = 8;
  const WORD = new RegExp(`(${CJK}+|(?:(?!${CJK})[\\p{L}\\p{N}\\p{M}])+[+#]*)`, "u");
  const frame = () => document.querySelector(".cat");

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function marked(text, found) {
    if (!found) return [text];
    return text.split(WORD).flatMap((piece, at) => {
      if (at % 2 === 0) return [piece];
      if (!isCjk(piece)) return [found.isMeant(piece) ? element("mark", {}, piece) : piece];
      const isHit = (index) => found.terms.some((term) => piece.startsWith(term, index) || (index && term.length > 1 && piece.startsWith(term, index - 1)));
      return [...piece].map((letter, index) => (isHit(index) ? element("mark", {}, letter) : letter));
    });
  }

  // The same markup as the `row` macro.
  function row(card, found) {
    const labels = (facet) => card.traits.filter((trait) => trait[0] === facet).map((trait) => trait[2] || trait[1]);
    const about = [...labels("kind"), labels("host").join(", "), ...labels("plugin").filter((name) => name !== card.name).slice(0, 1)].filter(Boolean);
    const states = [labels("findings").find((grade) => grade === "error" || grade === "warning"), ...labels("change")];
    const [name, text] = [marked(card.name, found), marked(card.text, found)];
    if (found && ![...name, ...text].some((piece) => piece instanceof Node) && found.terms.some((term) => term.length > 2)) about.push("found in its text");
    const pills = states.filter(Boolean).map((state) => element("span", { class: `cat-pill cat-${state}` }, state));
    return element(
      "a",
      { class: "cat-row", href: frame().dataset.root + card.url, ...(card.id === null ? {} : { "data-entry": card.id }) },
      element("span", { class: "cat-row-head" }, element("strong", {}, ...name), " ", element("span", { class: "cat-row-about" }, about.join(" · ")), " ", ...pills),
      element("span", { class: "cat-row-text" }, ...text),
    );
  }

  const NOTHING = "Nothing matches. Try fewer or more general words, or the start of a name.";
  const FAILED = "The search index did not load. Check your connection, and try again.";

  function makeDialog() {
    const input = element("input", {
      type: "search",
      role: "combobox",
      "aria-label": "Search the catalogue",
      "aria-controls": "cat-results",
      "aria-expanded": "false",
      "aria-autocomplete": "list",
      placeholder: "Search by name, or by what you need done",
      autocomplete: "off",
      spellcheck: "false",
    });
    const list = element("div", { id: "cat-results", role: "listbox", "aria-label": "Results", hidden: "" });
    const status = element("p", { class: "cat-status", role: "status" });
    const dialog = element("dialog", { class: "cat-dialog", "aria-label": "Search" }, input, list, status);
    let chosen = 0;
    let latest = Promise.resolve();

    function choose(at) {
      const options = [...list.children];
      chosen = (at + options.length) % (options.length || 1);
      options.forEach((option, index) => option.setAttribute("aria-selected", index === chosen));
      if (options.length) input.setAttribute("aria-activedescendant", options[chosen].id);
      else input.removeAttribute("aria-activedescendant");
      options[chosen]?.scrollIntoView({ block: "nearest" });
    }

    async function update() {
      const query = input.value;
      const index = await open();
      const found = await index.search(query);
      const cards = await Promise.all(found.documents.slice(0, SHOWN).map((document) => index.card(document)));
      if (query !== input.value) return;
      list.replaceChildren(...cards.map((card) => row(card, found)));
      [...list.children].forEach((option, at) => {
        option.id = `cat-result-${at}`;
        option.tabIndex = -1;
        option.setAttribute("role", "option");
      });
      list.hidden = !cards.length;
      input.setAttribute("aria-expanded", cards.length > 0);
      choose(0);
      const count = found.documents.length;
      const all = element("a", { href: `${frame().dataset.root}browse/index.html?${new URLSearchParams({ q: query })}` }, `${count.toLocaleString("en")} result${count === 1 ? "" : "s"}, with filters`);
      status.replaceChildren(count ? all : query.trim() ? NOTHING : "Arrow keys choose a result, Enter opens it, and Escape closes this.");
    }

    const refresh = () => (latest = update().catch(() => status.replaceChildren(FAILED)));
    input.addEventListener("input", refresh);
    input.addEventListener("keydown", async (event) => {
      event.stopPropagation();
      if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") dialog.close();
      else if (event.key !== "Enter") choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
      else await latest.then(() => list.children[chosen]?.click());
    });
    dialog.addEventListener("click", (event) => {
      if (event.target === dialog || event.target.closest("a")) dialog.close();
    });
    frame().append(dialog);
    refresh();
    return dialog;
  }

  function startSearch() {
    let input = frame().querySelector(".cat-query input");
    if (!input) {
      const dialog = frame().querySelector(".cat-dialog") ?? makeDialog();
      if (!dialog.open) dialog.showModal();
      input = dialog.firstChild;
    }
    input.focus();
    input.select();
  }

  addEventListener("click", (event) => event.target.closest?.(".cat-find") && startSearch());
  // Captured, so that it comes before another theme's own search.
  addEventListener(
    "keydown",
    (event) => {
      const isTyping = event.target.closest?.("input:not([type=checkbox]), textarea, select, [contenteditable]");
      const isCommand = event.ctrlKey || event.metaKey;
      if (frame() && (isCommand ? event.key === "k" : event.key === "/" && !isTyping)) {
        event.preventDefault();
        event.stopImmediatePropagation();
        startSearch();
      }
    },
    true,
  );

  window.catalogSearch = { element, row, NOTHING, FAILED };
  dispatchEvent(new Event("catalog-script"));
})();
