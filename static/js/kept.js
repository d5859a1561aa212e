// What this browser keeps for the signed-in account, across tabs and restarts. Each record has a
// storage key of its own, so two tabs never overwrite each other's.

const { user } = document.body.dataset;
const prefix = (kind, account = user) => `forcesheet:${account}:${kind}`;
const names = (kind, account) =>
  Object.keys(localStorage).filter((name) => name.startsWith(prefix(kind, account)));

/** Records that have a `key`, and are listed in the order of their `at`. */
export function shelf(kind) {
  const name = (key) => prefix(`${kind}:${key}`);
  return {
    get: (key) => JSON.parse(localStorage.getItem(name(key))),
    put: (record) => localStorage.setItem(name(record.key), JSON.stringify(record)),
    remove: (key) => localStorage.removeItem(name(key)),
    all: () =>
      names(`${kind}:`)
        .map((one) => JSON.parse(localStorage.getItem(one)))
        .filter(Boolean)
        .sort((one, other) => one.at - other.at),
  };
}

export const changes = shelf("change");
export const refusals = shelf("refusal");
export const drafts = shelf("draft");
export const ticks = shelf("tick");

export function forgetAll(account) {
  for (const name of names("", account)) localStorage.removeItem(name);
}
