// What is wrong with the page as it is laid out now. Each check gives a list of faults.
(() => {
  // No screen has room for this without a break: a link, a receipt, or a name of forty Ws.
  const UNBREAKABLE = /[^\s-]{21,}/g;
  const SLACK_PX = 1.5;

  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const told = (element) => (element.textContent.trim() || element.outerHTML).replace(/\s+/g, " ").slice(0, 70);

  function isShown(element) {
    const isFolded = element.closest("details:not([open])") && !element.closest("summary");
    return element.getClientRects().length > 0 && !isFolded && !element.closest(".unseen");
  }

  function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (walker.currentNode.data.trim() && isShown(walker.currentNode.parentElement)) {
        yield walker.currentNode;
      }
    }
  }

  function boxesOf(node) {
    const range = document.createRange();
    range.selectNode(node);
    return [...range.getClientRects()];
  }

  function* words(nodes) {
    for (const node of nodes) {
      const text = node.data.replace(UNBREAKABLE, (run) => " ".repeat(run.length));
      for (const { 0: word, index } of text.matchAll(/[\p{L}\p{N}]+([.,\u00a0]\p{N}+)*/gu)) {
        const range = document.createRange();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        yield { word, element: node.parentElement, boxes: [...range.getClientRects()] };
      }
    }
  }

  function overlaps(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return across > SLACK_PX && down > SLACK_PX;
  }

  function isWhollyInView(element) {
    const box = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflowY !== "visible" && outer.getClientRects().length) {
        frames.push(outer.getBoundingClientRect());
      }
      if (getComputedStyle(outer).position === "fixed") {
        break;
      }
    }
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const isInside = (frame) =>
      Math.min(box.top - frame.top, frame.bottom - box.bottom, box.left - frame.left, frame.right - box.right) > -SLACK_PX;
    return frames.every(isInside) && (element.contains(onTop) || onTop?.contains(element));
  }

  function spillsOut({ element, boxes }) {
    const control = element.closest("button, .button, .chip, .players > li, .podium > li");
    const cuts = (each) => each && each !== control && (getComputedStyle(each).overflowX !== "visible" || cuts(each.parentElement));
    if (!control || cuts(element)) {
      return false;
    }
    const frame = control.getBoundingClientRect();
    return boxes.some((box) => box.left < frame.left - SLACK_PX || box.right > frame.right + SLACK_PX);
  }

  function mayBeBroken(node) {
    const boxes = boxesOf(node);
    return boxes.length > 1 || spillsOut({ element: node.parentElement, boxes });
  }

  window.layout = {
    sideways: () =>
      all("html, .scroller, .overview, .news, .sheet, #players, .moves, .dock nav")
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.tagName}.${box.className} scrolls sideways`),

    brokenWords: () =>
      [...words([...texts(document.body)].filter(mayBeBroken))]
        .filter(({ element }) => !element.closest("svg, .receipt"))
        .filter((found) => found.boxes.some((box) => box.top > found.boxes[0].top + 5) || spillsOut(found))
        .map(({ word, element }) => `“${word}” is broken in: ${told(element)}`),

    coveredNames: () =>
      all(".tabletop, .drawn, .tiles").flatMap((board) => {
        const pawns = [...board.querySelectorAll(".pawn, .on-it .token")].map((pawn) => pawn.getBoundingClientRect());
        return [...words(texts(board))]
          .filter(({ element }) => element.closest(".board .squares text, .centre, .tile .name"))
          .filter(({ element, boxes }) => {
            // The end of a name that is cut short lies outside its element, unseen.
            const near = pawns.filter((pawn) => overlaps(element.getBoundingClientRect(), pawn));
            return boxes.some((box) => near.some((pawn) => overlaps(box, pawn)));
          })
          .map(({ word }) => `a token covers “${word}”`);
      }),

    outOfView: (selector) => {
      const found = all(selector);
      const hidden = found.filter((element) => !isWhollyInView(element));
      return found.length ? hidden.map((element) => `out of view: ${told(element)}`) : [`no ${selector}`];
    },

    cutSums: () =>
      all(".cost, .cash, .changes, .big-sum, .podium .block")
        .filter((sum) => sum.scrollWidth > sum.clientWidth + SLACK_PX)
        .map((sum) => `cut short: ${told(sum)}`),

    smallTargets: () =>
      all("a:not(svg a), button, select, summary, textarea, input:not([type=hidden])")
        .filter((control) => {
          const { width, height } = (control.closest("label.chip") ?? control).getBoundingClientRect();
          return width && Math.min(width, height) < 43.5;
        })
        .map((control) => `small: ${told(control)}`),
  };
})();
