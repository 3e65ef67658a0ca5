// Every page works without this script. It adds search as you type, keys, and care for unsaved text.
"use strict";

const PAUSE_MS = 120;
const search = document.getElementById("search");
const chooser = document.getElementById("chooser");
const editor = document.getElementById("editor");
let typing;
let running;

function addressOf(form) {
  const given = [...new FormData(form)].filter(([, value]) => value !== "");
  return `${form.getAttribute("action")}?${new URLSearchParams(given)}`;
}

function replace(selector, page) {
  document.querySelector(selector).replaceWith(page.querySelector(selector));
}

/** Shows the page that the form would lead to, without taking the focus from it. */
async function preview(form) {
  running?.abort();
  running = new AbortController();
  const address = addressOf(form);
  let page;
  try {
    const response = await fetch(address, { signal: running.signal });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch (failure) {
    if (failure.name !== "AbortError") report("The studio is not running. Start it again, and open its new address.");
    return;
  }
  const results = page.getElementById("results");
  if (!results) {
    report(page.querySelector("main p")?.textContent ?? "The search failed.");
    return;
  }
  document.getElementById("trouble")?.remove();
  if (location.pathname === form.getAttribute("action")) {
    replace("#results", page);
    history.replaceState(history.state, "", address);
  } else {
    history.replaceState({ swapped: true }, "");
    history.pushState({ swapped: true }, "", address);
    replace("main", page);
    replace("nav.side", page);
  }
  document.title = page.title;
  document.getElementById("announcer").textContent = results.dataset.announce;
}

function report(message) {
  document.getElementById("trouble")?.remove();
  const banner = Object.assign(document.createElement("p"), { id: "trouble", className: "banner bad", role: "alert" });
  banner.textContent = message;
  document.querySelector("main").prepend(banner);
}

function previewSoon(event) {
  const form = event.target.form;
  // Results must not take the place of a form that is being filled in, nor follow a word that an IME is composing.
  if (!form || event.isComposing || !(form === chooser || (form === search && !editor))) return;
  // The buttons on show would still make a link of the relation chosen before.
  if (event.target.name === "relation") document.getElementById("results").inert = true;
  clearTimeout(typing);
  typing = setTimeout(preview, PAUSE_MS, form);
}

document.addEventListener("input", previewSoon);
document.addEventListener("compositionend", previewSoon);
addEventListener("popstate", (event) => event.state?.swapped && location.reload());

document.addEventListener("keydown", (event) => {
  if (event.isComposing || !search) return;
  const target = event.target;
  const modified = event.ctrlKey || event.metaKey;
  if (event.key === "/" && !modified && !target.matches("input, textarea, select")) {
    event.preventDefault();
    search.elements.q.focus();
    search.elements.q.select();
  } else if (event.key === "Enter" && modified && editor && target.form === editor) {
    event.preventDefault();
    editor.requestSubmit();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const stops = [(chooser ?? search).elements.q, ...document.querySelectorAll("#results .title")];
    const next = stops.includes(target) && stops[stops.indexOf(target) + (event.key === "ArrowDown" ? 1 : -1)];
    if (next) {
      event.preventDefault();
      next.focus();
    }
  }
});

if (editor) {
  let unsaved = "unsaved" in editor.dataset;
  editor.addEventListener("input", () => (unsaved = true));
  editor.addEventListener("submit", () => (unsaved = false));
  editor.querySelector("[data-discards]").addEventListener("click", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  // Limits count code points, which maxlength does not.
  for (const field of editor.querySelectorAll("[data-limit]")) {
    const counter = Object.assign(document.createElement("span"), { className: "counter", ariaHidden: "true" });
    const count = () => {
      const length = [...field.value].length;
      counter.textContent = `${length} / ${field.dataset.limit}`;
      counter.classList.toggle("over", length > Number(field.dataset.limit));
    };
    field.before(counter);
    field.addEventListener("input", count);
    count();
  }
}
