// Draws Mermaid diagrams with the renderer that the site lists among its scripts. Without one, their source stands.
// A diagram is untrusted and can name images. So it is laid out in a frame that may fetch nothing, and shown as an image.
(async () => {
  "use strict";
  const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
  const figures = [...document.querySelectorAll(".cat-mermaid")];
  const renderers = JSON.parse(document.currentScript.dataset.scripts).filter((src) => /mermaid[^/]*\.js(\?|$)/i.test(src));
  if (!document.currentScript.isConnected || !renderers.length) return;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const load = (parent, child) =>
    new Promise((resolve) => {
      child.onload = child.onerror = resolve;
      parent.append(child);
    });

  function picture(markup) {
    // Read as HTML and written as XML, since an image must be well-formed.
    const svg = new DOMParser().parseFromString(markup, "text/html").querySelector("svg");
    const { width, height } = svg.viewBox.baseVal;
    const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    return element("img", { src, width, height, alt: "The diagram, whose source follows" });
  }

  function show(figure, image) {
    const scroller = element("div", { className: "cat-scroll", tabIndex: 0 });
    const source = element("details");
    scroller.append(image);
    source.append(element("summary", { textContent: "Source" }), figure.querySelector("pre"));
    figure.append(scroller, source);
  }

  const frame = element("iframe", { className: "cat-workbench", srcdoc: "<!doctype html>", title: "Diagram layout" });
  await load(document.querySelector(".cat"), frame);
  const { contentWindow: inner, contentDocument: { head } } = frame;
  for (const src of renderers) await load(head, element("script", { src }));
  head.append(element("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }));
  if (inner.mermaid) {
    inner.mermaid.initialize({ startOnLoad: false, securityLevel: "strict", theme: "neutral" });
    for (const [at, figure] of figures.entries()) {
      try {
        const { svg } = await inner.mermaid.render(`diagram-${at}`, figure.querySelector("code").textContent);
        show(figure, picture(svg));
      } catch {
        figure.querySelector("figcaption").append(", which could not be drawn");
      }
    }
  }
  frame.remove();
})();
