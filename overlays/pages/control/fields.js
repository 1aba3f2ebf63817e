// A field shows the value that is in force, except while somebody is changing it.

const ANSWER_MS = 500; // for the show to take a change, so that the field does not flick back first

const editedUntil = new Map();

addEventListener("input", ({ target }) => editedUntil.set(target, Number.POSITIVE_INFINITY));
for (const kind of ["change", "focusout"]) {
  addEventListener(
    kind,
    ({ target }) => editedUntil.has(target) && editedUntil.set(target, performance.now() + ANSWER_MS),
  );
}

export function showValue(field, value) {
  if (editedUntil.get(field) > performance.now()) return;
  editedUntil.delete(field);
  if (field.value !== String(value)) field.value = value;
}

/** The number in a text field, with a decimal point or comma. Anything else stays text, for the show to refuse. */
export function numberIn({ value }) {
  const text = value.trim();
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : text;
}
