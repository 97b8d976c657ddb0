// The worker that runs the engine, so that the page never waits for it. See internal/engine/wasm for its methods.
// A page on file:// can start a worker only from text, so this function is sent as its source, after Go's runtime.
Corral.engineWorker = () => {
  const slice = 12; // milliseconds of searching between two looks at the reader's actions
  const pause = 300; // milliseconds between two reports of a search that is still going on
  const ticks = new MessageChannel(); // A timer would be slowed down.
  let ticking = false;
  let reported = { at: 0 };

  function call(method, ...args) {
    const result = globalThis.corralEngine[method](...args);
    if (result instanceof Error) throw result;
    return result;
  }

  // Sends what has changed, if the reader has acted or there is news. The files that are needed go out at once.
  function report(answers) {
    const state = call("state");
    const isNews = state.drawn !== reported.drawn || state.busy !== reported.busy;
    if (answers !== undefined || isNews || performance.now() - reported.at > pause) {
      postMessage({ ...state, answers, changes: call("changes") });
      reported = { ...state, at: performance.now() };
    } else if (state.needs.length > 0) {
      postMessage({ needs: state.needs });
    }
  }

  // Searches for a moment, and comes back for more unless the search has ended or waits for a file.
  function search() {
    const end = performance.now() + slice;
    let more = true;
    while (more && performance.now() < end) more = call("step");
    if (more && !ticking) {
      ticking = true;
      ticks.port2.postMessage(null);
    }
  }

  async function start(wasm, widget, catalog) {
    const go = new globalThis.Go();
    const { instance } = await WebAssembly.instantiate(wasm, go.importObject);
    go.run(instance);
    postMessage({ frame: call("start", widget, catalog) });
  }

  async function handle({ id, method, args }) {
    if (method === "start") return start(...args);
    if (method === "file") return postMessage({ file: call(method, ...args) });
    if (method) call(method, ...args);
    if (id !== undefined && call("state").drawn) report(id); // The drawing waits for nothing else.
    search();
    report(id);
  }

  const receive = (message) => handle(message).catch((error) => postMessage({ failure: String(error) }));
  addEventListener("message", ({ data }) => receive(data));
  ticks.port1.onmessage = () => {
    ticking = false;
    receive({});
  };
};
