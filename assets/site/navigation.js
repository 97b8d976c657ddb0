// Follows the address: shows its page, its tabs and folds, and the state of its widget, and opens the way to its anchor.
(() => {
  const { view } = Corral;
  const started = new Map();

  function chooseTab(tab) {
    const all = [...tab.parentElement.querySelectorAll(":scope > .tab")];
    for (const other of all) other.classList.toggle("chosen", other === tab);
    for (const control of tab.parentElement.querySelectorAll(":scope > .chooser > :is(button, select)")) {
      if (control.matches("select")) control.value = all.indexOf(tab);
      else control.setAttribute("aria-pressed", all[control.value] === tab);
    }
  }

  function chooseBy(control) {
    const tab = control.closest(".tabs").querySelectorAll(":scope > .tab")[control.value];
    chooseTab(tab);
    view.record(tab);
  }

  function openTheWayTo(target) {
    for (let element = target; element; element = element.parentElement) {
      if (element.matches("details")) element.open = true;
      if (element.matches(".tab")) chooseTab(element);
    }
  }

  function showTabsAndFolds(article, params) {
    for (const tab of article.querySelectorAll(".chooser + .tab:not(.chosen)")) chooseTab(tab);
    const open = params.getAll("open");
    for (const fold of article.querySelectorAll("details[id]")) fold.open = open.includes(view.anchorOf(fold));
    for (const tab of params.getAll("tab").map(view.elementAt)) {
      if (tab?.matches(".tab")) chooseTab(tab);
    }
    openTheWayTo(view.elementAt(params.get("at")));
  }

  // Marks the rows that a link names, in the tables at its anchor, or the one example of a gallery.
  function markRows(article, params) {
    for (const marked of article.querySelectorAll(".named")) marked.classList.remove("named");
    const target = view.elementAt(params.get("at"));
    if (target?.matches(".card")) target.classList.add("named");
    if (!params.has("row")) return;
    for (const name of (target ?? article).querySelectorAll('th[scope="row"]')) {
      if (params.getAll("row").includes(name.firstChild.textContent.trim())) name.parentElement.classList.add("named");
    }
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
      view.shownStates.delete(root.closest("article"));
      const textContent = `This part could not be shown: ${error.message}.`;
      root.replaceChildren(Object.assign(document.createElement("p"), { className: "failure", textContent }));
      console.error(error);
    }
  }

  function showWidgets(article, state) {
    if (view.shownStates.get(article) === state.toString()) return undefined;
    view.shownStates.set(article, state.toString());
    return Promise.all([...article.querySelectorAll("[data-widget]")].map((root) => showState(root, state)));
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
    const shown = view.article();
    const named = name && document.querySelector(`article#${CSS.escape(name)}`);
    const article = named || (name && shown) || document.querySelector("article");
    if (article !== shown) {
      shown?.classList.remove("shown");
      article.classList.add("shown");
      document.title = article.dataset.title;
      if (shown) document.querySelector("main").focus({ preventScroll: true });
    }
    markInMenu(document.querySelector(`.side nav a[href="#${article.id}"]`));
  }

  // Scrolls to what an address names, when the reader has not been there before.
  function scrollAfresh(article, params) {
    const target = view.elementAt(params.get("at"));
    if (target) {
      // A tab is shown with the buttons that choose it.
      const opensTab = target.matches(".tab, .tab-title + *");
      (opensTab ? target.closest(".tabs") : target).scrollIntoView();
    } else {
      scrollTo(0, 0);
      const widget = view.widgetState(params).toString() && article.querySelector("[data-widget]");
      if (widget && widget.getBoundingClientRect().top > innerHeight / 2) widget.scrollIntoView();
    }
    const row = [...article.querySelectorAll("tr.named")].find((row) => row.offsetHeight > 0);
    if (row?.getBoundingClientRect().bottom > innerHeight * 0.9) row.scrollIntoView({ block: "center" });
  }

  function follow() {
    const { page, params } = view.parse();
    if (Corral.single) showPage(page);
    const article = view.article();
    const build = async () => {
      showTabsAndFolds(article, params);
      markRows(article, params);
      const following = view.followers.map((follower) => follower(article, params));
      await Promise.all([...following, showWidgets(article, view.widgetState(params))]);
    };
    return view.arrive(build, () => scrollAfresh(article, params));
  }

  // Returns the anchor of a link that only moves within this page.
  function anchorWithin(link) {
    const { page, params } = view.parse(link.hash);
    const samePage = link.href.split("#")[0] === location.href.split("#")[0] && page === view.article().id;
    return samePage && [...params].length === 1 && params.get("at");
  }

  function followLink(event, link) {
    if (link.matches(".skip")) {
      event.preventDefault(); // The address stays as it is.
      document.querySelector("main").focus();
    } else if (link.matches('[href^="#_file/"]')) {
      event.preventDefault();
      Corral.savePacked(link.hash.slice("#_file/".length));
    } else if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
      return;
    } else if (anchorWithin(link)) {
      event.preventDefault();
      view.jump(anchorWithin(link));
      follow();
      continueFrom(view.elementAt(anchorWithin(link)));
    } else if (link.href === location.href && location.hash) {
      history.replaceState(null, "");
      follow();
    }
  }

  // Lets the Tab key go on from an element, as it does after a jump that the browser makes.
  function continueFrom(element) {
    element?.setAttribute("tabindex", -1);
    element?.focus({ preventScroll: true });
  }

  function filterMenu(input) {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const item of input.nextElementSibling.children) {
      item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    }
  }

  addEventListener("click", (event) => {
    const control = event.target.closest("button, a[href], summary");
    if (!control || event.defaultPrevented) return;
    if (control.matches(".masthead button")) {
      control.ariaExpanded = control.ariaExpanded !== "true";
    } else if (control.matches(".tabs > .chooser > button")) {
      chooseBy(control);
    } else if (control.matches("article details[id] > summary")) {
      event.preventDefault();
      const fold = control.parentElement;
      fold.open = !fold.open;
      view.record(fold.open ? fold : fold.parentElement);
    } else if (control.matches("a")) {
      followLink(event, control);
    }
  });

  addEventListener("input", ({ target }) => {
    if (target.matches(".tabs > .chooser > select")) chooseBy(target);
    else if (target.matches(".side input")) filterMenu(target);
  });

  Corral.ready.then(() => {
    addEventListener("hashchange", follow);
    if (!Corral.single) markInMenu(document.querySelector(".side [aria-current]"));
    follow();
  });
})();
