// The colour scheme, tabs and copy buttons. Without this script, a page is three sections in a row.
(() => {
  "use strict";
  // Instant navigation may have moved on while this loaded.
  if (!document.currentScript.isConnected) return;
  const root = document.documentElement;
  const SCHEME = "catalog-scheme";
  root.classList.add("cat-js");
  try {
    root.dataset.scheme = localStorage.getItem(SCHEME) ?? "";
  } catch {
    // Storage can be forbidden; the system's scheme then holds.
  }

  // Material opens its own search if it starts with `?q=` in the address. The query is back before our deferred scripts run.
  if (document.readyState === "loading" && "ownQuery" in document.currentScript.dataset) {
    const address = location.href;
    history.replaceState(history.state, "", location.pathname + location.hash);
    document.addEventListener("readystatechange", () => history.replaceState(history.state, "", address), { once: true });
  }

  function switchScheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (root.dataset.scheme || system) === "dark" ? "light" : "dark";
    root.dataset.scheme = wanted === system ? "" : wanted;
    try {
      localStorage.setItem(SCHEME, root.dataset.scheme);
    } catch {
      // As above.
    }
  }

  async function copy(button) {
    const code = button.previousElementSibling;
    let done = true;
    try {
      await navigator.clipboard.writeText(code.textContent);
    } catch {
      // There is no clipboard API on plain http.
      getSelection().selectAllChildren(code);
      done = document.execCommand("copy");
    }
    button.textContent = done ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  function setUpTabs(list) {
    const tabs = [...list.children];
    const panels = [...document.querySelectorAll(".cat-panel")];
    const leaving = new AbortController();
    let followed;
    list.setAttribute("role", "tablist");
    list.setAttribute("aria-label", "Level of detail");

    function show(chosen) {
      tabs.forEach((tab, at) => {
        tab.setAttribute("aria-selected", at === chosen);
        tab.tabIndex = at === chosen ? 0 : -1;
        panels[at].classList.toggle("cat-shown", at === chosen);
      });
      // A picture that is wider than the screen starts on the entry itself.
      const picture = panels[chosen].querySelector(".cat-picture");
      if (picture) picture.scrollLeft = (picture.scrollWidth - picture.clientWidth) / 2;
    }

    function choose(at, record) {
      show(at);
      tabs[at].focus({ preventScroll: true });
      if (location.hash !== `#${panels[at].id}`) history[record](null, "", `#${panels[at].id}`);
      followed = location.hash;
      if (panels[at].getBoundingClientRect().top < list.getBoundingClientRect().bottom) scrollTo(0, 0);
    }

    function follow() {
      if (!list.isConnected) return leaving.abort();
      followed = location.hash;
      let target = null;
      try {
        target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
      } catch {
        // A malformed fragment names nothing.
      }
      const at = panels.findIndex((panel) => panel.contains(target));
      if (at >= 0 || !target || !list.querySelector("[aria-selected]")) show(Math.max(at, 0));
      if (at >= 0 && target !== panels[at]) target.scrollIntoView();
    }

    tabs.forEach((tab, at) => {
      tab.id = `cat-tab-${panels[at].id}`;
      tab.setAttribute("role", "tab");
      tab.setAttribute("aria-controls", panels[at].id);
      panels[at].setAttribute("role", "tabpanel");
      panels[at].setAttribute("aria-labelledby", tab.id);
      tab.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        event.stopPropagation();
        choose(at, "pushState");
      });
      tab.addEventListener("keydown", (event) => {
        const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1, " ": at }[event.key];
        if (next === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        choose((next + tabs.length) % tabs.length, "replaceState");
      });
    });
    addEventListener("hashchange", follow, { signal: leaving.signal });
    // Under instant navigation, a link of the theme's changes the fragment with no event, and our styles come late.
    addEventListener("click", () => followed !== location.hash && follow(), { signal: leaving.signal });
    for (const link of document.querySelectorAll("body link[rel=stylesheet]")) link.addEventListener("load", follow);
    follow();
  }

  function markPlaceInContents(links) {
    const byId = new Map(links.map((link) => [decodeURIComponent(link.hash.slice(1)), link]));
    const observer = new IntersectionObserver(
      (seen) => {
        const heading = seen.find((one) => one.isIntersecting)?.target;
        if (!heading) return;
        for (const link of links) link.removeAttribute("aria-current");
        byId.get(heading.id).setAttribute("aria-current", "location");
      },
      { rootMargin: "-100px 0px -65% 0px" },
    );
    for (const id of byId.keys()) observer.observe(document.getElementById(id));
  }

  function start() {
    // Instant navigation would change only the address for a link within the page, so the browser follows those.
    document.querySelector(".cat-embedded")?.addEventListener("click", (event) => {
      if (event.target.closest("a")?.pathname === location.pathname) event.stopPropagation();
    });
    document.querySelector(".cat-scheme")?.addEventListener("click", switchScheme);
    for (const button of document.querySelectorAll(".cat-copy")) button.addEventListener("click", () => copy(button));
    if (matchMedia("(max-width: 860px)").matches) {
      for (const side of document.querySelectorAll(".cat-contents, .cat-filters, .cat-chapters")) side.open = false;
    }
    const list = document.querySelector(".cat-tabs");
    if (list) setUpTabs(list);
    markPlaceInContents([...document.querySelectorAll('.cat-contents a[href^="#"]')]);
  }

  // Material's instant navigation runs this script again, in a document that has already loaded.
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
