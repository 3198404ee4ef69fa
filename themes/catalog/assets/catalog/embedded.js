// Keeps another theme's scripts off what is ours. It runs before them, and again after each instant navigation.
(() => {
  "use strict";
  const frame = document.querySelector(".cat-embedded");
  if (!frame) return;

  // Material opens its own search when it starts with `?q=` in the address. Our deferred scripts run once it is back.
  const address = new URL(location.href);
  if (document.readyState === "loading" && address.searchParams.has("q") && frame.querySelector("input[name=q]")) {
    const whole = address.href;
    address.searchParams.delete("q");
    history.replaceState(history.state, "", address);
    document.addEventListener("readystatechange", () => history.replaceState(history.state, "", whole), { once: true });
  }

  // Instant navigation would change only the address for a link within the page, so the browser follows those.
  frame.addEventListener("click", (event) => {
    if (event.target.closest("a[href]")?.pathname === location.pathname) event.stopPropagation();
  });
})();
