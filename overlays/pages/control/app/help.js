// The doctor.

import { create, find, setList } from "../../common/dom.js";
import { ask, onSubmit } from "./ask.js";

const MARKS = { ok: "OK", skipped: "Not needed", FAILED: "Wrong" };

function describe({ part, verdict, text }) {
  const item = create("li", verdict, ` ${text}`);
  item.prepend(create("b", "", `${part}: ${MARKS[verdict]}.`));
  return item;
}

export function wireHelp() {
  onSubmit(find("#doctor"), "Checking", async () => {
    const diagnoses = await ask("doctor");
    setList(find("#doctor ul"), diagnoses, describe);
    const failed = diagnoses.filter(({ verdict }) => verdict === "FAILED").map(({ part }) => part);
    if (failed.length > 0) throw Error(`Not ready: ${failed.join(", ")}. The fix is on each line below.`);
    return "All is well.";
  });
}
