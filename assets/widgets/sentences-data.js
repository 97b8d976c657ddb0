// Searching the index that internal/explorer writes. A state is the address's keys as a plain object.
(() => {
  const fold = (text) => text.normalize("NFC").toLowerCase().trim().replace(/\s+/g, " ");

  // Turns the index's numbers for corpora and parsers into references, and joins the trees and dependencies of the same sentence.
  function prepare(index) {
    const joined = new Map();
    for (const { corpus, number, text, length, file, sheet, parses } of index.sentences) {
      const key = `${corpus} ${number} ${text}`;
      if (!joined.has(key)) {
        const folded = ` ${fold(text)} `;
        joined.set(key, { corpus: index.corpora[corpus], number, text, folded, length, parses: [] });
      }
      for (const [view, { parser, errors, marks }] of parses.entries()) {
        const parse = { parser: index.parsers[parser], errors, marks };
        joined.get(key).parses.push(Object.assign(parse, { file, sheet, view }));
      }
    }
    const order = (sentence) => index.corpora.indexOf(sentence.corpus);
    const sentences = [...joined.values()].sort((a, b) => order(a) - order(b) || a.number - b.number);
    const drawn = new Set(sentences.flatMap((sentence) => sentence.parses.map((parse) => parse.parser)));
    const marks = index.marks.map((mark, number) => ({ ...mark, number }));
    return { ...index, sentences, drawn, marks, markOf: new Map(marks.map((mark) => [mark.key, mark])) };
  }

  const parseBy = (sentence, id) => sentence.parses.find((parse) => parse.parser.id === id);

  // The parses of a sentence that pass every filter but the mark.
  function passing(sentence, state) {
    const own = state.parser ? sentence.parses.filter((parse) => parse.parser.id === state.parser) : sentence.parses;
    if (!state.versus) return own;
    const rival = parseBy(sentence, state.versus);
    const wins = (parse) => {
      if (state.wins === "any" || parse.parser.kind !== rival.parser.kind) return true;
      return state.wins === "second" ? rival.errors < parse.errors : parse.errors < rival.errors;
    };
    return rival ? own.filter((parse) => parse !== rival && wins(parse)) : [];
  }

  const orders = {
    errors: (a, b) => b.weight - a.weight,
    fewest: (a, b) => a.weight - b.weight || a.sentence.length - b.sentence.length,
    short: (a, b) => a.sentence.length - b.sentence.length,
    corpus: () => 0,
  };

  // A link to a mark opens on a sentence with few errors, where the mark is easiest to see.
  const orderOf = (state) => (Object.hasOwn(orders, state.sort) ? state.sort : state.mark ? "fewest" : "errors");

  // Returns a row for each sentence that passes, with its worst passing parse, and
  // how many sentences each mark would leave, by its number.
  function search(index, state) {
    const word = state.word?.trim() && ` ${fold(state.word)} `;
    const [min, max] = [Number(state.min) || 0, Number(state.max) || Infinity];
    const mark = index.markOf.get(state.mark);
    const rows = [];
    const counts = new Int32Array(index.marks.length);
    const lastSeen = new Int32Array(index.marks.length).fill(-1);
    for (const [at, sentence] of index.sentences.entries()) {
      if (state.corpus && sentence.corpus.id !== state.corpus) continue;
      if (sentence.length < min || sentence.length > max || (word && !sentence.folded.includes(word))) continue;
      const parses = passing(sentence, state);
      for (const { marks } of parses) {
        for (const number of marks) {
          if (lastSeen[number] !== at) counts[number]++;
          lastSeen[number] = at;
        }
      }
      const marked = state.mark ? parses.filter((parse) => parse.marks.includes(mark?.number)) : parses;
      if (marked.length === 0) continue;
      const parse = marked.reduce((worst, next) => (next.errors > worst.errors ? next : worst));
      const rival = parseBy(sentence, state.versus);
      rows.push({ sentence, parse, rival, weight: Math.abs(parse.errors - (rival?.errors ?? 0)) });
    }
    return { rows: rows.sort(orders[orderOf(state)]), counts };
  }

  // Returns what to draw, with its place among the rows or -1; undefined if there is nothing.
  function choose(index, state, rows) {
    let sentence = rows[0]?.sentence;
    if (state.sentence) {
      const corpus = state.in ?? state.corpus;
      const named = index.sentences.filter(
        (s) => s.number === Number(state.sentence) && (!corpus || s.corpus.id === corpus),
      );
      sentence = named.find((s) => parseBy(s, state.show ?? state.parser)) ?? (state.parser ? undefined : named[0]);
    }
    if (!sentence) return undefined;
    const at = rows.findIndex((row) => row.sentence === sentence);
    const parse = parseBy(sentence, state.show ?? state.parser) ?? rows[at]?.parse ?? sentence.parses[0];
    const rival = parseBy(sentence, state.versus);
    return { at, sentence, parse, rival: rival === parse ? undefined : rival };
  }

  Corral.sentences = { ...Corral.sentences, prepare, search, choose, orderOf };
})();
