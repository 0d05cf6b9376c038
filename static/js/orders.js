// Reads from the markup what a control would send, and how to say that in words.

const FIELDS = "input[name], select[name], textarea[name]";
const ROWS = "li, article, section, details, .row, .box, .panel, dialog";
const ROW_ID = /^\w{14}$/;

export const isTick = (field) => ["checkbox", "radio"].includes(field.type);
export const fieldsIn = (form) => [...form.querySelectorAll(FIELDS)];

const isFilled = (field) =>
  field.value !== "" && !field.disabled && (!isTick(field) || field.checked);

// Inputs named "x[]" are gathered into the list x.
function inputsOf(form) {
  const fields = {};
  for (const { name, value, type, dataset } of fieldsIn(form).filter(isFilled)) {
    if (!name.endsWith("[]")) {
      fields[name] = type === "checkbox" || value;
    } else {
      const list = name.slice(0, -2);
      fields[list] ??= [];
      fields[list].push(dataset.key ? `${dataset.key}=${value}` : value);
    }
  }
  return fields;
}

// A question may quote its form's menu, the sum of its numbers, and what that leaves of data-budget.
function withSums(question, form) {
  if (!question || !form) return question;
  const numbers = [...form.querySelectorAll("input[type=number]:enabled")];
  const total = numbers.reduce((sum, input) => sum + Number(input.value), 0);
  return question
    .replaceAll("{total}", total)
    .replaceAll("{left}", form.dataset.budget - total)
    .replaceAll("{chosen}", () => form.querySelector("select").selectedOptions[0].text);
}

// The command that a button gives, if any. A form's second button may give another command with
// the same inputs.
export function orderOf(button) {
  const submits = button.type === "submit" || "submit" in button.dataset;
  const form = submits && button.form?.dataset.do ? button.form : null;
  const data = { ...form?.dataset, ...button.dataset };
  if (!data.do) return null;
  const fixed = Object.entries(JSON.parse(data.with)).filter(([, value]) => value !== "");
  return {
    form,
    name: data.do,
    fields: { ...(form && inputsOf(form)), ...Object.fromEntries(fixed) },
    subject: subjectOf(data),
    question: withSums(data.confirm, button.form),
    closes: "close" in data,
    resets: "reset" in data,
    go: data.go,
  };
}

// A command and the rows that it names. Unlike its price, step or revision, these outlast a push.
export function subjectOf(data) {
  const ids = Object.values(JSON.parse(data.with)).filter((value) => ROW_ID.test(value));
  return [data.do, ...ids].join(" ");
}

function brief(text) {
  const line = text.trim().replace(/\s+/g, " ").replaceAll(" :", ":");
  return line.length > 50 ? `${line.slice(0, 49)}…` : line;
}

const firstLine = (element) => element?.innerText.trim().split("\n")[0] ?? "";

function inWords(field) {
  if (field.options) return brief(field.selectedOptions[0].text);
  const label = brief(field.getAttribute("aria-label") ?? firstLine(field.labels[0]));
  if (isTick(field)) return label;
  if (field.type !== "number") return `“${brief(field.value)}”`;
  return field.value === "0" && field.defaultValue === "0" ? "" : `${label} ${field.value}`.trim();
}

// As it was written: headings are shown in capitals.
function firstWords(heading) {
  const texts = heading && document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
  while (texts?.nextNode()) if (texts.currentNode.data.trim()) return brief(texts.currentNode.data);
  return "";
}

// "Buy" says little without the card that it is on.
function headingOver(button) {
  for (let row = button.closest(ROWS); row; row = row.parentElement.closest(ROWS)) {
    const headings = [...row.querySelectorAll("h2, h3, b, summary, .grow")];
    const own = headings.find(
      (each) => each.closest(ROWS) === row && !each.closest("button, label"),
    );
    if (firstWords(own)) return firstWords(own);
  }
  return "";
}

// Such as "Pay: Ben, Credits 2", or "Set: Budget 3 (The Armoury)".
export function describe(button, form) {
  const said = (field) => isFilled(field) && !["hidden", "password"].includes(field.type);
  const every = (form ? fieldsIn(form) : []).filter(said).map(inWords).filter(Boolean);
  const details = [...new Set(every)].map((words) => {
    const times = every.filter((each) => each === words).length;
    return times > 1 ? `${words} × ${times}` : words;
  });
  if (details.length > 5) details.splice(5, Infinity, "…");
  const action = brief(
    button.getAttribute("aria-label") ?? (button.innerText || button.textContent),
  );
  const words = details.length ? `${action}: ${details.join(", ")}` : action;
  const headings = new Set([
    firstWords(button.closest("dialog")?.querySelector("h2")),
    headingOver(button),
  ]);
  const where = [...headings].filter((each) => !words.includes(each) && !each.startsWith(action));
  return where.length ? `${words} (${where.join(", ")})` : words;
}
