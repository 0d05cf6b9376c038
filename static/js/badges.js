// Printing replaces the old badges, so Control need no longer be warned of them.
addEventListener("afterprint", async () => {
  const form = document.getElementById("reprinted");
  // Not by submitting it: leaving the page can cancel the printing.
  if (form && (await fetch(location.href, { method: "POST", body: new FormData(form) })).ok) {
    form.remove();
  }
});
