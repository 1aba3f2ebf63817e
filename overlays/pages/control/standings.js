// Starting a new season.

import { find, setText } from "../common/dom.js";
import { send } from "./api.js";

export function wireStandings() {
  find("#new-season").onclick = () => {
    if (confirm("Start everybody at 0 points? The old season's table is kept.")) send("new_season");
  };
}

export function showStandings({ standings: { season } }) {
  setText(find("#season"), `season ${season}`);
}
