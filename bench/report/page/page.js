"use strict";

// Figures sort by their values, not their texts, and a missing figure always comes last.
function compareCells(a, b, direction) {
    if (a.classList.contains("words"))
        return direction * a.textContent.localeCompare(b.textContent, "en", {numeric: true});
    const [x, y] = [a.dataset.value, b.dataset.value];
    if (x === undefined || y === undefined)
        return (x === undefined) - (y === undefined);
    return direction * (x - y);
}

function sortBy(heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells)
        other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const column = heading.cellIndex;
    body.append(...[...body.rows].sort(
        (a, b) => compareCells(a.cells[column], b.cells[column], direction)));
}

for (const heading of document.querySelectorAll(".sortable th"))
    heading.addEventListener("click", () => sortBy(heading));
