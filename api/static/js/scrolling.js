// A game's page scrolls inside `main`, whose place a browser keeps neither for Back nor for a redraw.
const scroller = document.querySelector(".scroller");

export function keepPlaceForBack() {
  if (!scroller) {
    return;
  }
  const { scrolled, unfolded } = history.state ?? {};
  for (const fold of unfolded ? folds() : []) {
    fold.open = unfolded.includes(headingOf(fold));
  }
  if (scrolled) {
    scroller.scrollTop = scrolled;
  }
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")) {
      const unfolded = folds().filter((fold) => fold.open).map(headingOf);
      history.replaceState({ ...history.state, scrolled: scroller.scrollTop, unfolded }, "");
    }
  });
}

function folds() {
  return [...scroller.querySelectorAll(".fold")];
}

function headingOf(fold) {
  return fold.firstElementChild.textContent;
}

// Gives a function for afterwards, which puts the line that was being read back where it was.
export function holdLineInView() {
  const lines = scroller?.scrollTop ? [...scroller.querySelectorAll(".entries a")] : [];
  const line = lines.find((each) => top(each) >= top(scroller) && !each.closest("nav"));
  const was = line && top(line);
  return () => {
    const same = line && twinOf(line, scroller);
    if (same) {
      scroller.scrollTop += top(same) - was;
    }
  };
}

export function twinOf(link, within) {
  const address = link.getAttribute("href");
  return address && within.querySelector(`[href="${CSS.escape(address)}"]`);
}

function top(element) {
  return element.getBoundingClientRect().top;
}
