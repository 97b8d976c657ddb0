// Starts the engine of a widget in a worker, and fetches the files that it asks for.
Corral.startEngine = async (widget, { onState, onFailure, catalogOf = widget }) => {
  const blocked = (reason) =>
    new Error(
      "the work is done by WebAssembly in a worker, which this browser or this site's " +
        `Content-Security-Policy blocks (${reason}). The policy must allow script-src 'wasm-unsafe-eval' and worker-src blob:`,
    );
  if (!globalThis.WebAssembly) throw blocked("WebAssembly is turned off");

  const bytesOf = async (name) => new Uint8Array(await (await Corral.unpack(name)).arrayBuffer());
  const [runtime, wasm, catalog] = await Promise.all([
    Corral.load("engine/runtime"),
    bytesOf("engine/program"),
    bytesOf(`${catalogOf}/catalog`),
  ]);
  const source = new Blob([runtime, `(${Corral.engineWorker})()`], { type: "text/javascript" });
  let worker;
  const frame = await new Promise((resolve, reject) => {
    worker = new Worker(URL.createObjectURL(source));
    worker.onerror = (event) => reject(new Error(event.message ?? "the worker did not start"));
    worker.onmessage = ({ data }) => (data.failure ? reject(new Error(data.failure)) : resolve(data.frame));
    worker.postMessage({ method: "start", args: [wasm, widget, catalog] }, [wasm.buffer]);
  }).catch((error) => {
    throw blocked(error.message);
  });

  const asked = new Set();
  async function fetchFile(name) {
    if (asked.has(name)) return;
    asked.add(name);
    try {
      const data = await bytesOf(name);
      worker.postMessage({ method: "load", args: [name, data] }, [data.buffer]);
    } catch (error) {
      onFailure(error.message);
    }
  }

  worker.onmessage = ({ data }) => {
    for (const name of data.needs ?? []) fetchFile(name);
    if (data.changes) onState(data);
    if (data.file?.[0]) Corral.save(...data.file);
    if (data.failure) onFailure(data.failure);
  };

  // Calls a method of the engine, and returns the number by which its next state will answer.
  let calls = 0;
  function call(method, ...args) {
    calls++;
    worker.postMessage({ id: calls, method, args });
    return calls;
  }
  return { frame, call };
};
