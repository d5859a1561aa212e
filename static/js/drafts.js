// Paragraphs typed into a dialog outlast Escape, a closed tab and a refusal. They come back, with
// the choices made beside them, when the same button opens it again.

import { restore, written } from "./dialog-fields.js";
import { shelf } from "./kept.js";

const dialog = document.getElementById("dialog");
const drafts = shelf("draft");

export const forgetDraft = (key) => drafts.remove(key);

/** `key` is the address that opened the dialog. */
export function keepDraft(key, fields = written()) {
  if (fields.length) drafts.put({ key, fields, at: Date.now() });
  else forgetDraft(key);
}

export function restoreDraft(key) {
  if (restore(drafts.get(key)?.fields ?? [])) dialog.querySelector("#dialog-draft").hidden = false;
}
