// Drawings, put together from the parts that internal/svg drew.
(() => {
  const { make, counted } = Corral.sentences;

  // Returns the titled drawings of a parse; of a repair step, if one is given.
  function panelsOf(sheet, parse, mark, step) {
    const view = sheet.views[parse.view];
    const title = `${parse.parser.name}: ${counted(parse.errors, "error")}`;
    const titles = step ? ["Before this step", "After it"] : view.drawings.length > 1 ? ["Gold", title] : [title];
    const place = ({ shape, x, y }, n) => `<g transform="translate(${x[n]} ${y[n]})">${sheet.shapes[shape[n]]}</g>`;
    const marked = view.lit[parse.marks.indexOf(mark?.number)] ?? [];
    const inGold = marked.filter((n) => n < 0).map((n) => -1 - n);
    const lit = step?.lit ?? [inGold, marked.filter((n) => n >= 0)].slice(-view.drawings.length);
    return (step ?? view).drawings.map((n, i) => {
      const { box, runs } = sheet.drawings[n];
      let content = (lit[i] ?? []).map((spot) => place(sheet.spots, spot)).join("");
      for (let run = 0; run < runs.length; run += 2) {
        for (let part = runs[run]; part < runs[run] + runs[run + 1]; part++) content += place(sheet.parts, part);
      }
      return { title: titles[i], box, content };
    });
  }

  // Gives panels the same edges on one axis, 0 for x or 1 for y, so that their words line up.
  function aligned(panels, axis) {
    const start = Math.min(...panels.map(({ box }) => box[axis]));
    const size = Math.max(...panels.map(({ box }) => box[axis] + box[axis + 2])) - start;
    return panels.map((panel) => ({ ...panel, box: panel.box.with(axis, start).with(axis + 2, size) }));
  }

  function svg(attributes, content = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.innerHTML = content; // escaped when it was drawn
    return element;
  }

  const drawing = ({ box, content }, attributes) =>
    svg({ class: "tree", width: box[2], height: box[3], viewBox: box.join(" "), ...attributes }, content);

  // Returns the panels as a stand-alone SVG file.
  function file(panels, style) {
    const whole = svg({}, '<style></style><rect width="100%" height="100%" fill="#fff"/>');
    whole.firstChild.textContent = style;
    let [width, height] = [0, 0];
    for (const panel of panels) {
      const title = svg(
        { class: "tree", y: height, overflow: "visible" },
        '<text x="4" y="18" style="text-anchor:start"/>',
      );
      title.firstChild.textContent = panel.title;
      whole.append(title, drawing(panel, { y: height + 24 }));
      [width, height] = [Math.max(width, panel.box[2], 8 * panel.title.length), height + 32 + panel.box[3]];
    }
    whole.setAttribute("width", width);
    whole.setAttribute("height", height);
    whole.setAttribute("viewBox", `0 0 ${width} ${height}`);
    return new XMLSerializer().serializeToString(whole);
  }

  // Scrolls sideways to what is lit up, or else to the first error.
  function seek(stage) {
    const targets = stage.querySelectorAll(stage.querySelector(".spot") ? ".spot" : ".box");
    const [inner] = [...targets].map((target) => target.getBoundingClientRect()).sort((a, b) => a.left - b.left);
    const outer = stage.getBoundingClientRect();
    if (inner && (inner.left < outer.left || inner.right > outer.right)) {
      stage.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
  }

  function stage(index) {
    const element = make("div", {
      class: "scroll sentences-stage",
      tabindex: 0,
      role: "group",
      "aria-label": "Drawings",
    });
    let shown = [];

    function show(panels, text, isNewSentence) {
      const wide = aligned(panels, 0);
      const gap = Number.parseFloat(getComputedStyle(element).columnGap);
      const perRow = Math.max(Math.floor((element.clientWidth + gap) / (wide[0].box[2] + gap)), 1);
      shown = [];
      while (wide.length > 0) shown.push(...aligned(wide.splice(0, perRow), 1));
      const left = isNewSentence ? 0 : element.scrollLeft;
      element.replaceChildren(
        ...shown.map((panel) => {
          const picture = drawing(panel, { role: "img", "aria-label": `${panel.title}. ${text}` });
          const frame = make("div", {}, make("p", { class: "panel-title" }, panel.title), picture);
          frame.style.setProperty("--width", panel.box[2]);
          return frame;
        }),
      );
      element.scrollLeft = left;
      seek(element);
    }

    return { element, show, file: () => file(shown, index.style) };
  }

  Corral.sentences = { ...Corral.sentences, panelsOf, stage };
})();
