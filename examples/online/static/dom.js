// Small helpers for building the page. Text always goes in as text nodes, never as markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export function icon(name, className = "") {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("class", `icon ${className}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

// A screen reader would announce a live region again, even for the same words.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Gives `parent` one child for each item. A child whose key is still there is kept, and with it the focus
// and any click that is under way.
export function sync(parent, items, keyOf, make, update = () => {}) {
  const counts = new Map();
  const keys = items.map(keyOf).map((key) => `${key}#${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)}`);
  for (const child of [...parent.children]) if (!keys.includes(child.dataset.key)) child.remove();
  const kept = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  items.forEach((item, place) => {
    const child = kept.get(keys[place]) ?? make(item);
    child.dataset.key = keys[place];
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    update(child, item);
  });
}

const countdowns = new Map();

// Keeps `words(secondsLeft)` in the node. With `seconds` null it is empty.
export function countDown(node, seconds, words) {
  clearTimeout(countdowns.get(node));
  node.textContent = seconds === null ? "" : words(Math.ceil(seconds));
  if (seconds > 0) countdowns.set(node, setTimeout(countDown, 1000, node, Math.max(0, seconds - 1), words));
}

let toastTimer;

export function toast(text) {
  $("toast").hidden = false;
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, 3000 + 40 * text.length);
}

export function hideToast() {
  $("toast").hidden = true;
}

export const listed = (names) => new Intl.ListFormat("en").format(names);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
