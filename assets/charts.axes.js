// The frame of an interactive chart: margins, axes and their titles. charts.js uses it.
(() => {
  const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"; // the labels were placed for its widths
  const FONT_SIZE = 12;
  const LINE = 15;
  const ROW_DODGE = 8;

  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${FONT_SIZE}px ${FONT}`;
  const widest = (texts) => Math.max(0, ...texts.map((text) => ruler.measureText(text).width));
  const printed = (value) => value.toLocaleString("en-GB", { maximumFractionDigits: 6 }).replace("-", "−");

  // How the names below the plot are set: level and wrapped if their words fit, or else slanted.
  const categoryLabels = (names, band) => {
    const longest = widest(names);
    if (widest(names.flatMap((name) => name.split(" "))) + 6 <= band && widest(names) < 2.2 * band) {
      const lines = widest(names) + 6 <= band ? 1 : Math.min(3, Math.ceil(widest(names) / band + 0.5));
      return { depth: lines * LINE, lean: 0, style: { width: band - 4, overflow: "break", lineHeight: LINE - 1 } };
    }
    const upright = band < 20;
    return {
      depth: (upright ? longest : longest * 0.71) + 8,
      lean: upright ? 0 : Math.max(...names.map((name, i) => widest([name]) * 0.71 - band * (i + 0.5))),
      style: { rotate: upright ? 90 : 45 },
    };
  };

  const dressAxis = (axis, ticks, colour, style = {}) => {
    const isCategory = axis.type === "category";
    const customValues = ticks?.map((tick) => tick.value);
    const label = (value) => ticks?.find((tick) => Math.abs(tick.value - value) <= 1e-9 * Math.abs(value))?.label;
    return {
      ...axis,
      name: "",
      scale: true,
      axisLine: { show: false },
      axisTick: { show: false, customValues },
      splitLine: { show: !isCategory, lineStyle: { color: colour("--rule"), opacity: 0.6 } },
      axisLabel: {
        color: colour("--muted"),
        fontFamily: FONT,
        fontSize: FONT_SIZE,
        ...(isCategory ? { interval: 0 } : { hideOverlap: true, padding: [0, 3], margin: 6, customValues }),
        formatter: (value) => (isCategory ? value : (label(value) ?? printed(value))),
        ...style,
      },
    };
  };

  // A log axis that is too short for all its labels keeps those of the powers of ten.
  const fitTicks = (axis, ticks, length) => {
    const powers = ticks.filter((tick) => /^[0.]*1[0,]*$/.test(tick.label));
    const isCrowded = ticks.length * (widest(ticks.map((tick) => tick.label)) + 4) > length;
    return axis.type === "log" && isCrowded && powers.length > 1 ? powers : ticks;
  };

  // Returns the plot's margins, its axes and their titles, for a chart of the given width with room left above it.
  const frame = (spec, shown, width, colour, above = 0) => {
    const names = spec.names?.[width < 600 ? 1 : 0];
    const [x, y] = [spec.option.xAxis[0], spec.option.yAxis[0]].map((axis) =>
      axis.type === "category" && names ? { ...axis, data: names } : axis,
    );
    const fixed = spec.frames?.find((frame) => frame.width <= width);
    const grid = { top: 12, right: 12, left: 0, height: fixed?.height ?? spec.height };
    let below = { depth: LINE, lean: 0 };
    let yAxis = dressAxis(y, spec.ticks[1], colour);
    if (spec.kind === "ranked") {
      const style = { color: colour("--ink") };
      yAxis = { ...dressAxis(y, null, colour, style), inverse: true };
      yAxis.splitLine = { show: false };
      Object.assign(grid, {
        top: 4,
        left: widest(y.data) + 12,
        right: 20,
        height: y.data.length * (12 + ROW_DODGE * Math.max(1, shown.length)),
      });
      if (shown.length === 1) grid.right += widest(shown[0].data.map(valueText));
    } else {
      const values = shown.flatMap((series) => series.data.map((datum) => datum.value[1]));
      const extreme = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
      const sample = spec.ticks[1]?.map((tick) => tick.label) ?? [
        extreme < 100 ? "−0.00" : printed(Math.round(extreme * 2)),
      ];
      grid.left = widest(sample) + 12 + (y.name ? LINE + 6 : 0);
      if (x.type !== "category") grid.right = 24; // half of the last tick's label
      if (x.type === "category") below = categoryLabels(x.data, (width - grid.left - grid.right) / x.data.length);
      grid.left = fixed?.left ?? Math.max(grid.left, below.lean + 4);
      if (fixed) grid.right = width - fixed.width + fixed.right;
      yAxis.scale = spec.kind !== "bars";
      if (spec.kind === "bars") grid.top += 8; // for what stands on the bars
      if (spec.kind === "bars" && values.some((value) => value < 0)) yAxis.boundaryGap = ["6%", 0];
    }
    grid.top += above;
    const xTicks = spec.ticks[0] && fitTicks(x, spec.ticks[0], width - grid.left - grid.right);
    const xAxis = dressAxis(x, xTicks, colour, below.style);
    xAxis.axisLine = { show: true, onZero: false, lineStyle: { color: colour("--muted") } };
    const height = grid.top + grid.height + 10 + below.depth + (x.name ? LINE + 8 : 0);
    const title = (text, place) => ({
      type: "text",
      silent: true,
      ...place,
      style: { text, fill: colour("--ink"), font: ruler.font, align: "center", verticalAlign: "middle" },
    });
    const graphic = [
      title(x.name ?? "", {
        x: Math.min((grid.left + width - grid.right) / 2, width - widest([x.name ?? ""]) / 2),
        y: height - LINE / 2 - 2,
      }),
    ];
    if (spec.kind !== "ranked") {
      graphic.push(title(y.name ?? "", { x: LINE / 2, y: grid.top + grid.height / 2, rotation: Math.PI / 2 }));
    }
    return { height, option: { grid, xAxis, yAxis, graphic } };
  };

  const valueText = (datum) => datum.tip.split(/,? /)[0];

  Corral.charts = { ROW_DODGE, font: ruler.font, widest, valueText, frame };
})();
