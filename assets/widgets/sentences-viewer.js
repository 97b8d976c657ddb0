// One sentence: its text, its parsers, the steps of its repair and its drawings.
(() => {
  const { make, refill, counted, panelsOf, stage } = Corral.sentences;

  async function sheetOf(parse) {
    const { shapes, sheets } = await Corral.load(parse.file);
    return { shapes, ...sheets[parse.sheet] };
  }

  const chip = (pressed, lit, click, ...content) =>
    make("button", { type: "button", "aria-pressed": String(pressed), class: lit && "lit", click }, ...content);

  // open(chosen, step) is called when the reader picks another parser or step.
  function viewer(index, open) {
    const heading = make("h2");
    const text = make("p", { class: "sentences-text", dir: "auto" });
    const parsers = make("div", { class: "chooser", role: "group", "aria-label": "Parser" });
    const steps = make("div", { class: "chooser sentences-steps", role: "group", "aria-label": "Repair" });
    const note = make("p", { class: "sentences-note", "aria-live": "polite" });
    const drawings = stage(index);
    const legend = make("div");
    // The legends were escaped when they were drawn.
    const legends = index.legends.map((innerHTML) => Object.assign(make("div"), { innerHTML }));
    const save = () => Corral.save(`${shown.sentence.corpus.id}-${shown.sentence.number}.svg`, drawings.file());
    const foot = make(
      "div",
      { class: "sentences-foot" },
      legend,
      make("button", { type: "button", click: save }, "Save as SVG"),
    );
    const element = make(
      "div",
      { class: "sentences-viewer" },
      heading,
      text,
      parsers,
      steps,
      note,
      drawings.element,
      foot,
    );
    let shown;
    let latest;

    function showParsers({ sentence, parse }, mark) {
      const chips = sentence.parses.map((other) => {
        const errors = make("small", { title: counted(other.errors, "error") }, String(other.errors));
        const pick = () => open({ sentence, parse: other });
        return chip(other === parse, other.marks.includes(mark?.number), pick, other.parser.name, " ", errors);
      });
      parsers.hidden = chips.length < 2;
      const key = mark ? [make("span", {}, "Underlined: has the mark")] : [];
      refill(parsers, [make("span", {}, "Errors by parser"), ...chips, ...key]);
    }

    function showSteps(chosen, list, number, mark) {
      const chips = list.map((step, i) => {
        const title = `${i + 1}. ${step.mark?.title ?? "Step"}`;
        return chip(i + 1 === number, step.mark === mark, () => open(chosen, i + 1), title);
      });
      steps.hidden = chips.length === 0;
      const start = chip(number === 0, false, () => open(chosen), "Gold and parse");
      refill(steps, [make("span", {}, "Repair"), start, ...chips]);
    }

    // Says what the chosen step does, or else what the filter's mark is here.
    function explain(parse, list, step, mark) {
      if (step) return step.text;
      if (!parse.marks.includes(mark?.number)) return "";
      const texts = list.filter((other) => other.mark === mark).map((other) => other.text);
      return texts.length > 0 ? `${mark.title}: ${texts.slice(0, 3).join(" ")}` : `Mark: ${mark.title}`;
    }

    async function show(state, chosen) {
      latest = chosen;
      if (!chosen) {
        [shown, element.hidden] = [undefined, true];
        return;
      }
      const { sentence, parse, rival } = chosen;
      const [sheet, rivalSheet] = await Promise.all([sheetOf(parse), rival && sheetOf(rival)]);
      if (latest !== chosen) return;
      const list = (sheet.views[parse.view].steps ?? []).map((step) => ({
        ...step,
        mark: index.marks[parse.marks[step.mark]],
      }));
      const step = list[Number(state.step) - 1];
      const number = list.indexOf(step) + 1;
      const mark = index.markOf.get(state.mark);
      const panels = panelsOf(sheet, parse, mark, step);
      if (rival && !step) {
        if (panels.length > 1) panels[0].title += `, marked against ${parse.parser.name}`;
        panels.push(panelsOf(rivalSheet, rival, mark).at(-1));
      }

      element.hidden = false;
      const length = make("span", { class: "muted" }, counted(sentence.length, "word"));
      heading.replaceChildren(`${sentence.corpus.name}, sentence ${sentence.number} `, length);
      text.textContent = sentence.text;
      showParsers(chosen, mark);
      showSteps(chosen, list, number, mark);
      note.textContent = explain(parse, list, step, mark);
      const kinds = [...new Set([parse, rival ?? parse].map(({ parser }) => parser.kind))];
      legend.replaceChildren(...kinds.map((kind) => legends[kind]));
      drawings.show(panels, sentence.text, shown?.sentence !== sentence);
      shown = { sentence, parse, number, steps: list.length };
    }

    function moveParser(by) {
      const parse = shown?.sentence.parses[shown.sentence.parses.indexOf(shown.parse) + by];
      if (parse) open({ sentence: shown.sentence, parse });
    }

    function moveStep(by) {
      if (shown && shown.number + by >= 0 && shown.number + by <= shown.steps) open(shown, shown.number + by);
    }

    return { element, show, moveParser, moveStep };
  }

  Corral.sentences.viewer = viewer;
})();
