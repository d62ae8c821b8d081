// The tree of a search, as lists that open.

/**
 * A branch's children are made only when it is opened, since there may be thousands in all.
 * @param {Branch} branch
 * @returns {HTMLElement}
 */
function treeItem(branch) {
  const kind = branch.isCut ? "cut" : branch.isBest ? "best" : "";
  const words = [
    make("b", {}, `${branch.name}: ${branch.value > 0 ? "+" : ""}${branch.value}`),
    ...(kind ? [" ", make("mark", {}, kind)] : []),
    " ",
    make("small", {}, branch.why),
  ];
  if (branch.children.length === 0) return make("li", { class: kind }, ...words);
  const details = make("details", {}, make("summary", {}, ...words));
  const fill = () => details.append(make("ul", {}, ...branch.children.map(treeItem)));
  details.addEventListener("toggle", fill, { once: true });
  return make("li", { class: kind }, details);
}

/** @param {Scene} scene */
function drawTree(scene) {
  if (!part("search").hasAttribute("open")) return;
  /** @type {{summary: string, root: Branch}} */
  const { summary, root } = ask({ ask: "tree", scene, depth: Number(control("depth").value) });
  write("search-summary", summary);
  part("tree").replaceChildren(treeItem(root));
  part("tree").querySelector("details")?.setAttribute("open", "");
}
