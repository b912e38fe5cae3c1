import { upload } from "../shared/api.js";
import { handler, leaveFor } from "../shared/dom.js";
import "../shared/drafts.js";
import { sendActions } from "./actions.js";

const OPENING = "/api/workbench/-/files/game";
const WARNING =
  "This game has code of its own, which could do anything that you can do on this computer. " +
  "Open it only if you trust whoever sent it.";

const picker = document.querySelector("#game-file");
if (picker instanceof HTMLInputElement) {
  picker.onchange = handler(async () => {
    const [file, most] = [picker.files?.[0], Number(picker.dataset.most)];
    picker.value = "";
    if (!file) return;
    let answer = await upload(OPENING, file, most);
    if (answer.has_code && confirm(WARNING)) answer = await upload(`${OPENING}?trusted=1`, file, most);
    if (answer.go) await leaveFor(answer.go);
  });
}
sendActions(() => location.reload());
