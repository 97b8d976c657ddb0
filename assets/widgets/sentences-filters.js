// The row of filters. Each control is named after its key in the address.
(() => {
  const { make, whole, orderOf } = Corral.sentences;
  const kinds = ["Phrase structure", "Dependencies"];

  const longestGroup = 40; // of marks; the counts in other pages link to the rest

  const group = (label, options) => make("optgroup", { label }, ...options);

  function parserOptions(index, none, allowed = () => true) {
    const parsers = index.parsers.filter((parser) => index.drawn.has(parser) && allowed(parser));
    const groups = kinds.map((_, kind) => parsers.filter((p) => p.kind === kind).map((p) => new Option(p.name, p.id)));
    const both = groups.every((options) => options.length > 0);
    return [
      new Option(none, ""),
      ...(both ? groups.map((options, kind) => group(kinds[kind], options)) : groups.flat()),
    ];
  }

  // The marks that would leave some sentence: short lists first, and in each the commonest mark.
  function markOptions(index, counts, key) {
    const chosen = index.markOf.get(key);
    const count = (mark) => counts[mark.number];
    const groups = new Map();
    for (const mark of index.marks) {
      if (mark !== chosen && (!mark.group || count(mark) === 0)) continue;
      const name = mark.group || "From the link";
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name).push(mark);
    }
    const option = (mark) => new Option(`${mark.title} (${whole(count(mark))})`, mark.key);
    const lists = [...groups].sort((a, b) => a[1].length - b[1].length);
    const offered = (marks) =>
      marks.sort((a, b) => count(b) - count(a)).filter((mark, i) => i < longestGroup || mark === chosen);
    const options = lists.map(([name, marks]) => group(name, offered(marks).map(option)));
    return [new Option("Any", ""), ...options];
  }

  // Shows a value, even one from a link that no option has.
  function select(control, value = "") {
    control.value = value;
    if (control.value !== value) control.append(new Option(value, value, false, true));
  }

  // change(key, value, typed) is called for each edit, and clear() by the button.
  function filters(index, change, clear) {
    const controls = {};
    const field = (text, tag, name, attributes = {}, ...options) => {
      const typed = tag === "input";
      const edit = (event) => change(name, event.target.value, typed);
      controls[name] = make(tag, { name, [typed ? "input" : "change"]: edit, ...attributes }, ...options);
      return make("label", {}, text, controls[name]);
    };
    const choices = (titles) => Object.entries(titles).map(([value, title]) => new Option(title, value));
    const corpora = index.corpora
      .filter((corpus) => !corpus.hidden)
      .map((corpus) => new Option(corpus.name, corpus.id));
    const length = { type: "number", min: 1 };
    const order = field("Order", "select", "sort");
    const element = make(
      "div",
      { class: "controls", role: "search", "aria-label": "Sentences" },
      field("Parser", "select", "parser", {}, ...parserOptions(index, "Any")),
      field("Beside", "select", "versus"),
      field(
        "Where",
        "select",
        "wins",
        {},
        ...choices({ "": "the first is better", second: "the second is better", any: "any" }),
      ),
      field("Corpus", "select", "corpus", {}, new Option("All", ""), ...corpora),
      field("Error or mark", "select", "mark"),
      field("Word or phrase", "input", "word", { type: "search", dir: "auto", autocapitalize: "off" }),
      field("Min. words", "input", "min", length),
      field("Max. words", "input", "max", length),
      make("button", { type: "button", click: clear }, "Clear"),
    );

    function show(state, counts) {
      const first = index.parsers.find((parser) => parser.id === state.parser);
      const second = index.parsers.find((parser) => parser.id === state.versus);
      const comparable = (parser) => parser === second || (parser !== first && parser.kind === first?.kind);
      controls.versus.replaceChildren(...parserOptions(index, "None", comparable));
      controls.versus.parentNode.hidden = controls.versus.length === 1;
      controls.wins.parentNode.hidden = !second || (first && first.kind !== second.kind);
      controls.mark.replaceChildren(...markOptions(index, counts, state.mark));
      const [errors, fewest] = state.versus ? ["Largest gap", "Smallest gap"] : ["Most errors", "Fewest errors"];
      controls.sort.replaceChildren(...choices({ errors, fewest, short: "Shortest", corpus: "As in the corpus" }));
      for (const [name, control] of Object.entries(controls)) {
        if (control.matches("select")) select(control, name === "sort" ? orderOf(state) : state[name]);
        else if (control.value !== (state[name] ?? "")) control.value = state[name] ?? "";
      }
    }

    return { element, order, show, focusWord: () => controls.word.focus() };
  }

  Corral.sentences.filters = filters;
})();
