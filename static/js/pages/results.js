/** A night's results. */

import { watchPage } from "../views/evenings/page.js";
import { drawPicture } from "../views/evenings/picture.js";
import { find, set } from "../views/parts/dom.js";
import { sheet } from "../views/sheets/sheets.js";

const dialog = sheet("picture");
const share = find(".row button", dialog);
/** @type {File[]} */
let files = [];

watchPage();
dialog.addEventListener("opened", () => {
  const canvas = drawPicture();
  const picture = canvas.toDataURL();
  set(find("img", dialog), { src: picture });
  set(find("[download]", dialog), { href: picture });
  canvas.toBlob((blob) => {
    files = blob ? [new File([blob], "baccarat.png", { type: blob.type })] : [];
    share.hidden = !navigator.canShare?.({ files });
  });
});
// It fails when the guest thinks better of it.
share.addEventListener("click", () => navigator.share({ files }).catch(() => {}));
