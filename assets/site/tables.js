// Fits tables and other wide things to the window and to paper. A table is touched only once it is shown.
(() => {
  // Where a row is named by two or three short columns, such as a word and its heads, all of them stay in view.
  function pinNames(box) {
    const cells = [box.querySelector("thead .name")];
    while (cells.at(-1)?.nextElementSibling?.matches(".text")) cells.push(cells.at(-1).nextElementSibling);
    if (cells.length < 2 || cells.length > 3) return;
    const widths = cells.map((cell) => cell.getBoundingClientRect().width);
    const table = box.firstElementChild;
    table.classList.toggle("pinned", widths.reduce((sum, width) => sum + width) < box.clientWidth * 0.6);
    table.style.setProperty("--second", `${widths[0]}px`);
    table.style.setProperty("--third", `${widths[0] + widths[1]}px`);
  }

  // The browser takes a link under the pinned names or head to be in view, so the keyboard's focus is moved clear.
  function uncover(focused) {
    const cell = focused.closest(".data :is(td, th)");
    if (!cell || !focused.matches(":focus-visible")) return;
    const box = cell.closest(".scroll");
    const isPinned = (other) => getComputedStyle(other).position === "sticky";
    const pinned = [...cell.parentElement.cells].slice(0, cell.cellIndex).findLast(isPinned);
    const head = cell.closest("table").tHead;
    const { left, top } = cell.getBoundingClientRect();
    if (pinned && !isPinned(cell)) box.scrollBy(Math.min(0, left - pinned.getBoundingClientRect().right), 0);
    if (head && !head.contains(cell)) {
      (box.matches(".fits") ? window : box).scrollBy(0, Math.min(0, top - head.getBoundingClientRect().bottom));
    }
  }

  const hiddenParts = (box) => ({
    right: box.scrollLeft + box.clientWidth < box.scrollWidth - 2,
    below: box.scrollTop + box.clientHeight < box.scrollHeight - 2,
  });

  function fadeEdges(box, { right = false, below = false }) {
    box.classList.toggle("more", right);
    box.classList.toggle("more-below", below);
  }

  // All boxes are measured before any is changed, so that the page is laid out once.
  function fit(all) {
    const boxes = all.filter((box) => box.offsetWidth > 0);
    for (const box of boxes) Corral.makeSortable(box.firstElementChild);
    const fits = boxes.map((box) => box.firstElementChild.getBoundingClientRect().width <= box.offsetWidth + 1);
    const hidden = boxes.map(hiddenParts);
    for (const [i, box] of boxes.entries()) {
      box.classList.toggle("fits", fits[i]);
      fadeEdges(box, fits[i] ? {} : hidden[i]);
      box.tabIndex = fits[i] ? -1 : 0;
    }
    for (const box of boxes.filter((_, i) => !fits[i])) pinNames(box);
  }

  const tableBoxes = (nodes) =>
    [...nodes].flatMap((node) => [...(node.querySelectorAll?.(".scroll:has(> .data)") ?? [])]);

  // The width of a sheet's text in rem: A4 within the margins, in the print style's type size.
  const sheetWidth = 52;

  function fitToPaper() {
    const pages = [...document.querySelectorAll("article:not(.shown)")];
    for (const article of pages) article.classList.add("shown");
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const tables = [...document.querySelectorAll("table.data")];
    const widths = tables.map((table) =>
      table.parentElement.scrollWidth > table.parentElement.offsetWidth || !table.querySelector(".wrap")
        ? table.offsetWidth / rem
        : 0,
    );
    for (const [i, table] of tables.entries()) table.style.setProperty("--fit", Math.min(1, sheetWidth / widths[i]));
    for (const article of pages) article.classList.remove("shown");
  }

  // A table that fits loses its box and grows, so that must be settled before the page scrolls to one of its rows.
  Corral.view.followers.push((article) => fit(tableBoxes([article])));

  addEventListener("focusin", ({ target }) => requestAnimationFrame(() => uncover(target)));

  addEventListener("scroll", ({ target }) => target.matches?.(".scroll") && fadeEdges(target, hiddenParts(target)), {
    capture: true,
    passive: true,
  });

  addEventListener("beforeprint", () => {
    // A section of nothing but folds would print as a bare heading.
    const folds = document.querySelectorAll("section:not(:has(> :not(h2, .folded))) > .folded:not([open])");
    const setOpen = (open) => {
      for (const fold of folds) fold.open = open;
    };
    setOpen(true);
    addEventListener("afterprint", () => setOpen(false), { once: true });
    fitToPaper();
  });
  Corral.ready.then(() => {
    const observer = new ResizeObserver((entries) => requestAnimationFrame(() => fit(entries.map((e) => e.target))));
    for (const box of document.querySelectorAll(".scroll:not(.chart-plot)")) observer.observe(box);
    // Widgets bring tables of their own.
    const watchTables = (records) => {
      for (const { addedNodes, removedNodes } of records) {
        for (const box of tableBoxes(removedNodes)) observer.unobserve(box);
        for (const box of tableBoxes(addedNodes)) observer.observe(box);
      }
    };
    for (const widget of document.querySelectorAll("[data-widget]")) {
      new MutationObserver(watchTables).observe(widget, { childList: true, subtree: true });
    }
  });
})();
