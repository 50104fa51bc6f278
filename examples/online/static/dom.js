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

// Gives a select these [value, label] pairs. What was picked stays picked, if it is still among them.
export function offer(select, pairs, usual) {
  const picked = select.options.length ? select.value : usual;
  select.replaceChildren(...pairs.map(([value, label]) => new Option(label, value, false, String(value) === picked)));
}

// A screen reader would announce a live region again, even for the same words.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Gives `parent` one child for each item. A child whose key is still there is kept, and with it the focus
// and any click that is under way. Another language makes them all anew.
export function sync(parent, items, keyOf, make, update = () => {}) {
  const counts = new Map();
  const keys = items.map((item) => keyOf(item)).map((key) => `${document.documentElement.lang} ${key}#${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)}`);
  for (const child of [...parent.children]) if (!keys.includes(child.dataset.key)) child.remove();
  const kept = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  items.forEach((item, place) => {
    const child = kept.get(keys[place]) ?? make(item);
    child.dataset.key = keys[place];
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    update(child, item);
  });
}

const countdowns = new WeakMap();

// Keeps `words(secondsLeft)` in the node for as long as it is on the page. With `seconds` null it is empty.
export function countDown(node, seconds, words) {
  clearTimeout(countdowns.get(node));
  node.textContent = seconds === null ? "" : words(Math.ceil(seconds));
  if (seconds > 0) countdowns.set(node, setTimeout(() => node.isConnected && countDown(node, Math.max(0, seconds - 1), words), 1000));
}

let toastTimer;

// During play it goes under the piles, where it covers nobody's seat. An open dialog would hide it anywhere else.
export function toast(text, { stays = false } = {}) {
  const place = document.querySelector("dialog[open]") ?? ($("news").offsetParent ? $("news") : document.body);
  place.append(Object.assign($("toast"), { hidden: false, textContent: text }));
  $("toast").classList.toggle("stays", stays);
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(hideToast, 3000 + 40 * text.length);
}

export function hideToast() {
  $("toast").hidden = true;
}
