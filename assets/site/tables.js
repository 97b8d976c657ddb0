// Sorts tables, and fits them to the window and to paper. A table is touched only once it is shown.
(() => {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const firstOrder = new WeakMap();

  // A cell's number, or its text, or null if it is empty. Flags and small print come after the value.
  function key(cell) {
    if (cell.dataset.value) return Number(cell.dataset.value);
    const first = cell.firstChild;
    if (!first || first.matches?.(".absent, sup")) return null;
    const text = first.textContent.trim();
    const number = Number(text.replaceAll(",", "").replaceAll("−", "-"));
    if (text === "") return null;
    return Number.isNaN(number) ? text : number;
  }

  function compare(a, b, sign) {
    if (a === null || b === null) return (a === null) - (b === null);
    if (typeof a === "number" && typeof b === "number") return sign * (a - b);
    return sign * collator.compare(a, b);
  }

  // Steps a column through best first, best last, and the table's own order.
  function sort(header) {
    const body = header.closest("table").querySelector("tbody:not(.fixed)");
    if (!firstOrder.has(body)) firstOrder.set(body, [...body.rows]);
    const steps = header.matches(".text, [data-low]") ? ["ascending", "descending"] : ["descending", "ascending"];
    const order = steps[steps.indexOf(header.ariaSort) + 1];
    for (const other of header.parentElement.cells) other.ariaSort = null;
    const rows = firstOrder.get(body).map((row) => ({ row, key: key(row.cells[header.cellIndex]) }));
    if (order) {
      header.ariaSort = order;
      rows.sort((a, b) => compare(a.key, b.key, order === "ascending" ? 1 : -1));
    }
    body.append(...rows.map(({ row }) => row));
  }

  function makeSortable(table) {
    if (!table.matches(".sortable:not(.sorts, .matrix)") || !table.querySelector("tbody:not(.fixed) tr + tr")) return;
    table.classList.add("sorts");
    for (const header of table.querySelectorAll('th[scope="col"]')) {
      const ariaLabel = `Sort by ${header.textContent}`;
      header.append(Object.assign(document.createElement("button"), { type: "button", className: "sort", ariaLabel }));
    }
  }

  const hasMore = (box) => box.scrollLeft + box.clientWidth < box.scrollWidth - 2;

  // All boxes are measured before any is changed, so that the page is laid out once.
  function fit(entries) {
    const boxes = entries.filter((entry) => entry.contentRect.width > 0).map(({ target }) => target);
    for (const box of boxes) makeSortable(box.firstElementChild);
    const fits = boxes.map((box) => box.firstElementChild.getBoundingClientRect().width <= box.offsetWidth + 1);
    const more = boxes.map(hasMore);
    for (const [i, box] of boxes.entries()) {
      box.classList.toggle("fits", fits[i]);
      box.classList.toggle("more", !fits[i] && more[i]);
      box.tabIndex = fits[i] ? -1 : 0;
    }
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

  addEventListener("click", ({ target }) => {
    const header = target.closest('.sorts th[scope="col"]');
    if (header && !target.closest("a")) sort(header);
  });

  addEventListener(
    "scroll",
    ({ target }) => target.matches?.(".scroll") && target.classList.toggle("more", hasMore(target)),
    { capture: true, passive: true },
  );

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
    const observer = new ResizeObserver((entries) => requestAnimationFrame(() => fit(entries)));
    for (const box of document.querySelectorAll(".scroll")) observer.observe(box);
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
