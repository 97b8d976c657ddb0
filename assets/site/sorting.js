// Sorts tables. The address holds each order as `sort.TABLE=COLUMN.up` or `.down`, and a table always follows it.
(() => {
  const { view } = Corral;
  const collator = new Intl.Collator(undefined, { numeric: true });
  const firstOrder = new WeakMap();
  const directions = { up: "ascending", down: "descending" };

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

  // A table without an anchor, as in a widget, is named by its place in its section.
  function addressKey(table) {
    const holder = table.closest("[id]");
    const place = holder.matches("figure") ? "" : `.${[...holder.querySelectorAll("table")].indexOf(table) + 1}`;
    return `sort.${view.anchorOf(holder)}${place}`;
  }

  const headersOf = (table) => [...table.querySelectorAll('th[scope="col"]')];

  // A column is named by its title, with a number if an earlier one has the same.
  function columnName(header) {
    const title = (cell) => cell.firstChild.textContent;
    const same = headersOf(header.closest("table")).filter((other) => title(other) === title(header));
    return same[0] === header ? title(header) : `${title(header)}.${same.indexOf(header) + 1}`;
  }

  function sort(table, params) {
    const [, name, direction] = /^(.*)\.(up|down)$/s.exec(params.get(addressKey(table))) ?? [];
    const header = name && headersOf(table).find((header) => columnName(header) === name);
    const sorted = table.querySelector("[aria-sort]");
    if (header ? header.ariaSort === directions[direction] : !sorted) return;
    sorted?.removeAttribute("aria-sort");
    const body = table.querySelector("tbody:not(.fixed)");
    if (!firstOrder.has(body)) firstOrder.set(body, [...body.rows]);
    const rows = firstOrder.get(body).map((row) => ({ row, key: header && key(row.cells[header.cellIndex]) }));
    if (header) {
      header.ariaSort = directions[direction];
      rows.sort((a, b) => compare(a.key, b.key, direction === "up" ? 1 : -1));
    }
    body.append(...rows.map(({ row }) => row));
  }

  // Steps a column through best first, best last, and the table's own order.
  function step(header) {
    const table = header.closest("table");
    const steps = header.matches(".text, [data-low]") ? ["up", "down"] : ["down", "up"];
    const next = steps[steps.findIndex((direction) => directions[direction] === header.ariaSort) + 1];
    view.record(table, addressKey(table), next ? [`${columnName(header)}.${next}`] : []);
    sort(table, view.parse().params);
  }

  // Gives a table its buttons and its order. That waits until it is shown, as a page may hold hundreds.
  Corral.makeSortable = (table) => {
    if (!table.matches(".sortable:not(.sorts)") || !table.querySelector("tbody:not(.fixed) tr + tr")) return;
    table.classList.add("sorts");
    for (const header of headersOf(table)) {
      const ariaLabel = `Sort by ${header.textContent}`;
      header.append(Object.assign(document.createElement("button"), { type: "button", className: "sort", ariaLabel }));
    }
    sort(table, view.parse().params);
  };

  addEventListener("click", ({ target }) => {
    const header = target.closest('.sorts th[scope="col"]');
    if (header && !target.closest("a")) step(header);
  });

  view.followers.push((article, params) => {
    for (const table of article.querySelectorAll(".sorts")) sort(table, params);
  });
})();
