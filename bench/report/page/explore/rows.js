// The table with a row for each instance. A browser lays out only so many rows in good time.

const ROWS_AT_ONCE = 1000;
const KEYS_IN_ROWS = 10; // and any that a filter uses; a saved table has them all

const keyColumn = key => ({
    name: key.name,
    words: Boolean(key.choices),
    text: instance => readableKey(key, instance),
    value: instance => keyValue(key, instance) === NO_VALUE ? ABSENT : key.codes[instance], // in order
});

const figureColumn = (measure, solver) => ({
    name: `${measure.name}: ${solver.name}`,
    text: instance => readableFigure(measure, solver, instance),
    value: instance => figureOf(measure, solver, instance),
    bad: instance => remarkOn(solver, instance).fault,
});

const answerColumn = (name, answer) => ({
    name,
    text: instance => `${answer(instance) ?? "-"}`,
    value: instance => answer(instance) ?? ABSENT,
});

function columnsOf({first, second, measure, conditions}) {
    const ratio = instance => {
        const [a, b] = [first, second].map(solver => figureOf(measure, solver, instance));
        return a > 0 && b >= 0 && a + b < Infinity ? b / a : ABSENT;
    };
    const pair = [...new Set([first, second])];
    const answers = report.answers;
    const keys = report.keys.filter(key => key.inRows && varies(key)).filter(
        (key, i) => i < KEYS_IN_ROWS || conditions.some(text => text.startsWith(`${key.name}=`)));
    return [
        {name: capitalised(noun), words: true, value: instance => report.ids[instance],
         text: instance => html("button", {type: "button", class: "link", tabindex: -1}, report.ids[instance])},
        ...pair.map(solver => figureColumn(measure, solver)),
        ...first === second ? [] :
            [{name: "Second / first", value: ratio, text: instance => readableRatio(ratio(instance))}],
        ...answers && report.measures.some(other => other.isScore) ?
            pair.map(solver => answerColumn(`${answers.name}: ${solver.name}`, solver.answer)) : [],
        ...answers ? [answerColumn(answers.best, knownAnswer)] : [],
        ...keys.map(keyColumn),
    ];
}

function sortedInstances(instances, column, direction) {
    const values = report.ids.map((_, instance) => column.value(instance));
    return instances.toSorted((a, b) => compareValues(values[a], values[b], direction));
}

function saveRows(instances) {
    const keyField = (key, instance) => key.choices ? keyValue(key, instance) : Number(keyValue(key, instance));
    const answerField = answer => answer === report.answers.none ? report.answers.savedNone : answer ?? "";
    const solverColumns = solver => [
        ["outcome", instance => outcomeOf(solver, instance).name],
        ["remark", instance => remarkOn(solver, instance).words],
        ...report.answers ? [["answer", instance => answerField(solver.answer(instance))]] : [],
        ...report.measures.map(measure => [measure.field, instance =>
            figureOf(measure, solver, instance) / (measure.unit === "time" ? 1e9 : 1)]),
    ].map(([name, value]) => [`${solver.name} ${name}`, value]);
    const columns = [["id", instance => report.ids[instance]],
                     ...report.keys.map(key => [key.name, instance => keyField(key, instance)]),
                     ...report.solvers.flatMap(solverColumns)];
    saveCsv(`${noun}s`, [columns.map(([name]) => name),
                         ...instances.map(instance => columns.map(([, value]) => value(instance)))]);
}

// The rows are one stop for the Tab key, and the arrow keys move among them.
function moveAmongRows(event) {
    const row = event.target.closest("tr");
    const next = {ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling,
                  Home: row.parentElement.firstElementChild, End: row.parentElement.lastElementChild}[event.key];
    if (!next)
        return;
    event.preventDefault();
    row.parentElement.querySelector("[tabindex='0']").tabIndex = -1;
    Object.assign(next.querySelector("button"), {tabIndex: 0}).focus();
}

// `order` is as the address has it, or null.
function showRows(place, view, order) {
    const columns = columnsOf(view);
    const {name, direction} = orderOf(order);
    const sorted = columns.find(column => column.name === name);
    const instances = sorted ? sortedInstances(view.instances, sorted, direction) : view.instances;
    const sortBy = column => {
        const scrolled = byId("rows").parentElement.scrollLeft;
        go({sort: nextOrder(order, column.name)}, {section: "explore"});
        byId("rows").parentElement.scrollLeft = scrolled;
        place.querySelector("[aria-sort] button").focus();
    };
    const heading = column => html(
        "th", {class: column.words ? "words" : false, click: () => sortBy(column),
               "aria-sort": column === sorted && sortName(direction)},
        html("button", {type: "button"}, column.name));
    const row = instance => html("tr", {"data-instance": instance}, columns.map(column => html(
        "td", {class: column.words ? "words" : column.bad?.(instance) ? "bad" : false},
        column.text(instance))));

    const body = html("tbody", {keydown: moveAmongRows});
    const shown = html("span", {class: "note"});
    const more = button("Show more", () => extend());
    const extend = () => {
        body.append(...instances.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE).map(row));
        more.hidden = body.rows.length === instances.length;
        shown.textContent = more.hidden ? "" :
            `The first ${whole(body.rows.length)} of ${whole(instances.length)} rows.`;
    };
    extend();
    body.querySelector("button")?.setAttribute("tabindex", 0);
    place.replaceChildren(
        html("div", {class: "scroll tall"},
             html("table", {id: "rows"}, html("thead", {}, html("tr", {}, columns.map(heading))), body)),
        html("div", {class: "tools"}, button("Save CSV", () => saveRows(instances)), more, shown));
}
