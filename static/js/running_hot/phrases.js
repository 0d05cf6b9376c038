// Builds card wording from lists, into the text box beside it. The server does the reading.

const SLOT = /\{(\w+)\}/;
const JUST_ONE = /\b(1 (?:\w+ )?(?:Wound|Tag|Alert|Credit|card|slot))s\b/g;
const LISTS = new URL("phrases.json", import.meta.url).href;
let catalogue = null;

const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function control(slot, choices) {
  if (choices)
    return make("select", { ariaLabel: slot }, ...choices.map((each) => new Option(each)));
  if (slot === "name") return make("input", { ariaLabel: "Its name", maxLength: 80 });
  return make("input", { ariaLabel: "Number", type: "number", min: 1, max: 50, value: 1 });
}

function sample(phrase, slots) {
  const example = (_, slot) => slots[slot]?.[0] ?? (slot === "n" ? "N" : "…");
  return capital(phrase.replace(new RegExp(SLOT, "g"), example));
}

// Its insides are in a shadow root, so that a push leaves a half-built phrase alone.
class PhrasePicker extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    const styles = [...document.querySelectorAll("link[rel=stylesheet]")];
    this.menu = make(
      "select",
      { ariaLabel: "Add to the wording" },
      new Option("Add from the list…", ""),
    );
    this.blanks = make("div", { className: "phrase" });
    this.attachShadow({ mode: "open" }).append(
      ...styles.map((each) => each.cloneNode()),
      make("div", { className: "stack tight" }, this.menu, this.blanks),
    );
    this.menu.onchange = () => this.show();
    this.fill();
  }

  async fill() {
    catalogue ??= fetch(LISTS).then((answer) => answer.json());
    const { slots, groups, kinds } = await catalogue.catch(() => ({}));
    if (!slots) {
      catalogue = null;
      return setTimeout(() => this.isConnected && this.fill(), 3000);
    }
    const skill = this.getAttribute("skills")?.split(" ");
    this.slots = skill ? { ...slots, skill, skill2: [...skill.slice(1), skill[0]] } : slots;
    for (const label of kinds[this.getAttribute("kind")]) {
      const options = groups[label].map((phrase) => new Option(sample(phrase, slots), phrase));
      this.menu.append(make("optgroup", { label }, ...options));
    }
  }

  show() {
    // Words and the names of blanks take turns.
    this.parts = this.menu.value
      .split(SLOT)
      .map((part, place) => (place % 2 ? control(part, this.slots[part]) : part));
    const add = make(
      "button",
      { type: "button", className: "btn", onclick: () => this.add() },
      "Add it",
    );
    const shown = this.parts.filter(Boolean).map((it) => (it.nodeType ? it : make("span", {}, it)));
    this.blanks.replaceChildren(...(this.menu.value ? [...shown, add] : []));
  }

  add() {
    const blank = this.parts.find((part) => part.value === "" || part.checkValidity?.() === false);
    if (blank) return blank.focus();
    const box =
      this.previousElementSibling?.querySelector("[data-phrases]") ?? this.nextElementSibling;
    const [before, phrase] = [box.value.trim(), this.parts.map((it) => it.value ?? it).join("")];
    const said = (before.endsWith(",") ? phrase : capital(phrase)).replace(JUST_ONE, "$1");
    box.value = `${before} ${said}${/[,:]$/.test(said) ? "" : "."}`.trim();
    box.dispatchEvent(new Event("input", { bubbles: true }));
    this.menu.value = "";
    this.show();
  }
}

customElements.define("phrase-picker", PhrasePicker);

for (const box of document.querySelectorAll("textarea[data-phrases]")) {
  const picker = make("phrase-picker");
  picker.setAttribute("kind", box.dataset.phrases);
  if (box.dataset.skills) picker.setAttribute("skills", box.dataset.skills);
  picker.className = "long";
  box.closest("label").after(picker);
}
