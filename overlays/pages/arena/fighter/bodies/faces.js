// The three expressions of a clean-shaven face, as marks on the head.

import { INK, WHITE } from "../../paint.js";

export const facesWith = (iris) => ({
  calm: [
    ["M7 22L16.5 21.5L16 16.5L9 16.5Z", WHITE],
    ["M14 20.5V18", iris, 3.6],
    ["M6 22.5L17.5 21.5", INK, 2],
    ["M12.5 8.5L17 9", INK, 1.2],
  ],
  fierce: [
    ["M7 22.5L16.5 19.5L16 16L8.5 17Z", WHITE],
    ["M14 19V17.6", iris, 3],
    ["M5.5 24L17.5 19.5", INK, 2.4],
    ["M11 10.5L18 10.5L16.5 5L12.5 5.5Z", INK],
    ["M12.5 9.6H17", WHITE, 1.4],
  ],
  hurt: [
    ["M8 23L15.5 19.5L8.5 16.5", INK, 2],
    ["M11.5 9L17.5 10L16.5 5.5L12 6Z", WHITE],
  ],
});
