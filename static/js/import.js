// The import form sends itself. This covers what the server cannot answer.

const form = document.getElementById("import");
const preview = document.getElementById("preview");
const box = form.elements.file;

function complain(text) {
  const note = Object.assign(document.createElement("p"), { textContent: text, role: "alert" });
  note.className = "note note--error";
  // The preview's button stays, so that a retry carries the same request key.
  preview.querySelector(".note--error")?.remove();
  preview.prepend(note);
  note.scrollIntoView({ block: "nearest" });
}

// Choices made for the last files must not travel with these.
box.addEventListener("change", () => preview.replaceChildren());

// Ticking a line sends nothing: the files would go over the network again each time.
form.addEventListener("change", ({ target }) => {
  if (target.name) target.dispatchEvent(new Event("choice", { bubbles: true }));
});

// Two fields, since a form may have only so many.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  for (const [name, state] of [
    ["decline", ":not(:checked)"],
    ["accept", ":checked"],
  ]) {
    const lines = preview.querySelectorAll(`[data-${name}]${state}`);
    detail.parameters[name] = [...lines].map((line) => line.dataset[name]).join(" ");
  }
  preview.querySelector(".note--error")?.remove();
});

// On a phone the preview starts below the fold.
form.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig.triggeringEvent.target === box) preview.scrollIntoView();
});

form.addEventListener("htmx:beforeRequest", (event) => {
  const large = [...box.files].find((file) => file.size > Number(form.dataset.mostBytes));
  if (large) complain(`${large.name} is too large. A file can be at most ${form.dataset.limit}.`);
  if (large || !box.files.length) event.preventDefault();
});

// A browser sends no change for the same file again, even if it has been mended since.
box.addEventListener("click", () => {
  box.value = "";
  preview.replaceChildren();
});

form.addEventListener("htmx:responseError", ({ detail }) => complain(detail.xhr.responseText));
for (const type of ["htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(type, () =>
    complain("The file did not get through. Check the connection, then choose it again."),
  );
}
