// The service worker. The server's answer always comes first; without one, a sheet opens from the
// copy that offline.js kept. The script that imports this one defines RELEASE.

const FILES = `files ${RELEASE.version}`;
const SHEETS = `sheets ${RELEASE.version}`;
// How long a copy waits for a connection that is there but does not carry.
const PATIENCE = 5000;

async function install() {
  await (await caches.open(FILES)).addAll([...RELEASE.files, RELEASE.list]);
  await skipWaiting();
}

// An earlier release's copies need scripts and styles that are gone.
async function activate() {
  for (const name of await caches.keys())
    if (name !== FILES && name !== SHEETS) await caches.delete(name);
  await clients.claim();
}

async function file(request) {
  const answer = await fetch(request).catch(() => Response.error());
  return answer.ok ? answer : ((await caches.match(request, { cacheName: FILES })) ?? answer);
}

async function page(request) {
  const { pathname } = new URL(request.url);
  const asking = fetch(request).catch(() => null);
  const copy = await caches.match(pathname, { cacheName: SHEETS });
  // A Home Screen app starts at the root, for which the list of copies stands in.
  const hasStandIn = copy || pathname === "/";
  const givingUp = new Promise((resolve) => hasStandIn && setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asking, givingUp]);
  const isOwn = answer?.headers.has("X-Forcesheet");
  if (copy && isOwn && [403, 404].includes(answer.status))
    await (await caches.open(SHEETS)).delete(pathname);
  // A redirect or a 401 may be a proxy that wants its own sign-in.
  const isSignIn = answer?.type === "opaqueredirect" || answer?.status === 401;
  if (isSignIn || (isOwn && answer.status !== 503)) return answer;
  const list = await caches.match(RELEASE.list, { cacheName: FILES });
  // The list's headers hold the content security policy.
  if (copy && list) return new Response(copy.body, { headers: list.headers });
  if (answer && (isOwn || answer.status < 500)) return answer;
  return list ?? answer ?? Response.error();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (RELEASE.files.includes(new URL(request.url).pathname)) event.respondWith(file(request));
});
