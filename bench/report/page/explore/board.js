// A snake puzzle, drawn from the members that problems/snake/view.c writes.

const STEPS = {U: "v-1", D: "v1", L: "h-1", R: "h1"};

// `stones` has a bit for each cell, row by row, in Base64.
function stonePath({rows, cols, stones}) {
    const bytes = atob(stones);
    const isStone = cell => bytes.charCodeAt(cell >> 3) >> (cell & 7) & 1;
    const runs = [];
    for (let row = 0; row < rows; row++) {
        for (let col = 0; col < cols; col++) {
            const start = col;
            while (col < cols && isStone(row * cols + col))
                col++;
            if (col > start)
                runs.push(`M${start} ${row}h${col - start}v1H${start}z`);
        }
    }
    return runs.join("");
}

function drawBoard(detail) {
    const {rows, cols, head, body, exit, moves = ""} = detail;
    const pixels = Math.min(32, 320 / Math.max(rows, cols));
    const atLeast = (cells, least) => Math.max(cells, least / pixels);
    const line = (letters, stroke, width) => svg("path", {
        d: `M${head[1]} ${head[0]}${[...letters].map(letter => STEPS[letter]).join("")}`,
        stroke, "stroke-width": width,
    });
    const margin = atLeast(0, 6);
    return svg(
        "svg", {class: "board", role: "img", "aria-label": "The puzzle", width: cols * pixels + 12,
                viewBox: [-margin, -margin, cols + 2 * margin, rows + 2 * margin].join(" ")},
        svg("rect", {width: cols, height: rows, fill: "#f4f4f1"}),
        svg("path", {class: "stones", d: stonePath(detail), fill: "#4a5058"}),
        svg("g", {transform: "translate(.5 .5)", fill: "none", "stroke-linecap": "round",
                  "stroke-linejoin": "round"},
            line(body, "#56B4E9", atLeast(0.62, 3)),
            line(moves, "#D55E00", atLeast(0.1, 1.2)),
            svg("circle", {cx: head[1], cy: head[0], r: atLeast(0.38, 3.5), fill: "#0072B2"}),
            svg("circle", {cx: exit[1], cy: exit[0], r: atLeast(0.4, 4.5), stroke: "#009E73",
                           "stroke-width": atLeast(0.16, 2)})));
}

const boardKey = ({moves}) => "The snake is blue with a dark head, and the exit is the green ring." +
    (moves ? ` The orange line is the shortest solution known, of ${counted(moves.length, "move")}.` : "");
