import { call } from "../api.js";
import { byId, messageOf } from "../dom.js";

try {
  if (location.hash.length > 1) await call("/api/owner", { token: location.hash.slice(1), body: {} });
  location.replace("/workbench");
} catch (error) {
  byId("status").textContent = messageOf(error);
}
