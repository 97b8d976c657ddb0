// The series of an interactive chart, in the page's colours. charts.js uses them.
(() => {
  const { ROW_DODGE, font, widest, valueText } = Corral.charts;
  const BAR_SHARE = 0.8;
  const WIDEST_BAR = 44;

  // What ECharts has no series for: whiskers, markers and values on bars, values of rows, labels of points.
  const trimmings = (spec, series, slot, count, colour) => {
    const rows = spec.kind === "ranked";
    const bars = spec.kind === "bars";
    const valueWidth = bars ? widest(series.data.map(valueText)) : 0;
    const line = (from, to, stroke, lineWidth = 1.1) => ({
      type: "line",
      shape: { x1: from[0], y1: from[1], x2: to[0], y2: to[1] },
      style: { stroke, lineWidth },
    });
    // A rim in the paper's colour keeps a label clear of the lines that pass behind it.
    const rim = spec.kind === "scatter" && { stroke: colour("--paper"), lineWidth: 3 };
    const words = (text, [x, y], align) => ({
      type: "text",
      style: { text, x, y, align, verticalAlign: "middle", fill: colour("--ink"), font, ...rim },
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
        const serif = bars ? Math.min(2.5, pitch / 4) : 2.5;
        children.push(...datum.range.map((end) => line(at(end, -serif), at(end, serif), stroke)));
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
        } else if (valueWidth < band) {
          children.push(words(valueText(datum), [x, y + outward * 8], "center"));
        }
      }
      const beside = ([dx, dy]) => [at(value)[0] + dx, at(value)[1] + dy];
      const spot = datum.spots?.[spec.frames.findIndex((frame) => frame.width <= api.getWidth())];
      if (spot) children.push(words(spot.text, beside(spot.centre), "center"));
      if (spot?.leader) children.push(line(at(value), beside(spot.leader), colour("--ink"), 0.7));
      if (rows && count === 1) children.push(words(valueText(datum), [api.getWidth() - 2, at(value)[1]], "right"));
      return { type: "group", children };
    };
    const data = series.data.map(({ value, range }) => [...value, ...(range ?? Array(2).fill(value[rows ? 0 : 1]))]);
    const encode = rows ? { x: [0, 2, 3], y: 1 } : { x: 0, y: [1, 2, 3] };
    return { type: "custom", silent: true, z: spec.kind === "scatter" ? 5 : 3, clip: false, renderItem, encode, data };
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

  // Returns the ECharts series for those that are switched on; band is the width of a category.
  const allSeries = (spec, visible, band, colour) => {
    const shown = visible.filter((series) => series.look.marker);
    return visible.flatMap((series) => {
      const slot = shown.indexOf(series) - (shown.length - 1) / 2;
      const dressed = dressSeries(spec, series, slot, shown.length, band || WIDEST_BAR, colour);
      const bare = !series.look.marker || (spec.kind === "lines" && !series.data.some((datum) => datum.range));
      return bare ? [dressed] : [dressed, trimmings(spec, series, slot, shown.length, colour)];
    });
  };

  // Returns the width of a chart in the given room. Rather than let labels collide, it may be wider.
  Corral.charts.width = (spec, visible, room) => {
    const categories = spec.option.xAxis[0].data?.length ?? 0;
    const narrowest = Math.max(13, spec.kind === "bars" ? 5 * visible.length : 0);
    return Math.max(room, spec.frames?.at(-1).width ?? 70 + categories * narrowest);
  };

  // Returns the height of a chart and its whole ECharts option, but for the tooltip.
  Corral.charts.option = (spec, visible, width, colour, above) => {
    const shown = visible.filter((series) => series.look.marker);
    const { height, option } = Corral.charts.frame(spec, shown, width, colour, above);
    const categories = spec.option.xAxis[0].data?.length ?? 0;
    const band = categories && (width - option.grid.left - option.grid.right) / categories;
    return { height, option: { ...option, series: allSeries(spec, visible, band, colour), animation: false } };
  };

  // ECharts needs plain colours, so a probe resolves the page's custom properties.
  Corral.charts.palette = (probe) => {
    const known = new Map();
    return (property) => {
      if (!known.has(property)) {
        probe.style.color = `var(${property})`;
        known.set(property, getComputedStyle(probe).color);
      }
      return known.get(property);
    };
  };
})();
