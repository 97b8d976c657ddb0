// The list of sentences that pass the filters, a page at a time.
(() => {
  const { make, refill, counted, whole } = Corral.sentences;
  const pageSize = 50;

  const sampled = (index, state) =>
    index.sampled || index.parsers.some(({ id, few }) => few && (id === state.parser || id === state.versus));

  // Says why there is nothing to draw.
  function excuse(index, state) {
    const corpus = index.corpora.find((c) => c.id === (state.in ?? state.corpus));
    if (corpus?.hidden) return `The text of ${corpus.name} is hidden, so its sentences cannot be shown.`;
    const sample = sampled(index, state) ? " This page holds only a sample of the sentences." : "";
    if (state.sentence) return `Sentence ${state.sentence} is not here.${sample}`;
    return `No sentence passes these filters.${sample}`;
  }

  // open(row) is called when the reader picks a sentence; order is the control that sorts them.
  function list(index, open, order) {
    const status = make("span", { role: "status" });
    const box = make("div", {
      class: "sentences-list",
      role: "group",
      "aria-label": "Sentences that pass the filters",
    });
    const previous = make("button", { type: "button", click: () => move(-1) }, "Previous");
    const next = make("button", { type: "button", click: () => move(1) }, "Next");
    let shown = { rows: [], at: -1 };

    function move(by) {
      const row = shown.rows[shown.at + by];
      if (row) open(row);
    }

    // Only the chosen row is a tab stop; the arrow keys reach the others.
    box.addEventListener("keydown", (event) => {
      const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      move(by);
    });

    function rowButton(row, i) {
      const { sentence, parse, rival } = row;
      return make(
        "button",
        {
          type: "button",
          "aria-pressed": String(i === shown.at),
          tabindex: i === Math.max(shown.at, 0) ? 0 : -1,
          click: () => open(row),
        },
        make("span", { class: "muted" }, `${sentence.corpus.name} ${sentence.number}`),
        make("span", { dir: "auto" }, sentence.text.slice(0, 300)),
        make(
          "span",
          { class: "muted" },
          rival ? `${parse.errors} against ${rival.errors}` : counted(parse.errors, "error"),
        ),
      );
    }

    const turn = (row, text) =>
      row && make("button", { type: "button", class: "turn", tabindex: -1, click: () => open(row) }, text);

    function show(state, rows, chosen) {
      shown = { rows, at: chosen?.at ?? -1 };
      const start = Math.floor(Math.max(shown.at, 0) / pageSize) * pageSize;
      const buttons = rows.slice(start, start + pageSize).map((row, i) => rowButton(row, start + i));
      refill(
        box,
        [turn(rows[start - 1], "Earlier sentences"), ...buttons, turn(rows[start + pageSize], "More sentences")].filter(
          Boolean,
        ),
      );
      box.hidden = rows.length === 0;
      previous.disabled = shown.at < 1;
      next.disabled = shown.at + 1 >= rows.length;
      const place = shown.at < 0 ? "" : `${whole(shown.at + 1)} of `;
      const total = `${place}${counted(rows.length, "sentence")}${sampled(index, state) ? " in this page's sample" : ""}`;
      const aside = shown.at < 0 ? "; the one below is not among them" : "";
      status.textContent = chosen ? total + aside : excuse(index, state);
    }

    return {
      element: make("div", {}, box, make("div", { class: "sentences-bar" }, previous, next, status, order)),
      show,
      move,
    };
  }

  Corral.sentences.list = list;
})();
