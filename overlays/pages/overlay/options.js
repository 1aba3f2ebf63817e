// The options in the page's address, as docs/pages.md lists them. One that makes no sense keeps its default.

import { clamp } from "../common/maths.js";

const CORNERS = ["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"];

const query = new URLSearchParams(location.search.toLowerCase());

export const options = {
  layout: query.get("layout") === "compact" ? "compact" : "full",
  corner: CORNERS.find((corner) => corner === query.get("corner")),
  scale: clamp(Number(query.get("scale")?.replace(",", ".")) || 1, 0.25, 2),
  names: !["off", "no", "false", "0"].includes(query.get("names")),
  preview: query.has("preview"),
};
