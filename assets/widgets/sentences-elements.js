// Small pieces that the parts of the sentence explorer share.
(() => {
  // Makes an element. Strings among the children stay text; attributes and children that are false or undefined are left out.
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== undefined && value !== false) element.setAttribute(name, value);
    }
    element.append(...children.filter((child) => child !== undefined && child !== false));
    return element;
  }

  // Replaces an element's children, and hands the focus on to the button that is now the chosen one.
  function refill(element, children) {
    const focused = element.contains(document.activeElement);
    element.replaceChildren(...children);
    const chosen = element.querySelector('[aria-pressed="true"]');
    if (focused) chosen?.focus({ preventScroll: true });
    if (chosen) reveal(element, chosen);
  }

  // Scrolls a box, and not the page, until a child is in sight.
  function reveal(box, child) {
    const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
    box.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
    box.scrollLeft += Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0));
  }

  const numbers = new Intl.NumberFormat("en");
  const whole = (n) => numbers.format(n);
  const counted = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

  Corral.sentences = { ...Corral.sentences, make, refill, whole, counted };
})();
