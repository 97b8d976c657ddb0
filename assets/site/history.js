// The address and the browser's history, which together hold the reader's whole view.
//
// An address ends in an anchor, or in a query such as `at=by-label&sort.leaders=F1.down`. The page keeps the keys
// `at`, `tab`, `open` and `row`, and those with a dot; all others belong to its widget. How far the reader has
// scrolled depends on the window, so that is stored for each entry of the history, and not in the address.
(() => {
  const isPageKey = (key) => ["at", "tab", "open", "row"].includes(key) || key.includes(".");
  const select = (params, test) => new URLSearchParams([...params].filter(([key]) => test(key)));
  const article = () => document.querySelector(Corral.single ? "article.shown" : "article");

  // In the single file, the id of an element starts with the name of its page.
  const anchorOf = (element) => element.id.slice(element.id.indexOf("/") + 1);
  const elementAt = (anchor) => document.getElementById(Corral.single ? `${article().id}/${anchor}` : anchor);

  // Returns the page that a hash names, which is "" outside the single file, and its query.
  function parse(hash = location.hash) {
    const [first, ...rest] = hash.slice(1).split("/");
    const fragment = Corral.single ? rest.join("/") : hash.slice(1);
    const query = fragment.includes("=") || fragment === "" ? fragment : `at=${fragment}`;
    return { page: Corral.single ? first : "", params: new URLSearchParams(query) };
  }

  const newEntry = () => `corral ${Math.random()}`;
  let entry = newEntry(); // the name of the history's present entry

  // Writes an address, with the tabs and folds as they stand. Those that the anchor opens need no mention.
  function write(params, replace) {
    const target = elementAt(params.get("at"));
    const whole = select(params, (key) => key !== "tab" && key !== "open");
    for (const [key, selector] of [
      ["tab", ".tab + .tab.chosen[id]"],
      ["open", "details[id][open]"],
    ]) {
      for (const element of article().querySelectorAll(selector)) {
        if (!element.contains(target)) whole.append(key, anchorOf(element));
      }
    }
    const fragment = [...whole].length === 1 && whole.has("at") ? whole.get("at") : whole.toString();
    const hash = `#${[Corral.single && article().id, fragment].filter(Boolean).join("/")}`;
    if (hash === (location.hash || "#")) return;
    if (!replace) {
      remember();
      entry = newEntry();
    }
    history[replace ? "replaceState" : "pushState"]({ entry }, "", hash);
  }

  // Records what the reader has just changed, and where. Back skips such changes and leaves the page.
  function record(element, key, values = []) {
    const { params } = parse();
    const anchor = anchorOf(element.closest("[id]"));
    if (anchor !== params.get("at")) params.delete("row");
    params.set("at", anchor);
    params.delete(key);
    for (const value of values) params.append(key, value);
    write(params, true);
  }

  // Moves to an anchor of this page, and keeps the rest of the view.
  function jump(anchor) {
    const { params } = parse();
    params.set("at", anchor);
    params.delete("row");
    write(params, false);
    history.replaceState(null, ""); // No place is stored for an entry without a name.
  }

  const shownStates = new WeakMap(); // by article, the state that its widget shows

  // Puts the state of the page's widget in the address.
  Corral.setState = (state, replace = false) => {
    const params = new URLSearchParams(state);
    shownStates.set(article(), params.toString());
    const kept = select(parse().params, (key) => key.includes("."));
    write(new URLSearchParams([...params, ...kept]), replace);
  };

  const tableBoxes = () => [...article().querySelectorAll(".scroll")];

  // The place is measured from the last part that starts above the window, as charts further up may change in height.
  function place() {
    const parts = [...article().querySelectorAll("section[id], figure[id]")];
    const part = parts.findLast((part) => part.offsetHeight > 0 && part.getBoundingClientRect().top <= 0);
    const boxes = tableBoxes().map((box, index) => [index, box.scrollLeft, box.scrollTop]);
    return {
      id: part?.id,
      below: part ? -part.getBoundingClientRect().top : scrollY,
      boxes: boxes.filter(([, left, top]) => left || top),
    };
  }

  function returnTo({ id, below, boxes }) {
    const part = document.getElementById(id);
    scrollTo(0, Math.round(part ? scrollY + part.getBoundingClientRect().top + below : below));
    const all = tableBoxes();
    for (const [index, left, top] of boxes) all[index]?.scrollTo(left, top);
  }

  // While a view is being built, its place is not yet the reader's. This is true before the first, then a token of each.
  let arriving = true;

  // A browser may forbid storage. Then each page opens at its anchor.
  function remember() {
    try {
      if (!arriving) sessionStorage.setItem(entry, JSON.stringify(place()));
    } catch {}
  }

  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem(entry));
    } catch {
      return null;
    }
  }

  // Builds a view, and scrolls to where the reader left it or else calls scrollAfresh. As a widget takes time and
  // moves what is below it, that is done again once it stands, unless the reader has scrolled meanwhile.
  async function arrive(build, scrollAfresh) {
    entry = history.state?.entry ?? newEntry();
    history.replaceState({ entry }, "");
    const turn = Symbol();
    arriving = turn;
    const left = recall();
    const scroll = () => (left ? returnTo(left) : scrollAfresh());
    const built = build();
    scroll();
    const first = scrollY;
    const listening = new AbortController();
    const takeOver = () => {
      if (arriving === turn) arriving = false;
    };
    for (const type of ["wheel", "touchmove", "keydown"]) {
      addEventListener(type, takeOver, { signal: listening.signal, passive: true });
    }
    await built;
    listening.abort();
    if (arriving !== turn) return;
    // The scroll bar and a search for a word give no event of their own. A small move is the layout's.
    if (Math.abs(scrollY - first) <= (first > 0 || left?.below > 0 ? 200 : 0)) scroll();
    arriving = false;
  }

  history.scrollRestoration = "manual";
  addEventListener(
    "click",
    () => {
      if (arriving !== true) arriving = false;
      remember();
    },
    { capture: true },
  );
  addEventListener("pagehide", remember);
  addEventListener("popstate", ({ state }) => state && remember());

  Corral.view = {
    article,
    anchorOf,
    elementAt,
    parse,
    record,
    jump,
    arrive,
    shownStates,
    widgetState: (params) => select(params, (key) => !isPageKey(key)),
    // Tables and charts register here, to be given the page and the query of each new address.
    // One that changes the layout later returns a promise.
    followers: [],
  };
})();
