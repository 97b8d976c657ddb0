// Replaces each static figure with its interactive chart once it comes into view.
// The data-chart attribute holds the JSON of internal/chart's Options.
(() => {
  const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"; // the labels were placed for its widths
  const FONT_SIZE = 12;
  const LINE = 15;
  const BAR_SHARE = 0.8;
  const WIDEST_BAR = 44;
  const ROW_DODGE = 8;

  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${FONT_SIZE}px ${FONT}`;
  const widest = (texts) => Math.max(0, ...texts.map((text) => ruler.measureText(text).width));
  const printed = (value) => value.toLocaleString("en-GB", { maximumFractionDigits: 6 }).replace("-", "−");

  const element = (tag, className, ...children) => {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  };

  const drawing = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  };

  // ECharts needs plain colours, so a probe resolves the page's custom properties.
  const palette = (host) => {
    const known = new Map();
    return (property) => {
      if (!known.has(property)) {
        host.style.color = `var(${property})`;
        known.set(property, getComputedStyle(host).color);
      }
      return known.get(property);
    };
  };

  // How the names below the plot are set: level and wrapped if their words fit, or else slanted.
  const categoryLabels = (names, band) => {
    const longest = Math.min(widest(names), 150);
    if (widest(names.flatMap((name) => name.split(" "))) + 6 <= band && widest(names) < 2.2 * band) {
      const lines = widest(names) + 6 <= band ? 1 : Math.min(3, Math.ceil(widest(names) / band + 0.5));
      return { depth: lines * LINE, lean: 0, style: { width: band - 4, overflow: "break", lineHeight: LINE - 1 } };
    }
    const upright = band < 20;
    return {
      depth: (upright ? longest : longest * 0.71) + 8,
      lean: upright ? 0 : Math.min(widest(names.slice(0, 1)), longest) * 0.71 - band / 2,
      style: { rotate: upright ? 90 : 45, width: longest + 2, overflow: "truncate" },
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
        ...(isCategory ? { interval: 0 } : { hideOverlap: true, customValues }),
        formatter: (value) => (isCategory ? value : (label(value) ?? printed(value))),
        ...style,
      },
    };
  };

  // Returns the plot's margins, its axes and their titles, for a chart of the given width.
  const frame = (spec, shown, width, colour) => {
    const [x, y] = [spec.option.xAxis[0], spec.option.yAxis[0]];
    const grid = { top: 12, right: 12, left: 0, height: spec.height };
    let below = { depth: LINE, lean: 0 };
    let yAxis = dressAxis(y, spec.ticks[1], colour);
    if (spec.kind === "ranked") {
      const names = Math.min(widest(y.data), width * 0.4);
      const style = { color: colour("--ink"), width: names + 2, overflow: "truncate" };
      yAxis = { ...dressAxis(y, null, colour, style), inverse: true };
      yAxis.splitLine = { show: false };
      Object.assign(grid, {
        top: 4,
        left: names + 12,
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
      if (x.type === "category") below = categoryLabels(x.data, (width - grid.left - grid.right) / x.data.length);
      grid.left = spec.left ?? Math.max(grid.left, below.lean + 4);
      yAxis.scale = spec.kind !== "bars";
      if (spec.kind === "bars") yAxis.boundaryGap = [0, "4%"];
    }
    const xAxis = dressAxis(x, spec.ticks[0], colour, below.style);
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

  // What ECharts has no series for: whiskers, markers and values on bars, values of rows, labels of points.
  const trimmings = (spec, series, slot, count, colour) => {
    const rows = spec.kind === "ranked";
    const bars = spec.kind === "bars";
    const line = (from, to, stroke, lineWidth = 1.1) => ({
      type: "line",
      shape: { x1: from[0], y1: from[1], x2: to[0], y2: to[1] },
      style: { stroke, lineWidth },
    });
    const words = (text, [x, y], align) => ({
      type: "text",
      style: { text, x, y, align, verticalAlign: "middle", fill: colour("--ink"), font: ruler.font },
    });
    const renderItem = ({ dataIndex }, api) => {
      const datum = series.data[dataIndex];
      const [along, value] = rows ? [datum.value[1], datum.value[0]] : datum.value;
      const band = bars ? api.size([1, 0])[0] : 0;
      const pitch = bars ? Math.min(WIDEST_BAR, (band * BAR_SHARE) / count) : rows ? ROW_DODGE : 0;
      const at = (height, aside = 0) => {
        const [x, y] = api.coord(rows ? [height, along] : [along, height]);
        return rows ? [x, y + slot * pitch + aside] : [x + slot * pitch + aside, y];
      };
      const children = [];
      if (datum.range) {
        const stroke = colour(bars ? "--ink" : series.look.ink);
        children.push(line(at(datum.range[0]), at(datum.range[1]), stroke));
        children.push(...datum.range.map((end) => line(at(end, -2.5), at(end, 2.5), stroke)));
      }
      if (bars) {
        const [x, y] = at((value < 0 ? Math.min : Math.max)(value, ...(datum.range ?? [])));
        const outward = value < 0 ? 1 : -1;
        const scale = Math.min(0.75, pitch / 11);
        if (count > 1) {
          const style = { fill: colour(series.look.ink) };
          const shape = { pathData: series.look.marker };
          children.push({
            type: "path",
            shape,
            style,
            x,
            y: y + outward * (3 + 4 * scale),
            scaleX: scale,
            scaleY: scale,
          });
        } else if (series.valueWidth < band) {
          children.push(words(valueText(datum), [x, y + outward * 8], "center"));
        }
      }
      const beside = ([dx, dy]) => [at(value)[0] + dx, at(value)[1] + dy];
      if (datum.offset) children.push(words(datum.name, beside(datum.offset), "center"));
      if (datum.leader) children.push(line(at(value), beside(datum.leader), colour("--muted"), 0.6));
      if (rows && count === 1) children.push(words(valueText(datum), [api.getWidth() - 2, at(value)[1]], "right"));
      return { type: "group", children };
    };
    const data = series.data.map(({ value, range }) => [...value, ...(range ?? Array(2).fill(value[rows ? 0 : 1]))]);
    const encode = rows ? { x: [0, 2, 3], y: 1 } : { x: 0, y: [1, 2, 3] };
    return { type: "custom", silent: true, z: 3, clip: false, renderItem, encode, data };
  };

  const dressSeries = (spec, series, slot, count, band, colour) => {
    const { look } = series;
    const color = colour(look.ink);
    const lineStyle = { color, width: look.marker ? 1.6 : 1.2, type: look.dash ?? "solid" };
    const dressed = {
      name: series.name,
      type: series.type,
      data: series.data,
      itemStyle: { color, opacity: 1 },
      lineStyle,
    };
    if (!look.marker) {
      const level = spec.kind === "ranked" ? { xAxis: series.data[0].value[0] } : { yAxis: series.data[0].value[1] };
      const markLine = { silent: true, symbol: "none", label: { show: false }, precision: 6, lineStyle, data: [level] };
      return {
        ...dressed,
        symbol: "none",
        silent: true,
        z: 1,
        ...(look.level && { lineStyle: { opacity: 0 }, markLine }),
      };
    }
    const pitch = Math.min(WIDEST_BAR, (band * BAR_SHARE) / count);
    return {
      ...dressed,
      // The two moves fix the marker's box, so that ECharts neither stretches nor shifts it.
      symbol: `path://M-6 -6L-6 -6M6 6L6 6${look.marker}`,
      symbolSize: spec.kind === "lines" ? 10 : 13,
      symbolOffset: [0, spec.kind === "ranked" ? slot * ROW_DODGE : 0],
      showAllSymbol: true,
      showSymbol: series.data.length <= 60 || spec.kind !== "lines",
      barWidth: pitch * 0.9,
      barGap: `${100 / 9}%`,
      z: 4 - (series.type === "bar" ? 2 : 0),
      emphasis: { focus: spec.kind === "lines" ? "series" : "none" },
      cursor: series.data.some((datum) => datum.href) ? "pointer" : "default",
    };
  };

  // Names and values are set as text nodes, never as markup.
  const tooltip = (spec, colour) => {
    const rows = spec.kind === "ranked";
    const [along, up] = rows
      ? [spec.option.yAxis[0], spec.option.xAxis[0]]
      : [spec.option.xAxis[0], spec.option.yAxis[0]];
    const named = (name, text) => (name ? `${name}: ${text}` : text);
    const formatter = ({ data, seriesName }) => {
      const place = data.where ?? along.data[data.value[rows ? 1 : 0]];
      const series = spec.looks.filter((look) => look.marker).length > 1 ? seriesName : "";
      const lines = [data.name, series, named(along.name, place), named(up.name, data.tip)];
      return element(
        "div",
        "chart-tip",
        ...[...new Set(lines)].filter(Boolean).map((text) => element("div", "", text)),
      );
    };
    const textStyle = { color: colour("--ink"), fontSize: 13 };
    return {
      trigger: "item",
      confine: true,
      formatter,
      textStyle,
      backgroundColor: colour("--paper"),
      borderColor: colour("--rule"),
    };
  };

  const legend = (all, redraw) => {
    const buttons = new Map();
    const everything = element("button", "chart-all");
    const update = () => {
      for (const [series, button] of buttons) button.setAttribute("aria-pressed", !series.hidden);
      everything.textContent = all.some((series) => series.hidden) ? "Show all" : "Reset";
    };
    const onClick = (button, change) => {
      button.type = "button";
      button.addEventListener("click", () => {
        change();
        update();
        redraw();
      });
    };
    for (const series of all.filter(({ name }) => name)) {
      const { ink, marker, dash } = series.look;
      const half = series.type === "line" ? 13 : 6;
      const sample = drawing("svg", {
        width: 2 * half,
        height: 12,
        viewBox: `${-half} -6 ${2 * half} 12`,
        "aria-hidden": true,
      });
      if (series.type === "line") {
        sample.append(
          drawing("path", {
            d: "M-13 0H13",
            stroke: `var(${ink})`,
            "stroke-width": 1.6,
            "stroke-dasharray": dash ?? "none",
          }),
        );
      }
      if (marker) sample.append(drawing("path", { d: marker, fill: `var(${ink})` }));
      const button = element("button", "", sample, series.name);
      onClick(button, () => {
        series.hidden = !series.hidden;
      });
      buttons.set(series, button);
    }
    onClick(everything, () => {
      const reset = !all.some((series) => series.hidden);
      for (const series of all) series.hidden = reset && series.look.hidden;
    });
    update();
    const box = element(
      "div",
      "chart-legend",
      ...buttons.values(),
      ...(all.some((series) => series.hidden) ? [everything] : []),
    );
    box.setAttribute("role", "group");
    box.setAttribute("aria-label", "Series shown");
    return box;
  };

  const start = (figure) => {
    const spec = JSON.parse(figure.dataset.chart);
    if (!spec.looks) return;
    const all = spec.option.series.map((series, i) => ({
      ...series,
      look: spec.looks[i],
      hidden: spec.looks[i].hidden,
    }));
    for (const series of all) series.valueWidth = series.type === "bar" ? widest(series.data.map(valueText)) : 0;
    const host = element("div");
    const plot = element("div", "chart-plot", host);
    const live = element("div", "chart-live", plot);
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", figure.querySelector("svg")?.getAttribute("aria-label") ?? "Chart");
    figure.append(live);
    const chart = echarts.init(host, null, { renderer: "svg", width: 1, height: 1 });

    const draw = () => {
      if (!plot.clientWidth) return;
      const colour = palette(host);
      const visible = all.filter((series) => !series.hidden);
      const shown = visible.filter((series) => series.look.marker);
      const categories = spec.option.xAxis[0].data?.length ?? 0;
      // Rather than let labels collide, a chart that is too wide for the screen scrolls sideways.
      const narrowest = Math.max(13, spec.kind === "bars" ? 5 * shown.length : 0);
      const needed = spec.width ?? 70 + categories * narrowest;
      live.style.maxWidth = `max(44rem, ${needed}px)`;
      const width = Math.max(plot.clientWidth, needed);
      plot.tabIndex = width > plot.clientWidth ? 0 : -1;
      const { height, option } = frame(spec, shown, width, colour);
      const band = categories ? (width - option.grid.left - option.grid.right) / categories : WIDEST_BAR;
      const series = visible.flatMap((one) => {
        const slot = shown.indexOf(one) - (shown.length - 1) / 2;
        const dressed = dressSeries(spec, one, slot, shown.length, band, colour);
        const bare = !one.look.marker || (spec.kind === "lines" && !one.data.some((datum) => datum.range));
        return bare ? [dressed] : [dressed, trimmings(spec, one, slot, shown.length, colour)];
      });
      host.style.width = `${width}px`;
      chart.resize({ width, height });
      chart.setOption({ ...option, series, animation: false, tooltip: tooltip(spec, colour) }, true);
    };

    if (all.length > 1) live.prepend(legend(all, draw));
    chart.on("click", ({ data }) => data?.href && Object.assign(element("a"), { href: data.href }).click());
    let drawnAt = 0;
    new ResizeObserver(() => {
      if (plot.clientWidth === drawnAt) return;
      drawnAt = plot.clientWidth;
      requestAnimationFrame(draw);
    }).observe(plot);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
    new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["class", "data-theme"] });
    drawnAt = plot.clientWidth;
    draw();
  };

  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        Corral.script("third_party/echarts/echarts.min.js").then(() => start(target));
      }
    },
    { rootMargin: "300px" },
  );
  const watch = () => {
    for (const figure of document.querySelectorAll(".chart[data-chart]")) watcher.observe(figure);
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch);
  else watch();
})();
