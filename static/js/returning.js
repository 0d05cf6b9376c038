// For a page whose seat an undo has taken away: opens it again as soon as the seat is back.

const ASK_EVERY = 2000;

setInterval(async () => {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 3 * ASK_EVERY);
  const asking = { method: "HEAD", cache: "no-store", signal: timeout.signal };
  const response = await fetch(location.pathname, asking).catch(() => null);
  if (response?.ok) location.reload();
}, ASK_EVERY);
