// What the fields for people's own words have in common.

/**
 * What is left in a field once the server has taken `sent`. Whatever was typed meanwhile stays.
 * @param {string} sent
 * @param {string} now
 */
export function leftAfter(sent, now) {
  return now.startsWith(sent) ? now.slice(sent.length).trimStart() : now;
}

// An input would flatten pasted lines, so these are text areas in which Enter sends, and Shift+Enter breaks a line.
document.addEventListener("keydown", (event) => {
  const { target, key, shiftKey, isComposing } = event;
  if (!(target instanceof HTMLTextAreaElement && target.matches(".line"))) return;
  if (key !== "Enter" || shiftKey || isComposing) return;
  event.preventDefault();
  target.form?.requestSubmit();
});
