// One phone, passed round: when the turn comes to another seat that it holds, the page is covered.

const cover = document.getElementById("passing");
let coveredFor = null;

function update() {
  const { whose, name } = document.getElementById("clock").dataset;
  if (whose === coveredFor) return;
  coveredFor = whose;
  const theirs = document.querySelector(`#menu a[href="/seat/${whose}/"]`);
  if (!theirs) return cover.close();
  for (const each of cover.querySelectorAll("[data-name]")) each.textContent = name;
  cover.querySelector("a").href = theirs.href;
  for (const each of document.querySelectorAll("dialog[open]")) each.close();
  cover.showModal();
}

document.addEventListener("pushed", update);
update();
