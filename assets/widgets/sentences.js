// The Sentences page. The engine writes its HTML and knows where each control leads (internal/engine/widget).
// This script passes the reader's actions on, and puts what comes back in its places.
// The page Your parser has the same controls among its own, so it too calls this function.
Corral.browseSentences = async (root, widget, subject) => {
  root.classList.add("sentences");
  root.textContent = "Loading…";
  const failure = Object.assign(document.createElement("p"), { className: "failure", role: "alert", hidden: true });
  const engine = await Corral.startEngine(widget, { onState, onFailure, catalogOf: "sentences" });
  root.innerHTML = engine.frame; // The engine escapes all text.
  root.prepend(failure);

  const find = (selector) => root.querySelector(selector);
  const moves = new Map(); // for each call that changes the address, whether it replaces the last one
  let lastCall = 0;
  let lastAnswer = 0;
  let typedIn; // the input that the last action typed in
  let settle; // ends the wait of show()

  function act(method, args, replace = false) {
    lastCall = engine.call(method, ...args);
    moves.set(lastCall, replace);
    root.ariaBusy = "true";
    typedIn = undefined;
  }

  function onFailure(message) {
    Object.assign(failure, { hidden: false, textContent: `${subject} could not be shown: ${message}.` });
    root.ariaBusy = "false";
    settle?.();
  }

  function onState({ answers, address, changes, busy }) {
    if (moves.has(answers)) Corral.setState(new URLSearchParams(address), moves.get(answers));
    moves.delete(answers);
    lastAnswer = answers ?? lastAnswer;
    for (const [name, html] of Object.entries(changes)) refill(find(`[data-region="${name}"]`), html);
    if ("stage" in changes) seek(find(".sentences-stage"));
    const isCurrent = lastAnswer === lastCall;
    root.ariaBusy = String(busy || !isCurrent);
    if (!isCurrent) return;
    const params = new URLSearchParams(address);
    // A pattern has no key of its own, but stands in the mark.
    params.set("pattern", /^pattern[a-z-]*:(.*)/s.exec(params.getAll("mark").join("\n"))?.[1] ?? "");
    for (const input of root.querySelectorAll('input:not([type="file"]), textarea')) {
      if (input !== typedIn) input.value = params.get(input.name) ?? "";
    }
    if (!busy) settle?.(); // Until then the page may still grow.
  }

  // Replaces a region's content. The focus goes to the same tool, or else to the button that is now the chosen one.
  function refill(region, html) {
    const chosenIn = () => region.querySelector('[aria-pressed="true"]');
    const focused = region.contains(document.activeElement) && document.activeElement;
    const before = chosenIn()?.dataset.go;
    region.innerHTML = html;
    const chosen = chosenIn();
    if (focused && focused !== region) {
      (region.querySelector(`[data-tool="${focused.dataset.tool}"]`) ?? chosen)?.focus({ preventScroll: true });
    }
    if (chosen && chosen.dataset.go !== before) reveal(region, chosen);
  }

  // Scrolls a box, and not the page, until a child is in sight.
  function reveal(box, child) {
    const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
    box.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
    box.scrollLeft += Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0));
  }

  // Scrolls the drawings to the start of the sentence, and on to the first lit place if that is out of sight.
  function seek(stage) {
    stage.dir = stage.querySelector("svg.rtl") ? "rtl" : "ltr";
    stage.scrollLeft = 0;
    const spots = [...stage.querySelectorAll(".spot")].map((spot) => spot.getBoundingClientRect());
    const first = spots.sort((a, b) => a.left - b.left).at(stage.dir === "rtl" ? -1 : 0);
    const outer = stage.getBoundingClientRect();
    if (first && (first.left < outer.left || first.right > outer.right)) {
      stage.scrollLeft += (first.left + first.right - outer.left - outer.right) / 2;
    }
  }

  root.addEventListener("click", ({ target }) => {
    const { go, move, save, tool } = target.closest("button")?.dataset ?? {};
    if (save) engine.call("file", save);
    else if (move) act("move", ["sentence", Number(move)]);
    else if (go !== undefined) act("show", [go], Boolean(tool));
  });
  root.addEventListener("change", ({ target }) => {
    if (target.matches("select")) act("edit", [target.name, target.value]);
  });
  // Each further letter replaces the address, so that Back skips the half-typed words.
  root.addEventListener("input", ({ target }) => {
    if (!target.matches('input:not([type="file"]), textarea')) return;
    act("edit", [target.name, target.value], target === typedIn);
    typedIn = target;
  });

  const keys = { k: ["sentence", -1], j: ["sentence", 1], h: ["parser", -1], l: ["parser", 1] };
  Object.assign(keys, { p: ["step", -1], n: ["step", 1] });
  const listKeys = { ...keys, ArrowUp: keys.k, ArrowDown: keys.j };
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || root.offsetParent === null) return;
    const move = (event.target.closest(".sentences-list") ? listKeys : keys)[event.key];
    if (move) act("move", move);
    else if (event.key === "/") find("[name=word]").focus();
    else return;
    event.preventDefault();
  });

  function show(params) {
    settle?.();
    root.ariaBusy = "true";
    lastCall = engine.call("show", params.toString());
    typedIn = undefined;
    return new Promise((resolve) => {
      settle = resolve;
    });
  }
  return { show, act, call: engine.call };
};

Corral.widget("sentences", async (root) => (await Corral.browseSentences(root, "sentences", "The sentences")).show);
