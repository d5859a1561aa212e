// An upload's progress, and what the server cannot say for itself.

const form = document.getElementById("upload");
const report = document.getElementById("report");
const progress = document.getElementById("progress");
const fault = document.getElementById("catalogue-fault");

function complain(text) {
  const note = Object.assign(document.createElement("p"), { textContent: text });
  note.className = "note note--error";
  report.replaceChildren(note);
}

function show(text, fraction) {
  const [label, bar] = progress.children;
  label.textContent = text;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

function busy(is) {
  progress.hidden = !is;
  form.querySelector("button").disabled = is;
}

// `fetch` cannot report how much it has sent.
function send() {
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) =>
    show(`Sending: ${Math.floor((100 * loaded) / total)}%`, loaded / total);
  request.upload.onload = () => show("Reading the entries…");
  request.onloadend = () => {
    busy(false);
    if (request.getResponseHeader("X-Report")) report.innerHTML = request.responseText;
    else if (request.getResponseHeader("Content-Type")?.startsWith("text/plain"))
      complain(request.responseText);
    else complain("The file did not get through. Check the connection, then upload it again.");
    report.scrollIntoView({ block: "nearest" });
  };
  request.open("POST", form.action);
  request.setRequestHeader("HX-Request", "true");
  request.send(new FormData(form));
  report.replaceChildren();
  show("Sending: 0%", 0);
  busy(true);
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const [file] = form.elements.file.files;
  if (file.size <= Number(form.dataset.mostBytes)) return send();
  complain(`${file.name} is past the limit of ${form.dataset.limit}. Zip it without its pictures.`);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const wasReplaced = detail.xhr.readyState === XMLHttpRequest.UNSENT;
  if (!fault || wasReplaced) return;
  fault.hidden = Boolean(detail.successful);
  fault.textContent = "The catalogue could not be read. Check the connection, then try again.";
});
