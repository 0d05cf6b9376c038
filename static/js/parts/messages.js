// Unread marks and dates on threads. What has been read is kept by this device alone.

const MOST_REMEMBERED = 2000;
const STORE = `threads-${document.body.dataset.for ?? document.body.dataset.seat}`;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const dialog = document.getElementById("lookup");
const sheet = document.getElementById("lookup-body");
// How far each thread on show had been read as it opened. Its marks stay until it is closed.
const opened = new Map();
let shownInDialog = "";

// By thread, the time of the last post that was read. Anything up to `floor` counts as read.
// It is read afresh each time, since another tab may have added to it.
const recall = () => JSON.parse(localStorage[STORE] ?? '{ "floor": 0, "threads": {} }');
const readUpTo = ({ floor, threads }, id) => Math.max(floor, threads[id] ?? 0);

function remember(read) {
  const latest = Object.entries(read.threads).sort((a, b) => a[1] - b[1]);
  const forgotten = latest.splice(0, Math.max(0, latest.length - MOST_REMEMBERED));
  const floor = Math.max(read.floor, ...forgotten.map(([, at]) => at));
  localStorage[STORE] = JSON.stringify({ floor, threads: Object.fromEntries(latest) });
}

function showDates() {
  for (const element of all("time[data-posted]")) {
    const date = new Date(Number(element.dataset.posted));
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const day = date.toLocaleDateString([], { day: "numeric", month: "short", year });
    const text = `${day}, ${date.toLocaleTimeString([], { timeStyle: "short" })}`;
    if (element.textContent !== text) element.textContent = text;
  }
}

function readOpenThreads(read) {
  const onShow = all("[data-thread]").filter((each) => each.offsetParent);
  for (const id of opened.keys()) {
    if (!onShow.some((each) => each.dataset.thread === id)) opened.delete(id);
  }
  for (const thread of onShow) {
    const [id, posts] = [thread.dataset.thread, all("[data-post]", thread)];
    if (!opened.has(id)) opened.set(id, readUpTo(read, id));
    for (const post of posts) {
      const isNew = Number(post.dataset.post) > opened.get(id) && !("mine" in post.dataset);
      post.toggleAttribute("data-ui-unread", isNew);
    }
    const last = Number(posts.at(-1)?.dataset.post);
    if (document.hidden || !(last > readUpTo(read, id))) continue;
    read.threads[id] = last;
    remember(read);
  }
}

function markLists(read) {
  for (const row of all("[data-topic]")) {
    const unread = Number(row.dataset.latestPost) > readUpTo(read, row.dataset.topic);
    row.toggleAttribute("data-ui-unread", unread);
  }
  const lists = document.getElementById("thread-lists");
  const tab = lists?.closest(".tab");
  if (!tab) return;
  lists.toggleAttribute("data-urgent", lists.querySelector("[data-ui-unread]") !== null);
  // The page marks its tabs only after a push, and reading causes none.
  const link = document.querySelector(`.tabs a[href="#${tab.id.slice("tab-".length)}"]`);
  link.toggleAttribute("data-ui-urgent", tab.querySelector("[data-urgent]") !== null);
}

// The dialog keeps its scroll from one lookup to the next, and a thread is read from what is new.
function scrollToPlace() {
  const thread = sheet.querySelector("[data-thread]");
  const heading = sheet.querySelector(".correspondence");
  const place = thread ? `${thread.id} ${thread.dataset.page}` : heading?.textContent;
  const [before, now] = [shownInDialog, (dialog.open && place) || ""];
  shownInDialog = now;
  if (!now || now === before) return;
  sheet.scrollTo(0, 0);
  // Above an embedded thread are its system's own controls, which come first.
  if (!sheet.querySelector("[data-leads-thread]") || !thread) return;
  const posts = all("[data-post]", thread);
  const paged = before.startsWith(thread.id);
  const wentBack = paged && Number(before.split(" ")[1]) < Number(thread.dataset.page);
  const wanted =
    thread.querySelector("[data-sought]") ??
    thread.querySelector("[data-ui-unread]") ??
    posts.at(-1);
  const post = paged ? posts.at(wentBack ? -1 : 0) : wanted;
  if (post && post !== posts[0]) post.scrollIntoView({ block: "start" });
}

function update() {
  const read = recall();
  showDates();
  readOpenThreads(read);
  markLists(read);
  scrollToPlace();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#read-threads")) return;
  const read = recall();
  const times = all("[data-latest-post]").map((each) => Number(each.dataset.latestPost));
  remember({ ...read, floor: Math.max(read.floor, ...times) });
  update();
});
for (const event of ["pushed", "looked-up", "layered", "visibilitychange"]) {
  document.addEventListener(event, update);
}
addEventListener("hashchange", () => setTimeout(update));
addEventListener("storage", ({ key }) => key === STORE && update());
update();
