// One request through htmx. The caller decides what to do with the answer, whatever its status.

/** Resolves with the finished XMLHttpRequest, and rejects if the server was not reached. */
export async function request(method, url, { body = "", headers = {} } = {}) {
  // htmx queues requests by their source element, so each gets its own.
  const source = document.body.appendChild(document.createElement("span"));
  const values = new FormData();
  for (const [name, value] of new URLSearchParams(body)) values.append(name, value);
  let answer;
  try {
    await htmx.ajax(method, url, {
      source,
      values,
      headers: { "X-CSRFToken": csrfToken(), ...headers },
      handler: (_, { xhr }) => (answer = xhr),
    });
  } finally {
    source.remove();
  }
  // A tunnel, a proxy or a captive portal may answer in the server's place, with any status.
  if (!answer.getResponseHeader("X-Forcesheet")) throw new Error("Not the server’s answer.");
  return answer;
}

// The cookie stays right when signing in on another tab has replaced the page's token.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;
}

// A pushed form comes without a token.
document.addEventListener(
  "formdata",
  ({ formData }) => {
    if (formData.get("csrfmiddlewaretoken") === "")
      formData.set("csrfmiddlewaretoken", csrfToken());
  },
  true,
);

/** The server's sentence for a refusal. */
export function reason(answer) {
  const plain = answer.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return plain ? answer.responseText : "The server could not take that. Try again.";
}
