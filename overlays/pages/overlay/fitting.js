// No name is ever cut off. Text with the class `fit` shrinks to its box, and below half its size takes two lines.

const SMALLEST_PIXELS = 6;

let shrunk = [];

function shrink({ element, width, share, size }) {
  const { style, classList } = element;
  style.maxWidth = `${width}px`; // or it would take back the room that its neighbours were measured with
  if (share >= 0.5) {
    style.fontSize = `${Math.floor(size * share * 0.98)}px`;
    return;
  }
  classList.add("two-lines");
  const lines = document.createRange();
  lines.selectNodeContents(element);
  for (let pixels = Math.floor(size * Math.min(0.5, 2 * share)); pixels >= SMALLEST_PIXELS; pixels--) {
    style.fontSize = `${pixels}px`;
    if (lines.getClientRects().length <= 2) return;
  }
}

function measure(element) {
  const { fontSize, paddingLeft, paddingRight } = getComputedStyle(element);
  const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
  const share = (element.clientWidth - padding) / (element.scrollWidth - padding);
  return { element, share, width: element.offsetWidth, size: Number.parseFloat(fontSize) };
}

/** Call it after all texts are set, because they share their room. */
export function fitTexts() {
  for (const { element } of shrunk) {
    Object.assign(element.style, { fontSize: "", maxWidth: "" });
    element.classList.remove("two-lines");
  }
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  shrunk = [...document.querySelectorAll(".fit")].filter(overflows).map(measure);
  for (const each of shrunk) shrink(each);
}
