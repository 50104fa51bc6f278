// The page's words in the player's language. Each is looked up by its English, in the catalog that the menu brings.

let words = {};

const language = () => document.documentElement.lang;

// A sentence with a `count` may have a form for each of the language's plural categories.
export function t(english, details = {}) {
  const entry = words[english] || english;
  const text = typeof entry === "string" ? entry : (entry[new Intl.PluralRules(language()).select(details.count)] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => details[name] ?? placeholder);
}

export const listed = (names) => new Intl.ListFormat(language()).format(names);
export const percent = (share) => share.toLocaleString(language(), { style: "percent" });

// The texts and labels of index.html, each with its English.
const written = [...document.querySelectorAll("body :not([translate=no], noscript, kbd)")]
  .flatMap((node) => [...node.childNodes, node.getAttributeNode("aria-label"), node.getAttributeNode("placeholder")])
  .filter((node) => node?.nodeValue?.trim())
  .map((node) => [node, node.nodeValue]);

export function useCatalog(menu) {
  words = menu.words;
  document.documentElement.lang = menu.language;
  for (const [node, english] of written) node.nodeValue = english.replace(/\S(.*\S)?/, (sentence) => t(sentence));
}
