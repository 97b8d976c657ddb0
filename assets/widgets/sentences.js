// The sentence explorer. All that it shows follows from the address, whose keys docs/analyses/sentences.md lists.
Corral.widget("sentences", async (root) => {
  const parts = Corral.sentences;
  const { make } = parts;
  const index = parts.prepare(await Corral.load("sentences/index"));
  const noSentence = { sentence: "", in: "", show: "", step: "" };
  let state = {};
  let found; // the last search, which stands while only the sentence changes

  const filters = parts.filters(index, filter, () => go({}));
  const list = parts.list(index, open, filters.order);
  const viewer = parts.viewer(index, open);
  const failure = make("p", { class: "failure", role: "alert", hidden: "" });

  // Each letter typed replaces the address, so that Back skips the half-typed words.
  function filter(key, value, typed) {
    const next = { ...state, ...noSentence, [key]: value };
    if (key === "parser" && (!value || value === state.versus)) next.versus = "";
    if (!next.versus) next.wins = "";
    go(next, typed && key in state);
  }

  function open({ sentence, parse }, step) {
    const unless = (value, given) => (value === given ? "" : value);
    const place = { in: unless(sentence.corpus.id, state.corpus), sentence: sentence.number };
    go({ ...state, ...place, show: unless(parse.parser.id, state.parser), step });
  }

  function go(next, replace) {
    const params = new URLSearchParams(Object.entries(next).filter(([, value]) => value));
    Corral.setState(params, replace);
    show(params);
  }

  async function show(params) {
    state = Object.fromEntries([...params].filter(([, value]) => value));
    const query = JSON.stringify({ ...noSentence, ...state, ...noSentence });
    if (found?.query !== query) {
      found = { query, ...parts.search(index, state) };
      filters.show(state, found.counts);
    }
    const { rows } = found;
    const chosen = parts.choose(index, state, rows);
    list.show(state, rows, chosen);
    try {
      await viewer.show(state, chosen);
      failure.hidden = true;
      preload(rows[chosen?.at + 1]);
    } catch (error) {
      viewer.show(state, undefined);
      Object.assign(failure, { hidden: false, textContent: `The drawing could not be loaded: ${error.message}` });
    }
  }

  // Loads the next sentence's drawings while this one is read. If that fails, opening it will say so.
  function preload(row) {
    if (row) setTimeout(() => Corral.load(row.parse.file).catch(() => {}), 100);
  }

  const keys = [
    ["k", "j", "sentence", list.move],
    ["h", "l", "parser", viewer.moveParser],
    ["p", "n", "repair step", viewer.moveStep],
  ];
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || root.offsetParent === null) return;
    for (const [back, forth, , move] of keys) {
      if (event.key === back || event.key === forth) move(event.key === back ? -1 : 1);
    }
    if (event.key === "/") {
      event.preventDefault();
      filters.focusWord();
    }
  });

  const kbd = (key) => make("kbd", {}, key);
  const hints = keys.map(([back, forth, what]) =>
    make("span", {}, kbd(back), kbd(forth), ` previous and next ${what}`),
  );
  const help = make("p", { class: "sentences-keys muted" }, ...hints, make("span", {}, kbd("/"), " find a word"));
  root.classList.add("sentences");
  root.append(filters.element, list.element, failure, viewer.element, help);
  return show;
});
