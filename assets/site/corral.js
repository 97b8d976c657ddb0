// Corral: what charts and widgets may call. It works alike from a server, from file:// and in the single file.
window.Corral = (() => {
  const root = document.documentElement;
  const single = "single" in root.dataset;
  root.classList.add("script");

  const delivered = new Map(); // by name, one copy of an attachment for each request that waits for it
  const widgets = new Map();

  // Remembers the promises of an async function of one name, but for those that fail.
  function cached(make) {
    const promises = new Map();
    return (name) => {
      if (!promises.has(name)) {
        const promise = make(name);
        promises.set(name, promise);
        promise.catch(() => promises.delete(name));
      }
      return promises.get(name);
    };
  }

  // Files are named by their content, so one that is gone means that the report has been published again.
  addEventListener(
    "error",
    ({ target }) => {
      if (target.matches?.('[src^="assets/"], [href^="assets/"]')) root.classList.add("incomplete");
    },
    { capture: true },
  );
  addEventListener("click", ({ target }) => {
    if (target.matches(".outdated button")) location.reload();
  });

  // The page lists the address of every file that it may load on demand.
  let addresses;

  // Runs the script with the given name.
  function run(name) {
    addresses ??= JSON.parse(document.getElementById("_addresses").textContent);
    return new Promise((resolve, reject) => {
      if (!Object.hasOwn(addresses, name)) throw new Error(`${name} is missing`);
      const element = Object.assign(document.createElement("script"), { src: addresses[name], onload: resolve });
      element.onerror = () => reject(new Error("its data is gone, so please reload the page"));
      document.head.append(element);
    });
  }

  function fromBase64(base64) {
    const text = atob(base64);
    const out = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) out[i] = text.charCodeAt(i);
    return out;
  }

  // Reads what base85 in internal/site/pack.go has written.
  function fromBase85(text) {
    const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$'()*+,-.:;=?[]^_`|}~";
    const values = new Uint8Array(128);
    for (let i = 0; i < digits.length; i++) values[digits.charCodeAt(i)] = i;
    const groups = Math.ceil(text.length / 5);
    const out = new DataView(new ArrayBuffer(4 * groups));
    for (let group = 0; group < groups; group++) {
      let value = 0;
      for (let i = Math.min(5 * group + 5, text.length) - 1; i >= 5 * group; i--) {
        value = 85 * value + values[text.charCodeAt(i)];
      }
      out.setUint32(4 * group, value, true);
    }
    return new Uint8Array(out.buffer, 0, text.length - groups);
  }

  async function packed(name) {
    if (single) {
      const pack = document.querySelector(`template[data-pack="${CSS.escape(name)}"]`);
      if (!pack) throw new Error(`${name} is missing`);
      return ("base85" in pack.dataset ? fromBase85 : fromBase64)(pack.content.textContent);
    }
    await run(name);
    return fromBase64(delivered.get(name).shift());
  }

  // Promises the content of an attachment as a Response, to be read as JSON, text or bytes. Nothing is kept.
  async function unpack(name) {
    const stream = new Blob([await packed(name)]).stream();
    return new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  }

  // Promises the JSON of an attachment, and keeps it.
  const load = cached(async (name) => (await unpack(name)).json());

  // Runs a file of assets/, once.
  const script = cached(async (name) => {
    if (!single) return run(name);
    const text = await load(`_assets/${name}`);
    document.head.append(Object.assign(document.createElement("script"), { text }));
  });

  // Offers text or bytes as a download.
  function save(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // Offers one of the single file's packed downloads.
  async function savePacked(path) {
    const name = path.split("/").pop();
    if (path.endsWith(".pdf")) {
      const place = (await load("_pdfs"))[path];
      if (place) save(name, (await (await unpack("_pdf-bytes")).blob()).slice(...place));
    } else {
      const text = (await load("_texts"))[path];
      if (text !== undefined) save(name, text);
    }
  }

  // The address of a page, with a state for its widget.
  function href(page, params) {
    const state = new URLSearchParams(params).toString();
    if (single) return state ? `#${page}/${state}` : `#${page}`;
    return state ? `${page}.html#${state}` : `${page}.html`;
  }

  // Settles when all pages and their scripts are there. The single file has to unpack them first.
  const ready = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(async () => {
    if (!single) return;
    if (document.querySelector('template[data-pack="_pages"]')) {
      document.querySelector("main").insertAdjacentHTML("beforeend", await load("_pages"));
    }
    await script("pages.js");
  });

  // A browser that cannot unpack gets the file as it is without scripts.
  ready.catch((error) => {
    root.classList.remove("script");
    console.error(error);
  });

  return {
    ready,
    single,
    widgets,
    load,
    unpack,
    script,
    save,
    savePacked,
    href,
    deliver: (name, base64) => delivered.set(name, [...(delivered.get(name) ?? []), base64]),
    // start(root) builds a widget, and returns the function that shows a state.
    widget: (name, start) => widgets.set(name, start),
  };
})();
