// Builds the page. Strings become text, never HTML.

export const byId = (id) => document.getElementById(id);

export const dialogBox = /** @type {HTMLDialogElement} */ (byId("dialog"));
export const queueBox = /** @type {HTMLDetailsElement} */ (byId("queue-box"));
export const filters = /** @type {HTMLFormElement} */ (byId("filters"));

/** Typed as a field, since it usually is one. A caller checks for whatever else it needs. */
export const focused = () => /** @type {HTMLInputElement} */ (document.activeElement);

/** `tag` may have classes, as in "div.note.remark". Children that are null or false are left out. */
export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes.filter(Boolean));
  fill(made, children);
  return made;
}

export function fill(parent, ...children) {
  const pieces = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) pieces.append(child);
  }
  parent.replaceChildren(pieces);
}

/** What stands between backticks is code. */
export function prose(text) {
  return text.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));
}

export const rounded = (points) => Math.round(points * 100) / 100;

export const signed = (points) => (points > 0 ? `+${points}` : `\u2212${-points}`);
