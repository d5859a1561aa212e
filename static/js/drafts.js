// Paragraphs typed into a dialog outlast Escape, a closed tab and a refusal. They come back, with
// the choices made beside them, when the same button opens it again.

import { restore, written } from "./dialog-fields.js";
import { drafts } from "./kept.js";

const dialog = document.getElementById("dialog");

export const forgetDraft = (key) => drafts.remove(key);

/** `key` is the address that opened the dialog. */
export function draftOf(key) {
  const fields = written();
  if (fields.length) return { key, fields, at: Date.now() };
}

export function keepDraft(key) {
  const draft = draftOf(key);
  if (draft) drafts.put(draft);
  else forgetDraft(key);
}

export function restoreDraft(key) {
  if (restore(drafts.get(key)?.fields ?? [])) dialog.querySelector("#dialog-draft").hidden = false;
}
