// The page Your parser. The engine writes its HTML (internal/engine/submissionwidget), and sentences.js
// passes on what the reader does with its controls. This script hands over the files, which go no further.
Corral.widget("your-parser", async (root) => {
  const mostMegabytes = 256;
  const { show, act, call } = await Corral.browseSentences(root, "your-parser", "Your results");
  const find = (selector) => root.querySelector(selector);

  // Promises a file's bytes, and why they could not be read if that is so.
  async function read(file) {
    const refusal = (cause) => [new Uint8Array(), cause];
    if (file.size > mostMegabytes * 2 ** 20) {
      return refusal(`the file is over ${mostMegabytes} MB, which is too large for this page; score it with gen score`);
    }
    try {
      return [new Uint8Array(await file.arrayBuffer()), ""];
    } catch {
      return refusal("the browser cannot read this; if it is a folder, drop the files in it");
    }
  }

  async function take(files) {
    if (files.length === 0) return;
    root.ariaBusy = "true";
    const contents = await Promise.all(files.map(read));
    for (const [i, file] of files.entries()) act("drop", [file.name, ...contents[i]]);
  }

  find('[type="file"]').addEventListener("change", ({ target }) => {
    take([...target.files]);
    target.value = ""; // The same file may be chosen again, once it is mended.
  });

  // A file that misses the box must not make the browser leave the page, so the whole page takes it.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (root.offsetParent === null || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      find(".your-drop").classList.toggle("over", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }

  find(".your-results").addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    const href = link.getAttribute("href");
    if (link.hasAttribute("download")) {
      call("file", href);
    } else {
      act("show", [href.slice(1)]);
      find('[data-region="your-sentences"]').scrollIntoView();
    }
  });

  return show;
});
