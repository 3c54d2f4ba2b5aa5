const form = document.querySelector("form");
const entries = [...document.querySelectorAll("[data-level]")].map((node) => [node, node.textContent.toLowerCase()]);

function filter() {
  const { search, level, port, failing, unexpected } = form.elements;
  const wanted = { level: level.value, port: port.value, failing: failing.checked && "1", unexpected: unexpected.checked && "1" };
  for (const [node, text] of entries) {
    const fits = Object.entries(node.dataset).every(([key, value]) => !wanted[key] || wanted[key] === value);
    node.hidden = !fits || !text.includes(search.value.trim().toLowerCase());
  }
  document.querySelector("#shown").textContent = `${document.querySelectorAll("details[data-level]:not([hidden])").length} shown.`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
