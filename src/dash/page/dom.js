export const find = (selector, within = document) => within.querySelector(selector);

/** The only way that this page makes content. Strings become text nodes, so nothing is ever parsed as markup. */
export function h(tag, { style, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  element.append(...children);
  return element;
}

export const empty = (text) => h("p", { className: "empty" }, text);
export const tag = (text, tone = text) => h("span", { className: `tag ${tone}` }, text);
export const facts = (pairs) => h("dl", {}, ...pairs.flatMap(([name, text]) => [h("dt", {}, name), h("dd", {}, text)]));

/** Shows `text` in the element, or hides the element when there is none. */
export function say(selector, text) {
  Object.assign(find(selector), { textContent: text ?? "", hidden: !text });
}
