// Sorting a table by a click on a heading.

const naturalOrder = new Intl.Collator("en", {numeric: true});
const sortName = direction => direction > 0 ? "ascending" : "descending";

// Words come after numbers, and a missing figure always comes last.
function compareValues(a, b, direction) {
    if (Number.isNaN(a) || Number.isNaN(b))
        return Number.isNaN(a) - Number.isNaN(b);
    if (typeof a !== typeof b)
        return typeof a === "string" ? direction : -direction;
    if (typeof a === "string")
        return direction * naturalOrder.compare(a, b);
    return direction * ((a > b) - (a < b));
}

// In the address, an order is a column's name, after a minus if it descends and otherwise a plus.
const orderOf = text => ({name: text?.slice(1), direction: text?.startsWith("-") ? -1 : 1});
const nextOrder = (text, name) => (text === `+${name}` ? "-" : "+") + name;

// Figures sort by their values, not their texts.
function makeSortable(table) {
    const key = `sort-${table.id}`;
    const headings = [...table.querySelectorAll("th:not(.bars)")];
    const rows = [...table.tBodies[0].rows];
    let shown = null;
    for (const heading of headings)
        heading.addEventListener("click", () =>
            go({[key]: nextOrder(shown, heading.textContent)}, {section: sectionOf(table)}));
    follow(values => {
        if (values.get(key) === shown)
            return;
        shown = values.get(key);
        const {name, direction} = orderOf(shown);
        const sorted = headings.find(heading => heading.textContent === name);
        headings.forEach(heading => heading.removeAttribute("aria-sort"));
        sorted?.setAttribute("aria-sort", sortName(direction));
        const value = ({cells: {[sorted.cellIndex]: cell}}) =>
            sorted.classList.contains("words") ? cell.textContent : Number(cell.dataset.value);
        table.tBodies[0].append(
            ...sorted ? rows.toSorted((a, b) => compareValues(value(a), value(b), direction)) : rows);
    });
}
