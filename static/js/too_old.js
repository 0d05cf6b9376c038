// Says so when this browser is too old for the rest. It must run in any, so it is written as in 1999.
(function () {
  // :has() was the last to arrive of all that the pages and htmx use.
  var hasHas = window.CSS && CSS.supports && CSS.supports("selector(:has(a))");
  if (hasHas && window.HTMLDialogElement && window.reportError) return;

  var warning = document.createElement("p");
  warning.setAttribute("role", "alert");
  warning.style.cssText = "margin: 0; padding: 16px; background: #ffc857; color: #000";
  warning.appendChild(
    document.createTextNode(
      "This browser is too old for the game, and its buttons may not work. " +
        "Update it, or borrow another device: your badge works on any. " +
        "It takes iOS or Safari 15.4, Chrome 105 or Firefox 121, or anything newer."
    )
  );
  document.body.insertBefore(warning, document.body.firstChild);
})();
