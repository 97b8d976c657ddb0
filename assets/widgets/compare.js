// The menus of the Compare page. The page itself holds the comparison of the best two parsers.
// The engine works out any other, and writes its HTML (internal/engine/pairwidget).
Corral.widget("compare", async (root) => {
  const { parsers, metrics, corpora, written } = await Corral.load("compare/menus");
  const best = new URLSearchParams(written);

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function menu(name, title, options) {
    const select = element("select", { name });
    for (const { id, name, group } of options) {
      const isNewGroup = group && select.lastChild?.label !== group;
      if (isNewGroup) select.append(element("optgroup", { label: group }));
      (group ? select.lastChild : select).append(new Option(name, id));
    }
    return element("label", {}, title, select);
  }

  const controls = element(
    "div",
    { className: "controls" },
    menu("a", "Compare", parsers),
    menu("b", "with", parsers),
    menu("metric", "Metric", [{ id: "", name: "Ranking metric" }, ...metrics]),
    menu("corpus", "Corpus", corpora),
  );
  const menus = [...controls.querySelectorAll("select")];
  const failure = element("p", { className: "failure", role: "alert", hidden: true });
  const view = element("div", { className: "compare-view" });
  const loading = element("p", { className: "muted", hidden: true }, "Loading…");
  root.append(controls, failure, loading, view);

  const usual = { a: best.get("a"), b: best.get("b"), metric: "", corpus: best.get("corpus") };

  // An id that no option has gets one, so that the menus never show another choice than the address.
  function setMenus(params) {
    for (const select of menus) {
      const id = params.get(select.name) || usual[select.name];
      select.querySelector(".unknown")?.remove();
      select.value = id;
      if (select.selectedIndex < 0) {
        select.prepend(element("option", { className: "unknown", value: id }, `“${id}”`));
        select.value = id;
      }
    }
  }

  function isWritten(params) {
    const pair = (of) => JSON.stringify([of.get("a") ?? "", of.get("b") ?? ""].sort());
    const isBestPair = !(params.get("a") || params.get("b")) || pair(params) === pair(best);
    return isBestPair && ["metric", "corpus"].every((key) => !params.get(key) || params.get(key) === best.get(key));
  }

  let starting; // the promise of the engine
  let wanted; // the address that the engine is to show, or undefined while the page's own comparison stands
  let lastCall;
  let lastAnswer;
  let settle; // ends the wait of show()
  let held = {}; // changes that are not yet in the page
  let holding; // the timer that ends their wait

  function startEngine() {
    starting ??= Corral.startEngine("compare", { onState, onFailure }).then((engine) => {
      view.innerHTML = engine.frame; // The engine escapes all text.
      return engine;
    });
    return starting;
  }

  function finish() {
    root.ariaBusy = "false";
    loading.hidden = true;
    settle?.();
  }

  function onFailure(message) {
    if (wanted === undefined) return;
    Object.assign(failure, { hidden: false, textContent: `This comparison could not be shown: ${message}.` });
    view.hidden = true;
    finish();
  }

  function release() {
    holding = clearTimeout(holding);
    if (wanted === undefined || lastAnswer !== lastCall) return;
    for (const [name, html] of Object.entries(held)) view.querySelector(`[data-region="${name}"]`).innerHTML = html;
    held = {};
    view.hidden = false;
    view.classList.remove("stale");
    loading.hidden = true;
  }

  // Most comparisons are complete in a moment, so one whose tests are still running is held back that long.
  function onState({ answers, address, changes, needs, busy }) {
    Object.assign(held, changes);
    lastAnswer = answers ?? lastAnswer;
    if (wanted === undefined || lastAnswer !== lastCall) return;
    if (answers !== undefined) setMenus(new URLSearchParams(address));
    if (!busy) {
      release();
      finish();
    } else if (needs.length === 0) {
      holding ??= setTimeout(release, 250);
    }
  }

  async function ask(address) {
    try {
      const engine = await startEngine();
      if (wanted === address) lastCall = engine.call("show", address);
    } catch (error) {
      starting = undefined;
      onFailure(error.message);
    }
  }

  function show(params) {
    settle?.();
    holding = clearTimeout(holding);
    setMenus(params);
    wanted = isWritten(params) ? undefined : params.toString();
    lastCall = Symbol("not yet made");
    failure.hidden = true;
    root.classList.toggle("chosen", wanted !== undefined);
    if (wanted === undefined) {
      view.hidden = true;
      return finish();
    }
    root.ariaBusy = "true";
    loading.hidden = !view.hidden;
    view.classList.add("stale");
    ask(wanted);
    return new Promise((resolve) => {
      settle = resolve;
    });
  }

  view.hidden = true;
  controls.addEventListener("change", () => {
    const chosen = menus.filter(({ name, value }) => name === "a" || name === "b" || value !== usual[name]);
    const params = new URLSearchParams(chosen.map(({ name, value }) => [name, value]));
    Corral.setState(params);
    show(params);
  });
  // The engine starts while the reader looks through a menu. If it cannot, the next choice says so.
  controls.addEventListener("focusin", () => startEngine().catch(() => {}), { once: true });
  view.addEventListener("click", async (event) => {
    const link = event.target.closest("a[download]");
    if (!link) return;
    event.preventDefault();
    (await starting).call("file", link.getAttribute("href"));
  });
  return show;
});
