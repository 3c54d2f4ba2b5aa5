// The filters live in the address, and the page is drawn from them. `page_data.py` writes the data.
const FAILURES = ["failed", "known", "missed"];
const PAGE_SIZE = 50;
const find = (selector) => document.querySelector(selector);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const form = find("#filters");
const fields = [...form.elements];
const data = JSON.parse(find("#data").textContent);
const names = findAll(".verdict h2").map((heading) => heading.textContent);
const idOfSearch = new Map(data.ids.map((id) => [id.toLowerCase(), id]));
const results = readResults();
const packs = [];
let listed = [];
let admittedKeys = new Set();
let drawnQuery = null;
let isTyping = false;

function readResults() {
  const causes = new Map(findAll(".cause").map((node) => [node.dataset.key, node.querySelector("span").textContent]));
  const kinds = data.kinds.map(([topic, point, level, profile, words]) => (
    { topic, point, level, profile, text: `${topic} ${point} ${words}`.toLowerCase() }));
  const fates = data.fates.map(([outcome, reason, cause, words]) => (
    { outcome, reason, cause, text: `${reason} ${words} ${causes.get(`cause ${cause}`) ?? ""}`.toLowerCase() }));
  let accounts = 0;
  return data.fateOfResult.flatMap((positions, index) => positions.map((position, vector) => {
    const [id, kind, fate] = [data.ids[vector], kinds[data.kindOfVector[vector]], fates[position]];
    const account = FAILURES.includes(fate.outcome) ? accounts++ : null;
    return { id, kind, fate, account, port: String(index + 1), text: `${id} ${names[index]}`.toLowerCase() };
  }));
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Other parameters stay, as a server may need them.
function addressOf(filters) {
  const query = new URLSearchParams(location.search);
  for (const { name } of fields) filters[name] ? query.set(name, filters[name]) : query.delete(name);
  return query.size ? `?${query}` : location.href.split(/[?#]/)[0];
}

const filtersOfForm = () => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
const targetOfAddress = () => document.getElementById(location.hash.slice(1));
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// Every filter but the outcome. A whole id finds that vector alone.
function within({ search, port, level, profile, rule, cause }, id) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return results.filter((result) => {
    const { kind, fate } = result;
    return (!port || result.port === port) && (!level || kind.level === level) && (!profile || kind.profile === profile)
      && (!rule || kind.topic === rule || kind.point === rule) && (!cause || fate.cause === cause)
      && (id ? result.id === id : words.every((word) => [result, kind, fate].some(({ text }) => text.includes(word))));
  });
}

function draw() {
  drawnQuery = location.search;
  const query = new URLSearchParams(drawnQuery);
  for (const field of fields) {
    const value = query.get(field.name) ?? "";
    // A link may come from another report. Its filter then matches nothing, and still shows.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    if (field.value !== value) field.value = value;
  }
  const filters = filtersOfForm();
  const id = idOfSearch.get(filters.search.trim().toLowerCase());
  const scope = within(filters, id);
  // Whoever asks for one vector wants to see it, whatever became of it.
  const outcome = filters.outcome || (id ? "all" : "");
  listed = outcome === "all" ? scope
    : (outcome ? [outcome] : FAILURES).flatMap((wanted) => scope.filter(({ fate }) => fate.outcome === wanted));
  admittedKeys = keysOf(outcome ? listed : scope);
  narrow();
  find("#status").replaceChildren(tally(filters, scope, { id, outcome }), ...(id ? fatesOf(id) : []));
  find("#list").replaceChildren();
  extendList(PAGE_SIZE);
  if (id || listed.length === 1) for (const node of findAll("#list details")) node.open = true;
}

// Profiles and readings say as much of passes as of failures, so only a chosen outcome narrows them by that.
function keysOf(overview) {
  const keys = new Set(listed.map(({ fate }) => `cause ${fate.cause}`));
  const kindsOf = (some) => new Set(some.map(({ kind }) => kind));
  for (const { topic, level } of kindsOf(listed)) keys.add(`topic ${topic}`).add(`level ${level} ${topic}`);
  for (const { profile, point } of kindsOf(overview)) keys.add(`profile ${profile}`).add(`point ${point}`);
  // Without filters, a profile shows even if the run left it out.
  if (fields.every(({ name, value }) => name === "port" || !value)) {
    for (const { value } of form.elements.profile.options) keys.add(`profile ${value}`);
  }
  return keys;
}

function narrow() {
  const [port, target] = [form.elements.port.value, targetOfAddress()];
  for (const node of findAll("[data-key]")) node.hidden = !admittedKeys.has(node.dataset.key);
  for (const node of findAll("[data-port]")) node.hidden = Boolean(port) && node.dataset.port !== port;
  for (const node of findAll("[colspan]")) node.colSpan = 1 + (port ? 1 : names.length);
  // A link to a rule has to land, even if the filters leave that rule out.
  if (target?.hidden && target.dataset.key) for (const node of [target, ...target.children]) node.hidden = false;
  for (const note of findAll(".empty")) {
    note.hidden = Boolean(note.parentNode.querySelector("[data-key]:not([hidden])"));
    for (const node of findAll("table, :scope > .quiet", note.parentNode)) node.hidden = !note.hidden;
  }
}

function tally(filters, scope, { id, outcome }) {
  const search = filters.search.trim();
  if (!scope.length) {
    return element("p", {}, within({ search }, id).length ? "No result of this run matches all these filters."
      : `Not in this run: no vector has the id or the words “${search}”. ${find("#status").dataset.extent}`);
  }
  const groups = Map.groupBy(scope, ({ fate }) => fate.outcome);
  const links = [...form.elements.outcome.options].filter(({ value }) => groups.has(value)).map(({ value }) => {
    const href = `${addressOf({ ...filters, outcome: value })}#results`;
    return element("a", { href }, `${groups.get(value).length} ${value}`);
  });
  // The id of a vector that was left out may be the start of others, whose results say nothing about it.
  const caveat = !id && /^\S+\/\S+$/.test(search) ? "No vector in this run has exactly this id, but some contain it. " : "";
  const lead = `${caveat}${outcome || listed.length ? "" : "No failure matches. "}${count(scope.length, "result")}: `;
  return element("p", {}, lead, ...links.flatMap((link) => [", ", link]).slice(1), ".");
}

function fatesOf(id) {
  const hidden = (result) => (listed.includes(result) ? "" : " The filters leave it out.");
  return results.filter((result) => result.id === id).map((result) => element("p", {},
    element("b", {}, `${names[result.port - 1]}: ${result.fate.outcome}.`), ` ${result.fate.reason}${hidden(result)}`));
}

function extendList(size) {
  const list = find("#list");
  const start = list.children.length;
  for (const result of listed.slice(start, start + size)) list.append(entry(result));
  const shown = list.children.length;
  find("#shown").textContent = listed.length ? `Showing ${shown} of ${count(listed.length, "result")}.`
    : `None is listed. ${find("#status p").textContent}`;
  find("#more").hidden = shown === listed.length;
  return list.children[start];
}

function entry({ id, kind, fate, port, account }) {
  const tone = { passed: "good", failed: "bad" }[fate.outcome] ?? "contested";
  const line = [element("b", { className: `fate ${tone}` }, fate.outcome), " ", element("code", {}, id),
    ` (${kind.level}) ${names[port - 1]}`, element("span", { className: "reason" }, fate.reason)];
  if (account === null) return element("div", { className: "result", tabIndex: -1 }, element("p", {}, ...line));
  const node = element("details", { className: "result" }, element("summary", {}, ...line));
  // An account is our own markup, in which the template has escaped all that came from a port or a file.
  node.addEventListener("toggle", async () => node.insertAdjacentHTML("beforeend", await accountAt(account)), { once: true });
  return node;
}

async function accountAt(position) {
  const number = Math.floor(position / data.packSize);
  packs[number] ??= unpack(data.packs[number]);
  return (await packs[number])[position % data.packSize];
}

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function showTarget() {
  const target = targetOfAddress();
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  // Back undoes a search as a whole, not letter by letter.
  const goesOn = isTyping && target.name === "search";
  history[goesOn ? "replaceState" : "pushState"](null, "", addressOf(filtersOfForm()));
  isTyping = target.name === "search";
  draw();
});
form.addEventListener("change", () => { isTyping = false; });

// A link that sets filters would work as it is, but would load the page again.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  history.pushState(null, "", addressOf(Object.fromEntries(new URLSearchParams(link.search))) + link.hash);
  isTyping = false;
  draw();
  showTarget();
});

find("#more").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  const first = extendList(target.value === "all" ? Infinity : PAGE_SIZE);
  (first.querySelector("summary") ?? first).focus();
});

// After a jump to a rule and back, the list is still as it was left.
addEventListener("popstate", () => {
  isTyping = false;
  const wasHidden = targetOfAddress()?.hidden;
  if (location.search === drawnQuery) narrow();
  else draw();
  if (wasHidden) showTarget();
});

draw();
