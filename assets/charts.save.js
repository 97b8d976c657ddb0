// Draws a figure for paper with the series that the reader has switched on, as SVG or as PDF.
// With the usual series, the files that the site was built with are used instead. charts.js calls this.
(() => {
  const { font, widest } = Corral.charts;
  const ROW = 19;

  // These match TextWidth and ColumnWidth in internal/chart.
  const papers = { text: { width: 680, points: 2 / 3 }, column: { width: 350, points: 0.62 } };

  // Names the series in rows, and returns the rows' height with their graphics.
  const legend = (visible, width, colour) => {
    const graphic = [];
    let [x, y] = [6, ROW / 2 + 4];
    for (const { name, look, type } of visible.filter((series) => series.name)) {
      const sample = type === "line" ? 26 : 10;
      const length = sample + 5 + widest([name]);
      if (x > 6 && x + length > width) [x, y] = [6, y + ROW];
      const ink = colour(look.ink);
      if (type === "line") {
        const style = { stroke: ink, lineWidth: 1.6, lineDash: look.dash };
        graphic.push({ type: "line", shape: { x1: x, y1: y, x2: x + sample, y2: y }, style });
      }
      if (look.marker) {
        graphic.push({ type: "path", shape: { pathData: look.marker }, x: x + sample / 2, y, style: { fill: ink } });
      }
      const style = { text: name, x: x + sample + 5, y, verticalAlign: "middle", font, fill: colour("--ink") };
      graphic.push({ type: "text", style });
      x += length + 14;
    }
    return { height: y + ROW / 2, graphic };
  };

  // Draws the figure off the screen, and returns what read makes of that chart.
  const onPaper = (spec, visible, paper, read) => {
    const probe = document.body.appendChild(Object.assign(document.createElement("div"), { className: "on-paper" }));
    const colour = Corral.charts.palette(probe);
    const width = Math.max(Corral.charts.width(spec, visible, paper.width), widest(visible.map((s) => s.name)) + 45);
    const key = legend(visible, width, colour);
    const { height, option } = Corral.charts.option(spec, visible, width, colour, key.height);
    const renderItem = () => ({ type: "group", children: key.graphic });
    option.series.push({ type: "custom", coordinateSystem: "none", data: [0], renderItem });
    probe.hidden = true;
    const chart = echarts.init(probe, null, { renderer: "svg", width, height });
    try {
      chart.setOption({ ...option, backgroundColor: "#fff" });
      return read(chart, width, height);
    } finally {
      chart.dispose();
      probe.remove();
    }
  };

  const numbers = (...values) => values.map((value) => value.toFixed(3)).join(" ");

  // Returns the PDF operators that trace a shape. The only curves in a chart are its round markers.
  const trace = (shape) => {
    const steps = [];
    const to = (x, y, operator) => steps.push(`${numbers(x, y)} ${steps.length > 0 ? operator : "m"}`);
    const arc = (x, y, radius, from, until) => {
      for (let i = 0; i <= 24; i++) {
        const angle = from + ((until - from) * i) / 24;
        to(x + radius * Math.cos(angle), y + radius * Math.sin(angle), "l");
      }
    };
    const pen = {
      arc,
      ellipse: (x, y, radius, _height, _turn, from, until) => arc(x, y, radius, from, until),
      moveTo: (x, y) => to(x, y, "m"),
      lineTo: (x, y) => to(x, y, "l"),
      rect: (...box) => steps.push(`${numbers(...box)} re`),
      closePath: () => steps.push("h"),
    };
    shape.getUpdatedPathProxy().rebuildPath(pen, 1);
    return steps.join(" ");
  };

  // Returns a colour's operands, blended with the white of the paper, or undefined if it does not show.
  const paint = (colour, opacity = 1) => {
    const channels = colour && colour !== "none" && echarts.color.parse(colour);
    const cover = channels ? channels[3] * opacity : 0;
    return cover > 0 ? numbers(...channels.slice(0, 3).map((value) => 1 - cover * (1 - value / 255))) : undefined;
  };

  // Returns the PDF operators for one of the things that ECharts would paint.
  const operators = (element, fontName) => {
    const { style } = element;
    const [fill, stroke] = [paint(style.fill, style.opacity), paint(style.stroke, style.opacity)];
    if (element.type === "tspan") {
      const text = String(style.text).normalize("NFC");
      const x = (style.x ?? 0) - widest([text]) * ({ center: 0.5, right: 1 }[style.textAlign] ?? 0);
      const codes = text.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
      const place = numbers(1, 0, 0, -1, x, (style.y ?? 0) + 4.2);
      return `${fill ?? "0 0 0"} rg BT ${fontName} 12 Tf ${place} Tm <${codes.join("")}> Tj ET`;
    }
    const path = element.getUpdatedPathProxy && trace(element);
    const dash = Array.isArray(style.lineDash) ? numbers(...style.lineDash) : "";
    const filled = path && fill ? `${fill} rg ${path} f` : "";
    const stroked =
      path && stroke && style.lineWidth ? `${stroke} RG ${style.lineWidth} w [${dash}] 0 d ${path} S` : "";
    return `${filled} ${stroked}`;
  };

  // A PDF can be changed by adding objects to its end. These replace the size and the content of the blank page.
  const pdf = (blank, chart, width, height, points) => {
    const fontName = /\/Font <<\s*(\/\S+)/.exec(blank)[1];
    const [, pageNumber, dictionary, contentNumber] = /(\d+) 0 obj\s*<<(\/Type \/Page\s.*?\/Contents (\d+) 0 R)/s.exec(
      blank,
    );
    const drawn = chart.getZr().storage.getDisplayList(true);
    const content = [
      `${points} 0 0 ${-points} 0 ${numbers(height * points)} cm 1 j`,
      ...drawn.map((element) => {
        const matrix = numbers(...(element.getComputedTransform() ?? [1, 0, 0, 1, 0, 0]));
        return `q ${matrix} cm ${operators(element, fontName)} Q`;
      }),
    ].join("\n");
    const objects = [
      [pageNumber, `<<${dictionary} /MediaBox [0 0 ${numbers(width * points, height * points)}]>>`],
      [contentNumber, `<</Length ${content.length}>>\nstream\n${content}\nendstream`],
    ];
    let file = blank;
    let table = "xref\n0 1\n0000000000 65535 f \n";
    for (const [number, object] of objects) {
      table += `${number} 1\n${String(file.length).padStart(10, "0")} 00000 n \n`;
      file += `${number} 0 obj\n${object}\nendobj\n`;
    }
    const [, trailer, previous] = /trailer\s*<<(.*)>>\s*startxref\s*(\d+)/s.exec(blank);
    file += `${table}trailer\n<<${trailer}/Prev ${previous}>>\nstartxref\n${file.length}\n%%EOF\n`;
    return Uint8Array.from(file, (byte) => byte.charCodeAt(0));
  };

  Corral.charts.svg = (spec, visible) => onPaper(spec, visible, papers.text, (chart) => chart.renderToSVGString());

  // Offers the figure as the file of the given name, whose ending tells its form.
  Corral.charts.save = async (name, spec, visible) => {
    if (name.endsWith(".svg")) return Corral.save(name, Corral.charts.svg(spec, visible));
    const blank = atob(await Corral.load("figures/blank"));
    const paper = name.endsWith("--column.pdf") ? papers.column : papers.text;
    const read = (chart, width, height) => pdf(blank, chart, width, height, paper.points);
    return Corral.save(name, onPaper(spec, visible, paper, read));
  };
})();
