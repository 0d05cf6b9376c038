// A second device keeps copies, since the server's disk may die with it.
const EVERY = 5 * 60_000;
const wanted = `keep-backups-${document.body.dataset.seat}`;
let last = { phase: null, at: 0 };

function check() {
  const box = document.getElementById("keep-backups");
  if (!box) return;
  box.checked = wanted in localStorage;
  const { phase } = document.getElementById("clock").dataset;
  if (!box.checked || !document.querySelector(".offline").hidden) return;
  if (phase === last.phase && Date.now() - last.at < EVERY) return;
  last = { phase, at: Date.now() };
  Object.assign(document.createElement("a"), { href: "backup/", download: "" }).click();
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "keep-backups") return;
  if (target.checked) localStorage[wanted] = "yes";
  else localStorage.removeItem(wanted);
  check();
});
document.addEventListener("pushed", check);
setInterval(check, 10_000);
