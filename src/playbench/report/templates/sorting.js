// A press on a column's heading sorts the table by it. An empty cell always comes last.
for (const table of document.querySelectorAll("table")) {
  const headings = table.classList.contains("sortable") ? [...table.rows[0].cells] : [];
  for (const heading of headings) {
    heading.querySelector("button")?.addEventListener("click", () => {
      const isText = heading.cellIndex === 0;
      const order = heading.getAttribute("aria-sort");
      const direction = (order ? order === "descending" : isText) ? 1 : -1;
      /** @param {HTMLTableRowElement} row */
      const keyOf = (row) => row.cells[heading.cellIndex].dataset.key ?? "";
      const rows = [...table.tBodies[0].rows].sort((one, other) => {
        const [a, b] = [keyOf(one), keyOf(other)];
        return a && b ? direction * (isText ? a.localeCompare(b) : Number(a) - Number(b)) : Number(!a) - Number(!b);
      });
      table.tBodies[0].append(...rows);
      for (const each of headings) each.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    });
  }
}
