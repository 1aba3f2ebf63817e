// The addresses to paste into OBS.

import { find, setText } from "../common/dom.js";

export function offerAddresses() {
  for (const row of document.querySelectorAll(".address")) {
    const [input, button] = [find("input", row), find("button", row)];
    input.value = location.origin + row.dataset.path;
    button.onclick = () => {
      input.select();
      // navigator.clipboard is missing on a second computer, where the page is not a secure context.
      if (document.execCommand("copy")) setText(button, "Copied");
      setTimeout(() => setText(button, "Copy"), 1500);
    };
  }
}
