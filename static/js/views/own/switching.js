/** Going back to a guest whom this browser has set aside. */

import { call } from "../../net/api.js";
import { goTo, onPress } from "../evenings/page.js";

export const watchSwitching = () =>
  onPress("[data-switch]", ({ dataset }) =>
    call("/api/guest/switch", { tag: Number(dataset.switch) }).then(() => goTo("/me/")),
  );
