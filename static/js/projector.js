// Nobody scrolls a projector. What is too long for its place is set smaller and, if it is too long
// still, shown a page at a time. The stylesheet makes the pages, as columns out of sight.

const SMALLEST = 0.7;
const STEP = 0.05;
const PAGE_FOR = 8000;

const places = [...document.querySelectorAll(".turns")].map((frame) => ({
  frame,
  sheet: frame.firstElementChild,
  page: 0,
  since: Date.now(),
}));

const strideOf = (sheet) =>
  sheet.getBoundingClientRect().width + parseFloat(getComputedStyle(sheet).columnGap);
const pagesOf = (sheet) => Math.max(1, Math.ceil(sheet.scrollWidth / strideOf(sheet) - 0.05));

function show(place, page) {
  const { frame, sheet } = place;
  const pages = pagesOf(sheet);
  if (page !== place.page) place.since = Date.now();
  place.page = page < pages ? page : 0;
  sheet.scrollLeft = place.page * strideOf(sheet);
  frame.dataset.uiPage = pages > 1 ? `${place.page + 1} of ${pages}` : "";
}

function fit() {
  for (const place of places) place.size = 1;
  // Neighbours share their room, so they shrink together.
  for (let long = places; long.length; ) {
    for (const { frame, size } of long) frame.style.setProperty("--fit", size);
    long = places.filter(({ sheet, size }) => size > SMALLEST + STEP / 2 && pagesOf(sheet) > 1);
    for (const place of long) place.size -= STEP;
  }
  for (const place of places) {
    // News is at the top, so go back there for it. A ballot or a changed number isn't news.
    const lead = place.sheet.querySelector(".card > header, .row, .headline")?.textContent;
    if (lead !== place.lead) Object.assign(place, { lead, page: 0, since: Date.now() });
    show(place, place.page);
  }
}

function turn() {
  for (const place of places) if (Date.now() - place.since >= PAGE_FOR) show(place, place.page + 1);
}

document.addEventListener("pushed", fit);
document.fonts.addEventListener("loadingdone", fit);
// The offline warning takes room from the rest.
new ResizeObserver(fit).observe(document.querySelector(".offline"));
addEventListener("resize", fit);
setInterval(turn, 500);
fit();
