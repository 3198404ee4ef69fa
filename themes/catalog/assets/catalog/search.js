// The search dialog of every page, and the rows that it shares with the browse page. Authors' text only becomes text nodes.
(function start() {
  "use strict";
  // Another theme may run our scripts again, and in any order.
  if (window.catalogSearch) return setTimeout(window.catalogSearch.arrive);
  if (!window.catalogRanking) return addEventListener("catalog-script", start, { once: true });
  const { open, words, isCjk, CJK } = window.catalogRanking;
  const SHOWN = 8;
  const LEAD = 20; // characters before the match, few enough that a phone shows it
  const PAUSE = 300; // before texts are loaded, and longer if the last word may be half typed
  const PATIENCE = 1500; // of a click for the text that says where it leads
  const WORD = new RegExp(`(${CJK}+|(?:(?!${CJK})[\\p{L}\\p{N}\\p{M}])+[+#]*)`, "u");
  const frame = () => document.querySelector(".cat");

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  const wordsMeant = (text, readings, own = words(text)) => readings.filter((reading) => own.some(reading.means));

  function marked(text, readings) {
    return text.split(WORD).flatMap((piece, at) => {
      if (at % 2 === 0) return [piece];
      if (!isCjk(piece)) return [wordsMeant(piece, readings).length ? element("mark", {}, piece) : piece];
      const isHit = (index) => readings.some(({ word }) => piece.startsWith(word, index) || (index && word.length > 1 && piece.startsWith(word, index - 1)));
      return [...piece].map((letter, index) => (isHit(index) ? element("mark", {}, letter) : letter));
    });
  }

  // Where the most of the words stand closest together: how good that place is, and where it starts.
  function bestPlace(text, readings, wanted = readings) {
    const hits = [];
    let offset = 0;
    text.split(WORD).forEach((piece, at) => {
      for (const reading of at % 2 ? wordsMeant(piece, readings) : []) hits.push([offset + (isCjk(piece) ? Math.max(piece.indexOf(reading.word), 0) : 0), reading]);
      offset += piece.length;
    });
    let best = { worth: 0, start: 0 };
    hits.forEach(([start], at) => {
      const near = new Map(hits.slice(at, at + 8).filter(([place]) => place < start + 60).reverse().map(([place, reading]) => [reading, place - start]));
      const worth = [...near].reduce((sum, [reading, distance]) => sum + (wanted.includes(reading) ? 3 : 1) - distance / 100, 0);
      if (worth > best.worth && wanted.some((reading) => near.has(reading))) best = { worth, start };
    });
    return best;
  }

  const leadOf = (text, start) => (isCjk(text.slice(Math.max(start - 1, 0))) ? LEAD / 2 - 2 : LEAD);

  // The nearest place to cut at after `from`: a word's start, or failing that a character's.
  function cutAfter(text, from, to) {
    const space = text.slice(from, to).indexOf(" ");
    return space >= 0 ? from + space + 1 : from + Number(/[\udc00-\udfff]/.test(text[from]));
  }

  function excerpt(text, start) {
    const from = start > leadOf(text, start) ? cutAfter(text, start - leadOf(text, start), start) : 0;
    return (from ? "…" : "") + text.slice(from, start + 280);
  }

  // Where there is no room for all of a summary, the styles hide what lies between its opening and the match.
  function summary(text, readings, wanted) {
    const { start } = bestPlace(text, readings, wanted);
    const lead = leadOf(text, start);
    if (start < 2.5 * lead) return marked(text, readings);
    const [from, to] = [cutAfter(text, lead, 1.5 * lead), cutAfter(text, start - lead / 2, start)];
    const [opening, middle, rest] = [text.slice(0, from), text.slice(from, to), text.slice(to)].map((part) => marked(part, readings));
    return [...opening, element("span", { class: "cat-row-middle" }, element("span", {}, ...middle)), ...rest];
  }

  const withoutMarkup = (line) =>
    line.replace(/^\s*```.*|\*\*|`/g, "").replace(/^[\s>#|*+-]*(\d+\. |\[[ x]\] )?/, "").trimEnd().replace(/ ?\|$/, "").replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1").replace(/\s+/g, " ");

  // Quotes the line that best shows the words which the row does not, and makes the row lead there.
  async function quote(link, card, readings, unseen) {
    const parts = unseen.map((reading) => reading.matches.get(card.document)[1]);
    const [url, title, passages] = await card.quotable(Math.min(...parts));
    let best = { worth: 0 };
    for (const [anchor, heading, text] of passages) {
      const lines = text.split("\n");
      lines.forEach((line, at) => {
        const place = wordsMeant(line, unseen).length && bestPlace(withoutMarkup(line), readings, unseen);
        if (place && place.worth > best.worth) best = { ...place, anchor, heading, lines: lines.slice(at, at + 5) };
      });
    }
    if (!best.worth) return;
    const lines = best.lines.map(withoutMarkup).filter((line) => /\p{L}|\p{N}/u.test(line));
    const place = [title, withoutMarkup(best.heading)].filter(Boolean).join(" › ");
    link.querySelector(".cat-row-quote").replaceChildren(element("span", { dir: "auto" }, ...marked(excerpt(lines.join(" · "), best.start), readings)), element("small", {}, place));
    const from = lines[0].slice(best.start, best.start + 60);
    const mark = new URLSearchParams({ mark: words(from).filter((word) => readings.some((reading) => reading.means(word))).join(" "), at: from.split(" ", 4).join(" ") });
    link.setAttribute("href", `${frame().dataset.root}${url}?${mark}${best.anchor && `#${best.anchor}`}`);
  }

  const onceSeen = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      onceSeen.unobserve(target);
      setTimeout(() => target.isConnected && target.explain(), target.pause);
    }
  });

  // The same markup as the `row` macro, and why it is a result.
  function row(card, readings = [], copies = 0) {
    const labels = (facet) => card.traits.filter((trait) => trait[0] === facet).map((trait) => trait[2] || trait[1]);
    const matched = readings.filter((reading) => reading.matches.has(card.document));
    const lacked = readings.filter((reading) => reading.matches.size && !matched.includes(reading)).map(({ word, isFound, correction }) => `“${isFound ? word : correction}”`);
    const about = [...labels("kind"), labels("host").join(", "), card.origin, copies && counted(copies, "copy", "copies"), lacked.length && `without ${lacked.join(", ")}`];
    const states = [labels("status").find((status) => status === "deprecated"), labels("findings").find((grade) => grade === "error" || grade === "warning"), ...labels("change")];
    const pills = states.filter(Boolean).map((state) => element("span", { class: `cat-pill cat-${state}` }, state));
    const beyondName = matched.filter((reading) => !wordsMeant(card.name, [reading]).length && !reading.names.includes(card.document));
    const unseen = beyondName.filter((reading) => !wordsMeant(card.text, [reading]).length);
    const link = element(
      "a",
      { class: "cat-row", href: frame().dataset.root + card.url, ...(card.id === null ? {} : { "data-entry": card.id }) },
      element("span", { class: "cat-row-head" }, element("strong", { dir: "auto" }, ...marked(card.name, readings)), " ", element("span", { class: "cat-row-about" }, about.filter(Boolean).join(" · ")), " ", ...pills),
      element("span", { class: "cat-row-text", dir: "auto" }, ...summary(card.text, readings, beyondName)),
    );
    if (unseen.length) {
      // Its room is kept, so that nothing moves when it arrives. A row without it still leads to the entry.
      link.append(element("span", { class: "cat-row-quote" }));
      let quoted;
      link.explain = () => (quoted ??= quote(link, card, readings, unseen).catch(() => {}));
      link.pause = readings.at(-1).isWhole ? PAUSE : 3 * PAUSE;
      onceSeen.observe(link);
      link.addEventListener("click", (event) => {
        if (link.isExplained || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        event.stopPropagation();
        Promise.race([link.explain(), new Promise((done) => setTimeout(done, PATIENCE))]).then(() => {
          link.isExplained = true;
          link.click();
        });
      });
    }
    return link;
  }

  // Worded as in catalog/search/results.py.
  function remarks(readings) {
    const said = readings.map(({ word, isFound, correction }) => {
      if (isFound) return correction ? `Also showing “${correction}” for “${word}”. ` : "";
      return `Nothing has “${word}”. ${correction ? `Showing “${correction}” instead. ` : ""}`;
    });
    return said.join("").trim();
  }

  const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

  // What a page showed when it was left, for Back. Not in `history.state`, which another theme overwrites.
  let isReturning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const slot = (name) => `catalog-${name} ${location.pathname}${location.search}`;

  function remember(name, value) {
    try {
      sessionStorage.setItem(slot(name), JSON.stringify(value));
    } catch {
      // Storage can be forbidden; Back then starts afresh.
    }
  }

  function recall(name) {
    try {
      return isReturning ? JSON.parse(sessionStorage.getItem(slot(name))) : null;
    } catch {
      return null;
    }
  }

  const NOTHING = "Nothing matches. Try fewer or more general words, or the start of a name.";
  const FAILED = "The search index did not load. Check your connection, and try again.";

  function makeDialog(left) {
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
    const said = element("p", { class: "cat-remarks", "aria-live": "polite" });
    const close = element("button", { type: "button", class: "cat-close" }, "Close");
    const dialog = element("dialog", { class: "cat-dialog", "aria-label": "Search" }, element("div", { class: "cat-ask" }, input, close), said, list, status);
    input.value = left?.query ?? "";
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
      const results = index.fold(found.documents);
      const cards = await Promise.all(results.slice(0, SHOWN).map(([document]) => index.card(document)));
      if (query !== input.value) return;
      list.replaceChildren(...cards.map((card, at) => row(card, found.readings, results[at].length - 1)));
      said.textContent = cards.length ? remarks(found.readings) : "";
      [...list.children].forEach((option, at) => {
        option.id = `cat-result-${at}`;
        option.tabIndex = -1;
        option.setAttribute("role", "option");
      });
      list.hidden = !cards.length;
      input.setAttribute("aria-expanded", cards.length > 0);
      choose(query === left?.query ? left.chosen : 0);
      const count = results.length;
      const all = element("a", { href: `${frame().dataset.root}browse/index.html?${new URLSearchParams({ q: query })}` }, `${counted(count, "result")}, with filters`);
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
      const link = event.target.closest("a");
      if (link && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      if (link) remember("dialog", { query: input.value, chosen: Math.max([...list.children].indexOf(link), 0) });
      if (link || event.target === dialog || event.target === close) dialog.close();
    });
    frame().append(dialog);
    refresh();
    return dialog;
  }

  function startSearch(left) {
    let input = frame().querySelector(".cat-query input");
    if (!input) {
      const dialog = frame().querySelector(".cat-dialog") ?? makeDialog(left);
      if (!dialog.open) dialog.showModal();
      input = dialog.querySelector("input");
    }
    input.focus();
    input.select();
  }

  // Marks the words that a result quoted: their first place from the heading that the address names.
  function showQuoted() {
    const [wanted, meant] = ["at", "mark"].map((name) => words(new URLSearchParams(location.search).get(name) ?? ""));
    if (!wanted.length || frame().querySelector(".cat-quoted")) return;
    const from = document.querySelector(":target") ?? frame();
    // The last character of a run stands alone only where the quotation was cut.
    const phrase = wanted.slice(0, isCjk(wanted.at(-1)) && wanted.length > 1 ? -1 : undefined).join(" ");
    const has = (text) => ` ${words(text).join(" ")}`.includes(` ${phrase}`);
    const blocks = [...frame().querySelectorAll(":is(p, li, tr, dd, pre, h2, h3, h4, h5, h6):not(nav *)")].filter(
      (block) => (block === from || from.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING) && block.offsetParent && has(block.matches("tr") ? block.innerText : block.textContent),
    );
    const block = blocks.find((outer, at) => !outer.contains(blocks[at + 1] ?? null));
    if (!block) return;
    const texts = [];
    for (const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT); walker.nextNode(); ) texts.push(walker.currentNode);
    const readings = meant.map((word) => ({ word, means: (other) => other === word }));
    const node = texts.find((text) => has(text.data)) ?? texts.find((text) => wordsMeant(text.data, readings).length);
    const pieces = node ? marked(node.data, readings) : [];
    node?.replaceWith(...pieces);
    block.classList.add("cat-quoted");
    if (!isReturning) (pieces.find((piece) => piece instanceof Node) ?? block).scrollIntoView({ block: "center" });
  }

  function arrive() {
    if (!frame()) return;
    const left = recall("dialog");
    remember("dialog", null);
    if (left) startSearch(left);
    showQuoted();
  }

  addEventListener("popstate", () => (isReturning = true));
  addEventListener("pageshow", (event) => {
    isReturning ||= event.persisted;
    setTimeout(arrive); // after the browser's own jump to the heading
  });
  addEventListener("click", (event) => event.target.closest?.("a") && (isReturning = false), true);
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

  window.catalogSearch = { element, row, remarks, counted, remember, recall, arrive, NOTHING, FAILED };
  if (document.readyState === "complete") setTimeout(arrive);
  dispatchEvent(new Event("catalog-script"));
})();
