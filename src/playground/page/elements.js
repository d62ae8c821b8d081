// Finding and making elements. Text always goes in as text.

/** @param {string} id */
function part(id) {
  return document.getElementById(id);
}

/**
 * A part that has a value, or can be disabled.
 * @param {string} id
 */
function control(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A screen reader reads out a live part whenever it is written to, so only changes are written.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}
