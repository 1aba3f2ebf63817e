// Hiding a viewer's name, and starting a new season.

import { find, setText } from "../common/dom.js";

export function wireStandings(send) {
  find("#hiding").onsubmit = (event) => {
    event.preventDefault();
    send({ do: "hide_name", name: event.target.elements.viewer.value, hidden: event.submitter.value === "true" });
    event.target.reset();
  };
  find("#new-season").onclick = () => {
    if (confirm("Start everybody at 0 points? The old season's table is kept.")) send({ do: "new_season" });
  };
}

export function showStandings({ standings: { season, hidden } }) {
  setText(find("#season"), `season ${season}${hidden ? `, ${hidden} hidden` : ""}`);
}
