import { sendActions } from "./actions.js";

sendActions(() => {});
