// Compare: shows the tables of any two parsers. They come ready to print from the generator.
Corral.widget("compare", async (root) => {
  const parsers = await Corral.load("compare/parsers");

  function element(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
    node.append(...children.filter(Boolean));
    return node;
  }

  const trueMinus = (number) => number.replaceAll("-", "−");

  function cellNode(cell, column, first) {
    let content = column.text ? cell.t : trueMinus(cell.t ?? "–");
    if (cell.b) content = element("b", {}, content);
    if (cell.q) content = element("a", { href: Corral.href("sentences", cell.q) }, content);
    const node = element(
      first ? "th" : "td",
      { scope: first && "row", class: column.text && "text" },
      content,
      cell.f && element("sup", {}, cell.f),
      cell.s && element("small", {}, `±${cell.s}`),
    );
    if (cell.w) {
      node.className = "interval";
      for (const [i, name] of ["--v", "--low", "--high"].entries()) node.style.setProperty(name, cell.w[i]);
      node.append(" ", element("small", { class: "range" }, trueMinus(cell.i.join(" to "))), element("i", {}));
    }
    return node;
  }

  function headNode({ columns, rows }) {
    const groups = element("tr", { class: "groups" });
    columns.forEach(({ group }, i) => {
      if (i > 0 && group === columns[i - 1].group) groups.lastChild.colSpan++;
      else groups.append(group ? element("th", { scope: "colgroup" }, element("span", {}, group)) : element("td", {}));
    });
    const titles = columns.map((column, i) => {
      const kind = i === 0 ? "text name" : column.text ? "text" : rows?.[0][i].w && "interval";
      return element("th", { scope: "col", class: kind }, column.title);
    });
    return element("thead", {}, groups.children.length > 1 && groups, element("tr", {}, ...titles));
  }

  function filesNode(table) {
    const links = Object.entries(Corral.compareFormats).flatMap(([label, { extension, write }]) => {
      const link = element("a", { href: Corral.href("compare", { a: menus[0].value, b: menus[1].value }) }, label);
      link.addEventListener("click", (event) => {
        event.preventDefault();
        Corral.save(`${table.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.${extension}`, write(table));
      });
      return [link, " "];
    });
    return element("span", { class: "files" }, ...links);
  }

  function tableNode(table) {
    const rowNode = (cells) => element("tr", {}, ...cells.map((cell, i) => cellNode(cell, table.columns[i], i === 0)));
    const body = (rows, kind) => rows && element("tbody", { class: kind }, ...rows.map(rowNode));
    const grid = element("table", { class: "data" }, headNode(table), body(table.fixed, "fixed"), body(table.rows));
    return element(
      "figure",
      { class: "table" },
      element("figcaption", {}, element("b", {}, `${table.title}. `), `${table.caption} `, filesNode(table)),
      element("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": table.title }, grid),
      table.notes && element("div", { class: "notes" }, ...table.notes.map((note) => element("p", {}, note))),
    );
  }

  function menu(name) {
    const groups = new Map(parsers.map(({ group }) => [group, element("optgroup", { label: group })]));
    for (const parser of parsers) groups.get(parser.group).append(new Option(parser.name, parser.id));
    return element("select", { name }, ...groups.values());
  }

  const menus = [menu("a"), menu("b")];
  const verdict = element("p", { class: "compare-verdict", role: "status" });
  const tables = element("div", {});
  const controls = element(
    "div",
    { class: "controls" },
    element("label", {}, "Compare ", menus[0]),
    element("label", {}, "with ", menus[1]),
  );
  root.append(controls, verdict, tables);

  async function show() {
    const chosen = () => menus.map((select) => parsers.findIndex(({ id }) => id === select.value));
    const [a, b] = chosen();
    let view = null;
    let message = a === b ? "Choose two different parsers." : "These two are not scored on the same gold.";
    try {
      if (a !== b) view = (await Corral.load(`compare/${Math.max(a, b)}`))[Math.min(a, b)];
    } catch (error) {
      message = `This comparison could not be loaded: ${error.message}.`;
    }
    if (chosen().join() !== [a, b].join()) return; // a later choice has taken over
    verdict.textContent = view?.verdict ?? message;
    tables.replaceChildren(...(view?.tables.map(tableNode) ?? []));
  }

  controls.addEventListener("change", () => {
    Corral.setState({ a: menus[0].value, b: menus[1].value });
    show();
  });

  return (state) => {
    const known = (id) => parsers.find((parser) => parser.id === id)?.id;
    const a = known(state.get("a")) ?? parsers[0].id;
    menus[0].value = a;
    menus[1].value = known(state.get("b")) ?? parsers.find(({ id }) => id !== a).id;
    return show();
  };
});
