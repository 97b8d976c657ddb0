// Replaces each static figure with its interactive chart once it comes into view.
// The data-chart attribute holds the JSON of internal/chart's Options.
(() => {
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

  // The address names the series that are switched on, unless they are the usual ones.
  const addressKey = (figure) => `series.${Corral.view.anchorOf(figure.closest("[id]"))}`;
  const isUsual = (all) => all.every((series) => series.hidden === Boolean(series.look.hidden));

  const readSeries = (figure, all) => {
    const named = Corral.view.parse().params.getAll(addressKey(figure));
    const isKnown = named[0] === "" || all.some((series) => named.includes(series.name));
    for (const series of all) {
      series.hidden = isKnown ? Boolean(series.name) && !named.includes(series.name) : Boolean(series.look.hidden);
    }
  };

  const recordSeries = (figure, all) => {
    const names = all.filter((series) => series.name && !series.hidden).map((series) => series.name);
    Corral.view.record(figure, addressKey(figure), isUsual(all) ? [] : names.length > 0 ? names : [""]);
  };

  const MOST_HIDDEN_KEYS = 4;

  // Returns the legend's element, and the function that makes it show the series' state.
  const legend = (all, changed) => {
    const buttons = new Map();
    const everything = element("button", "chart-all");
    // A shared task's legend would be taller than its chart, so the series that start hidden are listed on request.
    const others = element("button", "chart-others");
    let isFolded = all.filter((series) => series.look.hidden).length > MOST_HIDDEN_KEYS;
    const update = () => {
      for (const [series, button] of buttons) {
        button.setAttribute("aria-pressed", !series.hidden);
        button.hidden = isFolded && series.hidden && Boolean(series.look.hidden);
      }
      const folded = [...buttons.values()].filter((button) => button.hidden).length;
      others.textContent = `Choose from ${folded} more`;
      others.hidden = folded === 0;
      everything.textContent = all.some((series) => series.hidden) ? "Show all" : "Reset";
    };
    const onClick = (button, change) => {
      button.type = "button";
      button.addEventListener("click", () => {
        change();
        changed();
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
      for (const series of all) series.hidden = reset && Boolean(series.look.hidden);
    });
    others.type = "button";
    others.addEventListener("click", () => {
      const first = [...buttons.values()].find((button) => button.hidden);
      isFolded = false;
      update();
      first.focus();
    });
    const box = element(
      "div",
      "chart-legend",
      ...buttons.values(),
      ...(all.some((series) => series.look.hidden) ? [others, everything] : []),
    );
    box.setAttribute("role", "group");
    box.setAttribute("aria-label", "Series shown");
    return { box, update };
  };

  // A finger cannot hover, so its first tap on a point only shows the tooltip.
  const followLinks = (chart) => {
    let tapped;
    chart.on("click", ({ data, event }) => {
      if (data?.href && (!event.zrByTouch || tapped === data)) Object.assign(element("a"), { href: data.href }).click();
      tapped = data;
    });
  };

  // With other than the usual series, the figure's downloads and its printout are drawn anew.
  const followOnPaper = (figure, spec, all) => {
    const visible = () => all.filter((series) => !series.hidden);
    figure.closest("figure").addEventListener("click", (event) => {
      const link = event.target.closest(".files a");
      if (!link || isUsual(all)) return;
      event.preventDefault();
      Corral.charts.save(link.href.split("/").pop(), spec, visible());
    });
    const usual = figure.querySelector("svg");
    addEventListener("beforeprint", () => {
      const svg = () =>
        new DOMParser().parseFromString(Corral.charts.svg(spec, visible()), "text/html").body.firstChild;
      figure.firstElementChild.replaceWith(isUsual(all) ? usual : svg());
    });
  };

  const start = (figure) => {
    const spec = JSON.parse(figure.dataset.chart);
    const all = (spec.option.series ?? []).map((series, i) => ({ ...series, look: spec.looks[i] }));
    readSeries(figure, all);
    const host = element("div");
    const plot = element("div", "chart-plot scroll", host);
    const hint = element("p", "chart-hint", "This chart is wider than the screen: scroll it sideways.");
    const live = element("div", "chart-live", plot, hint);
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", figure.querySelector("svg")?.getAttribute("aria-label") ?? "Chart");
    figure.append(live);

    const key = legend(all, () => {
      recordSeries(figure, all);
      draw();
    });
    let chart;
    let drawnAt = 0;
    const draw = () => {
      key.update();
      if (!plot.clientWidth) return;
      const colour = Corral.charts.palette(host);
      const visible = all.filter((series) => !series.hidden);
      live.style.maxWidth = `max(44rem, ${Corral.charts.width(spec, visible, 0)}px)`;
      drawnAt = plot.clientWidth;
      const width = Corral.charts.width(spec, visible, drawnAt);
      const { height, option } = Corral.charts.option(spec, visible, width, colour);
      Object.assign(host.style, { width: `${width}px`, height: `${height}px` });
      // An open tooltip does not survive a new option, so each drawing gets a chart of its own.
      chart?.dispose();
      chart = echarts.init(host, null, { renderer: "svg", width, height });
      chart.setOption({ ...option, tooltip: tooltip(spec, colour) });
      followLinks(chart);
      const scrolls = width > drawnAt + 8; // The last few pixels are margin.
      plot.tabIndex = scrolls ? 0 : -1;
      plot.classList.toggle("more", scrolls && plot.scrollLeft === 0);
      hint.hidden = !scrolls;
    };

    if (all.length > 1) live.prepend(key.box);
    followOnPaper(figure, spec, all);
    Corral.view.followers.push((article) => {
      if (!article.contains(figure)) return;
      readSeries(figure, all);
      draw();
    });
    new ResizeObserver(() => plot.clientWidth !== drawnAt && requestAnimationFrame(draw)).observe(plot);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
    draw();
  };

  const started = new Map(); // by figure, the promise of its chart
  const startOnce = (figure) => {
    if (started.has(figure)) return;
    watcher.unobserve(figure);
    const library = Corral.script("third_party/echarts/echarts.min.js");
    started.set(
      figure,
      library.then(() => start(figure)),
    );
  };
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) startOnce(target);
    },
    { rootMargin: "300px" },
  );
  for (const figure of document.querySelectorAll(".chart[data-chart]")) watcher.observe(figure);

  // A figure whose series the address names may be printed before it is seen.
  // A chart differs in height from its static drawing, so a view stands only once those in sight are there.
  Corral.view.followers.push(async (article, params) => {
    for (const figure of article.querySelectorAll(".chart[data-chart]")) {
      if (params.has(addressKey(figure))) startOnce(figure);
    }
    await new Promise((seen) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(seen))));
    await Promise.allSettled(started.values());
  });
})();
