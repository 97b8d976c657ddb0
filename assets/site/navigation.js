// Follows the address: shows its page, opens the way to its anchor, and hands its state to the widgets.
(() => {
  const started = new Map();

  function chooseTab(tabs, index) {
    for (const [i, tab] of tabs.querySelectorAll(":scope > .tab").entries()) {
      tab.classList.toggle("chosen", i === index);
    }
    for (const control of tabs.querySelectorAll(":scope > .chooser > :is(button, select)")) {
      if (control.matches("select")) control.value = index;
      else control.setAttribute("aria-pressed", Number(control.value) === index);
    }
  }

  function reveal(target) {
    for (let element = target; element; element = element.parentElement) {
      if (element.matches("details")) element.open = true;
      if (element.matches(".tab")) {
        const tabs = element.parentElement;
        chooseTab(tabs, [...tabs.querySelectorAll(":scope > .tab")].indexOf(element));
      }
    }
    target.scrollIntoView();
  }

  async function startWidget(root) {
    root.replaceChildren();
    return Corral.widgets.get(root.dataset.widget)(root);
  }

  async function showState(root, state) {
    try {
      if (!started.has(root)) started.set(root, startWidget(root));
      await (await started.get(root))?.(state);
    } catch (error) {
      started.delete(root);
      const textContent = `This part could not be shown: ${error.message}.`;
      root.replaceChildren(Object.assign(document.createElement("p"), { className: "failure", textContent }));
      console.error(error);
    }
  }

  function markInMenu(link) {
    const side = document.querySelector(".side");
    side.querySelector("[aria-current]")?.removeAttribute("aria-current");
    side.querySelector("[aria-expanded]").ariaExpanded = false;
    if (!link) return;
    link.ariaCurrent = "page";
    link.closest("details")?.setAttribute("open", "");
    const below = link.getBoundingClientRect().bottom - side.clientHeight;
    if (below > 0) side.scrollTop += below + side.clientHeight / 2;
  }

  // Shows one page of the single file.
  function showPage(name) {
    const shown = document.querySelector("article.shown");
    const named = name && document.querySelector(`article#${CSS.escape(name)}`);
    const article = named || (name && shown) || document.querySelector("article");
    if (article !== shown) {
      shown?.classList.remove("shown");
      article.classList.add("shown");
      document.title = article.dataset.title;
      if (shown) document.querySelector("main").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    markInMenu(document.querySelector(`.side nav a[href="#${article.id}"]`));
    return article;
  }

  function follow() {
    const hash = location.hash.slice(1);
    const [name, ...rest] = hash.split("/");
    const article = Corral.single ? showPage(name) : document.querySelector("article");
    const fragment = Corral.single ? rest.join("/") : hash;
    const target = hash && document.getElementById(hash);
    const left = history.state?.leftAt;
    if (target === article || left) requestAnimationFrame(() => scrollTo(0, left ?? 0));
    else if (target) reveal(target);
    const state = fragment.includes("=") ? fragment : "";
    for (const root of article.querySelectorAll("[data-widget]")) {
      // A jump to an anchor leaves a widget as it is.
      if (!target || target === article || !started.has(root)) showState(root, new URLSearchParams(state));
    }
  }

  function filterMenu(input) {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const item of input.nextElementSibling.children) {
      item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    }
  }

  addEventListener("click", (event) => {
    const control = event.target.closest("button, a");
    if (control?.matches(".masthead button")) control.ariaExpanded = control.ariaExpanded !== "true";
    else if (control?.matches(".tabs > .chooser > button")) chooseTab(control.closest(".tabs"), Number(control.value));
    else if (control?.matches('[href^="#_file/"]')) {
      event.preventDefault();
      Corral.savePacked(control.hash.slice("#_file/".length));
    } else if (control?.href === location.href && location.hash) {
      history.replaceState(null, "");
      follow();
    } else if (Corral.single && control?.matches("a")) {
      history.replaceState({ leftAt: scrollY }, ""); // for Back, as the browser cannot scroll a hidden page
    }
  });

  addEventListener("input", ({ target }) => {
    if (target.matches(".tabs > .chooser > select")) chooseTab(target.closest(".tabs"), Number(target.value));
    else if (target.matches(".side input")) filterMenu(target);
  });

  Corral.ready.then(() => {
    addEventListener("hashchange", follow);
    if (!Corral.single) markInMenu(document.querySelector(".side [aria-current]"));
    follow();
  });
})();
