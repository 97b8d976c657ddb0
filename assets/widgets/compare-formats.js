// The downloads of the Compare page's tables, which exist only in the browser.
Corral.compareFormats = (() => {
  const allRows = (table) => [...(table.fixed ?? []), ...(table.rows ?? [])];
  const heading = ({ group, title }) => (group ? `${group} ${title}` : title);

  // An apostrophe keeps a spreadsheet from taking a name for a formula.
  const field = (text) => text.replace(/\p{Cc}/gu, " ").replace(/^(?= *[=+\-@"])/, "'");

  function tsv(table) {
    const rows = allRows(table);
    const head = table.columns.flatMap((column, i) => [
      field(heading(column)),
      ...(rows[0][i].i ? ["Low", "High"] : []),
    ]);
    const values = ({ t = "", i = [] }, at) =>
      table.columns[at].text ? field(t) : [t, ...i].map((number) => number.replace(/^\+|,/g, ""));
    return [head, ...rows.map((cells) => cells.flatMap(values))].map((line) => `${line.join("\t")}\n`).join("");
  }

  const commands = {
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "*": "{*}",
    "≈": "$\\approx$",
  };
  const tex = (text) =>
    text.replace(/\p{Cc}/gu, " ").replace(/[\\~^<>|[*≈{}$&#_%]/g, (sign) => commands[sign] ?? `\\${sign}`);

  function latex(table) {
    const number = (text) => tex(text).replaceAll("-", "$-$");
    const cell = ({ t = "", b, f, s, i }, at) => {
      const value = table.columns[at].text ? tex(t) : number(t);
      return [
        b ? `\\textbf{${value}}` : value,
        f && `\\textsuperscript{${tex(f)}}`,
        s && ` $\\pm$ ${s}`,
        i && ` (${number(i.join(" to "))})`,
      ].join("");
    };
    const line = (cells) => `${cells.join(" & ")} \\\\`;
    const head = ({ group = "", title }) => `\\shortstack{${tex(group)}\\\\{}${tex(title)}}`;
    return [
      "% Needs \\usepackage{booktabs}",
      "\\begin{table*}\\centering\\small",
      `\\begin{tabular}{${table.columns.map((column) => (column.text ? "l" : "r")).join("")}}`,
      "\\toprule",
      line(table.columns.map(head)),
      "\\midrule",
      ...allRows(table).map((cells) => line(cells.map(cell))),
      "\\bottomrule",
      "\\end{tabular}",
      `\\caption{${tex([`${table.title}.`, table.caption, ...(table.notes ?? [])].join(" "))}}`,
      "\\end{table*}\n",
    ].join("\n");
  }

  return { TSV: { extension: "tsv", write: tsv }, LaTeX: { extension: "tex", write: latex } };
})();
