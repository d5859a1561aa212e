// An iPhone's Home Screen app shows a download over the page, with no way back. There, a file goes
// to the share sheet instead. Elsewhere a link's `download` attribute is enough.

import { dismiss, showText } from "./toast.js";

const fetched = new WeakMap();

function nameOf(answer) {
  const disposition = answer.headers.get("Content-Disposition");
  const encoded = disposition.match(/filename\*=utf-8''(.+)/)?.[1];
  return encoded ? decodeURIComponent(encoded) : disposition.match(/filename="(.+)"/)[1];
}

async function fileAt(url) {
  // With this header, a refusal is a sentence.
  const answer = await fetch(url, { headers: { "HX-Request": "true" } });
  if (answer.headers.has("X-Forcesheet") && !answer.ok) return showText(await answer.text());
  const content = await answer.blob();
  return new File([content], nameOf(answer), { type: content.type.split(";")[0] });
}

async function share(link) {
  // Plain HTTP has no share sheet.
  if (!navigator.share)
    return showText(`The Home Screen app cannot save this. Open it in Safari: ${link.href}`);
  let file = fetched.get(link);
  fetched.delete(link);
  try {
    if (!file) showText("Fetching the file…", "success");
    file ??= await fileAt(link.href);
    if (!file) return;
    dismiss();
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    if (name === "AbortError") return;
    if (name !== "NotAllowedError") return showText("The file did not get through. Try again.");
    // The sheet opens only soon after a tap.
    fetched.set(link, file);
    showText("The file is ready. Tap the button again to save it.", "success");
  }
}

document.addEventListener("click", (event) => {
  const link = navigator.standalone && event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  share(link);
});
