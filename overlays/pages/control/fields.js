// A field shows the value that is in force, except while somebody is changing it.

const ANSWER_MS = 500; // for the show to take a change, so that the field does not flick back first
const REST_MS = 2500;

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

/** Calls back with a menu's final choice. Arrowing through it changes it at each step, so that waits for a rest. */
export function onChoice(menu, choose) {
  let isArrowing = false;
  let waiting;
  const commit = () => {
    clearTimeout(waiting?.timer);
    const field = waiting?.field;
    waiting = undefined;
    if (!field) return;
    editedUntil.set(field, performance.now() + ANSWER_MS);
    choose(field);
  };
  menu.addEventListener("pointerdown", () => {
    isArrowing = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    isArrowing = key !== "Enter";
    if (!isArrowing) commit();
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => menu.contains(relatedTarget) || commit());
  menu.addEventListener("change", (event) => {
    event.stopPropagation();
    clearTimeout(waiting?.timer);
    waiting = { field: event.target, timer: setTimeout(commit, isArrowing ? REST_MS : 0) };
  });
}
