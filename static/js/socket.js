// Listens for what changed, and catches up after any gap.

import { refetch, setSocketDown } from "./outbox.js";

const { campaign, follows } = document.body.dataset;
const REMOVED = 4403;
// The server pings about every 25 seconds; a phone that slept may hold a socket that is dead.
const SILENCE = 60000;
const LONGEST_WAIT = 10000;
let socket;
let timer;
let failures = 0;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function concernsThisPage(news) {
  if (news.all) return true;
  if (follows === "all") return !news.ping;
  return news.characters?.includes(Number(follows));
}

function connect() {
  drop();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/live/${campaign}`);
  after(LONGEST_WAIT, lost);
  socket.onopen = () => {
    failures = 0;
    after(SILENCE, connect);
    setSocketDown(false);
    refetch();
    document.documentElement.dataset.connected = "";
  };
  socket.onmessage = ({ data }) => {
    after(SILENCE, connect);
    const news = JSON.parse(data);
    if (concernsThisPage(news)) refetch(news);
  };
  socket.onclose = ({ code }) => (code === REMOVED ? location.assign("/") : lost());
}

function drop() {
  delete document.documentElement.dataset.connected;
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
}

function lost() {
  drop();
  setSocketDown(true);
  after(Math.min(500 * 2 ** failures++, LONGEST_WAIT), connect);
}

if (campaign) {
  connect();
  addEventListener("online", connect);
  addEventListener("offline", lost);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
