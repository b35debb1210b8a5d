// Saving tables as CSV, and plots as SVG or PNG.

function download(name, blob) {
    const href = URL.createObjectURL(blob);
    html("a", {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// As in the CSV export, text that a spreadsheet would run gets an apostrophe before it.
function csvField(value) {
    if (typeof value === "number")
        return Number.isFinite(value) ? `${value}` : "";
    const text = /^\s*[=+@-]/.test(value) ? `'${value}` : value;
    return text !== value || /[",;\n\r\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(name, rows) {
    const lines = rows.map(row => row.map(csvField).join(",") + "\n");
    download(`${name}.csv`, new Blob(lines, {type: "text/csv"}));
}

function cellValue(cell) {
    if ("value" in cell.dataset)
        return Number(cell.dataset.value);
    return cell.textContent === "-" && !cell.classList.contains("words") ? "" : cell.textContent;
}

// A figure is saved as a number, and so is each further figure of its cell, in a column of its own.
function tableRows(table) {
    const [headings, ...rows] = [...table.rows].map(
        row => [...row.querySelectorAll(":scope > :not(.bars)")]);
    const columns = headings.flatMap(({textContent: heading}, i) => {
        const parts = rows.map(cells => JSON.parse(cells[i].dataset.parts ?? "{}"));
        return [[heading, ...rows.map(cells => cellValue(cells[i]))],
                ...[...new Set(parts.flatMap(Object.keys))].map(
                    name => [`${heading} ${name}`, ...parts.map(part => part[name] ?? "")])];
    });
    return columns[0].map((_, row) => columns.map(column => column[row]));
}

const tableTools = table =>
    html("div", {class: "tools"}, button("Save CSV", () => saveCsv(table.id, tableRows(table))));

// A plot's own colours are those of the light theme; only the style sheet changes them.
function standalone(drawing) {
    const copy = drawing.cloneNode(true);
    const {width, height} = drawing.viewBox.baseVal;
    copy.prepend(svg("rect", {width, height, fill: "white"}));
    return new XMLSerializer().serializeToString(fill(copy, {width, height}, []));
}

async function savePng(name, drawing) {
    const image = html("img", {src: `data:image/svg+xml,${encodeURIComponent(standalone(drawing))}`});
    await image.decode();
    const canvas = html("canvas", {width: 2 * image.width, height: 2 * image.height});
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob(blob => download(`${name}.png`, blob));
}

function figureTools(figure) {
    const drawing = () => figure.querySelector("svg");
    const saveSvg = () =>
        download(`${figure.id}.svg`, new Blob([standalone(drawing())], {type: "image/svg+xml"}));
    return html("div", {class: "tools"}, button("Save SVG", saveSvg),
                button("Save PNG", () => savePng(figure.id, drawing())));
}
