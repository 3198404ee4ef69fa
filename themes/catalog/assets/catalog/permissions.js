// Filters and sorts the table of permissions. The choices are kept in the address, so that a view can be linked to.
(() => {
  "use strict";
  // Instant navigation may have moved on while this loaded.
  if (!document.currentScript.isConnected) return;
  const form = document.querySelector(".cat-sift");
  const body = document.querySelector(".cat-permissions tbody");
  const status = form.nextElementSibling;
  const { q, kind, source, owner, capability, held, sort } = form.elements;
  const rows = [...body.rows].map((element, rank) => ({
    element,
    rank,
    name: element.cells[0].firstChild.textContent,
    kind: element.dataset.kind,
    source: element.dataset.source,
    owners: JSON.parse(element.dataset.owners ?? "[]"),
    access: element.querySelectorAll(".cat-access code").length,
    words: `${element.cells[0].textContent} ${element.lastElementChild.textContent}`.toLowerCase(),
    states: [...element.querySelectorAll("[data-state]")].map((cell) => cell.dataset.state),
  }));
  const orders = {
    "": (a, b) => a.rank - b.rank,
    name: (a, b) => a.name.localeCompare(b.name),
    kind: (a, b) => a.kind.localeCompare(b.kind) || a.rank - b.rank,
    access: (a, b) => b.access - a.access || a.rank - b.rank,
  };
  let sortedBy = "";

  function show() {
    const words = q.value.toLowerCase().split(/\s+/);
    const wanted = held.value ? [held.value] : ["yes", "through"];
    let shown = 0;
    let unknown = 0;
    for (const row of rows) {
      const states = capability.value ? [row.states[capability.selectedIndex - 1]] : row.states;
      const belongs = (!source?.value || row.source === source.value) && (!owner?.value || row.owners.includes(owner.value));
      const fits = belongs && (!kind.value || row.kind === kind.value) && words.every((word) => row.words.includes(word));
      const holds = !(capability.value || held.value) || states.some((state) => wanted.includes(state));
      row.element.hidden = !(fits && holds);
      if (fits && holds) shown += 1;
      else if (fits && capability.value && states[0] === "unknown") unknown += 1;
    }
    if (sortedBy !== sort.value) {
      sortedBy = sort.value;
      for (const row of rows.sort(orders[sortedBy])) body.append(row.element);
    }
    const rest = unknown ? `; for ${unknown.toLocaleString("en")} more, ${capability.value} is not known` : "";
    status.textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown${rest}`;
  }

  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value;
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    show();
    const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  });
  show();
})();
