// Compare: shows the tables of any two parsers. They come from the generator as HTML, with their downloads.
Corral.widget("compare", async (root) => {
  const parsers = await Corral.load("compare/parsers");

  function element(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
    node.append(...children.filter(Boolean));
    return node;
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

  // A pair's downloads are no files of the site, so their links get the contents themselves.
  function showTables({ html = "", files = {} }) {
    for (const link of tables.querySelectorAll("a[download]")) URL.revokeObjectURL(link.href);
    tables.innerHTML = html;
    for (const link of tables.querySelectorAll("a[download]")) {
      link.download = link.getAttribute("href");
      link.href = URL.createObjectURL(new Blob([files[link.download]], { type: "application/octet-stream" }));
    }
  }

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
    if (view) verdict.innerHTML = view.lead;
    else verdict.textContent = message;
    showTables(view ?? {});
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
